"""How long a review takes, how many mistakes it flags, and how many of those hold up.

South is played by each named player in turn, against three Classics, in a third deal so that the
judge has read the table. A flagged mistake is searched again at length, with another seed. It is
also tried in the real deal, whose hands the judge never saw, with Strong playing on.
"""

import argparse
import time
from statistics import fmean

from hearts_widget import Classic, Expert, Match, Seat
from hearts_widget.coach.review.result import Choice
from hearts_widget.coach.review.reviewer import Reviewer
from hearts_widget.core.deal import Move
from hearts_widget.core.passing import DIRECTIONS
from hearts_widget.players import Bot, ask, make_bot
from hearts_widget.players.estimates import interval
from hearts_widget.players.expert.move_comparison import try_moves

CLOSE_FINISH = (82, 88, 79, 91)
DEALS_TO_UPHOLD = 2880


def finish_deal(match: Match, south: Bot) -> Match:
    number = len(match.deals)
    while not match.deals[number - 1].is_over:
        bot = south if match.turn is Seat.SOUTH else Classic()
        match = match.after(ask(bot, match.view(match.waiting[0])).move)
    return match


def is_still_a_loss(mistake: Choice) -> bool:
    deeper = Expert(samples=DEALS_TO_UPHOLD, seed=1)
    moves = [mistake.better, mistake.played]
    better, played = try_moves(deeper, mistake.view, moves, 1).trials
    if mistake.win_cost is None:
        return bool(played.points.mean() > better.points.mean())
    return bool(played.win_chances.mean() < better.win_chances.mean())


def real_cost(mistake: Choice) -> float:
    def result(move: Move) -> float:
        ending = finish_deal(mistake.position.after(move, Seat.SOUTH), make_bot("strong"))
        return ending.deals[mistake.deal - 1].against_the_table(Seat.SOUTH)

    return result(mistake.played) - result(mistake.better)


def mistakes_in(match: Match, deal: int) -> list[Choice]:
    reviewer = Reviewer(match, Seat.SOUTH, Expert())
    for turn in reviewer.turns:
        if turn.deal == deal:
            reviewer.grade(turn)
    return list(reviewer.so_far().mistakes)


def measure(name: str, deals: int, *, for_the_match: bool) -> None:
    # The judge's own seed would agree with it on every move, and prove nothing.
    south = Expert(seed=2) if name == "expert" else make_bot(name)
    scores, deal = (CLOSE_FINISH, 1) if for_the_match else ((0, 0, 0, 0), 3)
    seconds, found = [], []
    for seed in range(deals):
        match = Match(seed=seed, first_pass=DIRECTIONS[seed % 4], scores=scores)
        for bot in [*[Classic()] * (deal - 1), south]:
            match = finish_deal(match, bot)
        start = time.process_time()
        found.append(mistakes_in(match, deal))
        seconds.append(time.process_time() - start)
    print(
        f"{name}: {interval(list(map(len, found)))} mistakes a deal; "
        f"{fmean(seconds):.2f} s a review, {max(seconds):.2f} s at most"
    )
    if len(mistakes := [mistake for deal in found for mistake in deal]) > 1:
        upheld = sum(map(is_still_a_loss, mistakes))
        print(
            f"  {upheld} of {len(mistakes)} still losses; "
            f"judged to cost {fmean(mistake.cost for mistake in mistakes):.2f} points, "
            f"and cost {interval(list(map(real_cost, mistakes)))} in the real deals",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", default=["expert", "classic", "random"])
    parser.add_argument("--deals", type=int, default=40)
    parser.add_argument("--last-deal", action="store_true", help="one deal from close, high scores")
    args = parser.parse_args()
    for name in args.players:
        measure(name, args.deals, for_the_match=args.last_deal)


if __name__ == "__main__":
    main()
