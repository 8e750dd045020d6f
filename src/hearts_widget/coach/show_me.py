"""Show me: one imagined deal, played out after each of two moves. It is given only a View."""

from typing import NamedTuple

import numpy as np

from hearts_widget.core import SEATS, Card, Deal, Match, Move, Seat, View
from hearts_widget.core.rules import HAND_SIZE
from hearts_widget.core.text import counted
from hearts_widget.players import Bot, Expert, make_bot
from hearts_widget.players.expert.move_comparison import own_choice, play_out, tempting_move
from hearts_widget.players.expert.network import Floats
from hearts_widget.players.expert.working import ImaginedDeal
from hearts_widget.players.ideas.equals import are_equals, distinct_moves
from hearts_widget.players.ideas.words import capitalised, count_in_words, move_in_words

MOST_DEALS_COMPARED = 10


class ShownLine(NamedTuple):
    move: Move
    match: Match
    """The imagined deal, up to the end of the trick that decides between the two moves."""
    caption: str


class Demonstration(NamedTuple):
    start: Match
    """The imagined deal just before the choice."""
    lines: tuple[ShownLine, ShownLine]
    """The better move's line, then the other's."""
    note: str
    """A sentence on how often the better move did better."""
    ringed: Card | None
    """The card that the reason blames."""


def _expert_for(judge: str | Bot) -> Expert:
    """The Expert that plays the deals out: the judge itself, or else the default one."""
    bot = make_bot(judge)
    return bot if type(bot) is Expert else Expert(exploit=False)


def tempting_alternative(view: View, hinted: Move, adviser: Bot) -> Move | None:
    """The move that a hint warns against, or else the likeliest other; None if all are equal."""
    expert = _expert_for(adviser)
    others = (tempting_move(expert, view), own_choice(expert, view).move, *distinct_moves(view))
    return next((move for move in others if move and not are_equals(view, hinted, move)), None)


def demonstrate(view: View, better: Move, other: Move, judge: str | Bot) -> Demonstration:
    """Show a deal of those that the reason was counted in, up to the trick that it names."""
    working, found = play_out(_expert_for(judge), view, better, other)
    gains = working.trials[other].points - working.trials[better].points
    if found and not (gains[found.tricks >= 0] > 0).any():
        found = None  # no deal shows both the cause and a gain

    def played(index: int) -> tuple[int, Match, list[Match]]:
        """The deciding trick's index, the deal before the choice, and its end after each move."""
        sample = working[index]
        start = _imagined_match(view, sample)
        endings = [_played_out(start, sample, move, view.seat) for move in (better, other)]
        if found:
            return int(found.tricks[index]), start, endings
        return _deciding_trick(view.seat, *(each.deals[0] for each in endings)), start, endings

    eligible = gains * (found.tricks >= 0) if found else gains
    # The deal that is decided soonest is the easiest to follow.
    last, start, endings = min(map(played, _typical_deals(eligible)), key=lambda each: each[0])
    first, second = (
        _captioned_line(move, ending, last, view)
        for move, ending in zip((better, other), endings, strict=True)
    )
    ahead, behind = int((gains > 0).sum()), int((gains < 0).sum())
    note = (
        f"{move_in_words(better)} did better than {move_in_words(other)} in {ahead} of "
        f"{len(gains)} imagined deals, and worse in {behind or 'none'}."
    )
    ringed = found.cause.card if found else None
    return Demonstration(start, (first, second), capitalised(note), ringed)


def _typical_deals(gains: Floats) -> list[int]:
    """The deals where the better move's gain is middling, so neither a fluke nor a trifle."""
    order = np.argsort(gains, kind="stable")
    so_far = np.cumsum(gains[order].clip(min=0))
    if not so_far[-1]:
        return [int(order[-1])]
    first, last = np.searchsorted(so_far, [0.3 * so_far[-1], 0.7 * so_far[-1]])
    return list(map(int, order[first : last + 1][:MOST_DEALS_COMPARED]))


def _imagined_match(view: View, sample: ImaginedDeal) -> Match:
    if sample.passes is None:
        return Match.from_position(
            sample.hands,
            leader=view.trick.leader or Seat.SOUTH,
            trick=view.trick.cards,
            taken=view.taken,
            rules=view.rules,
            scores=view.scores,
            seed=0,
        )
    match = Match(
        seed=0,
        rules=view.rules,
        hands=sample.hands,
        first_pass=view.pass_direction,
        scores=view.scores,
    )
    for seat in SEATS:
        if seat is not view.seat:
            match = match.after(sample.passes[seat], seat)
    return match


def _played_out(start: Match, sample: ImaginedDeal, move: Move, seat: Seat) -> Match:
    passed = start if isinstance(move, Card) else start.after(move, seat)
    return passed.after(sample.lines[move].cards)


def _deciding_trick(seat: Seat, first: Deal, second: Deal) -> int:
    """The index of the trick that spoils one line's moon, or opens most of the gap in points."""
    if first.shooter != second.shooter:
        shot, spoilt = (first, second) if first.shooter else (second, first)
        lost = (
            index
            for index, trick in enumerate(spoilt.tricks)
            if any(map(shot.rules.is_penalty, trick.cards)) and trick.winner is not shot.shooter
        )
        return next(lost, 0)
    gaps = np.cumsum([_points_by_trick(deal, seat) for deal in (second, first)], axis=1)
    gap = gaps[0] - gaps[1]
    return int(np.argmax(gap * np.sign(gap[-1]) > abs(gap[-1]) / 2)) if gap[-1] else len(gap) - 1


def _points_by_trick(deal: Deal, seat: Seat) -> list[int]:
    return [deal.rules.points_of(each.cards) * (each.winner is seat) for each in deal.tricks]


def _captioned_line(move: Move, ending: Match, last: int, view: View) -> ShownLine:
    deal, seat = ending.deals[0], view.seat
    later = len(deal.tricks) - 1 - last
    trick = deal.tricks[last]
    winner = "you win" if trick.winner is seat else f"{trick.winner} wins"
    points = deal.rules.points_of(trick.cards)
    caption = f"{capitalised(winner)} trick {HAND_SIZE - later}, with {_points(points)} in it. "
    has_won = any(each.winner is seat for each in deal.tricks)
    if deal.shooter:
        shooter = "You go" if deal.shooter is seat else f"{deal.shooter} goes"
        caption += f"{shooter} on to shoot the moon."
    elif (bonus := view.rules.no_trick_bonus) and seat in view.trickless and not has_won:
        # The imagined deal starts from a position, which does not know who has had no trick.
        caption += f"You take no trick, and end the deal with {_points(-bonus)}."
    else:
        caption += f"You end the deal with {_points(deal.points[seat])}."
    return ShownLine(move, ending.at(ending.move_count - 4 * later), caption)


def _points(points: int) -> str:
    return count_in_words(points, "point") if points >= 0 else f"−{counted(-points, 'point')}"
