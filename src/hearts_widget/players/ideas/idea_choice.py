"""Chooses the idea that an explanation names."""

from hearts_widget.core import Card, Move
from hearts_widget.players.ideas.findings import Cause, Findings, Rival
from hearts_widget.players.ideas.idea import Idea, fits, ideas_of
from hearts_widget.players.ideas.pass_criteria import LEAST_COURT_RANK, kept_in, shortened_suits
from hearts_widget.players.ideas.situation import Situation

MOST_WINS_FOR_AN_EXIT = 2 / 3
# A slimmer chance is worth keeping, but a learner who is told to shoot would throw the deal away.
LEAST_CHANCE_TO_ADVISE_A_MOON = 0.2
# For each kind of cause, the ideas that avoid it, with the one that says most first.
_IDEAS_OF_CAUSES = {
    "this trick": (
        "drop the queen",
        "duck",
        "dodge the queen",
        "mind who is out",
        "stay low",
        "exit",
    ),
    "kept": (
        *("drop the queen", "shed a danger", "duck", "win clean", "win high"),
        *("keep low cards", "lead high early"),
    ),
    "left on lead": ("duck", "stay low", "exit"),
    "no exit": ("keep an exit",),
    "not thrown": ("short suit",),
    "unguarded": ("keep a guard", "keep low cards"),
    "not flushed": ("flush the queen",),
    "wins later": (),
    "bonus card": ("win the jack", "keep the jack"),
    "own no tricks": ("duck", "stay low", "shed a danger", "keep low cards"),
    "their no tricks": (),
    "own moon": ("shoot the moon",),
    "their moon": ("stop the moon",),
    "ends the match": (),
}
# Where no cause is known, the idea that says most about the move comes first. The ideas left out
# are about a rival card, so only a cause can name them.
_IDEA_PRIORITY = (
    *("shoot the moon", "stop the moon", "win the jack", "drop the queen", "keep the jack"),
    *("duck", "flush the queen", "win clean", "win high", "dodge the queen", "stay low"),
    *("short suit", "shed a danger", "keep low cards", "exit", "lead high early"),
)


def idea_of_cause(now: Situation, move: Move, other: Move, cause: Cause) -> Idea | None:
    """Return the idea by which `move` avoids what goes wrong after `other`, if one fits it."""
    names = list(_IDEAS_OF_CAUSES[cause.kind])
    if cause.card and cause.kind != "own moon":
        names.append("count the cards")

    def is_the_cause(name: str) -> bool:
        if name == "dodge the queen":
            return bool(cause.prize and isinstance(other, Card) and now.big_card_risked(other))
        if name == "duck" and cause.kind == "this trick":
            # With a big card still to fall, it is that which must be dodged, and not the trick.
            is_dodge = is_the_cause("dodge the queen") and fits(Idea("dodge the queen"), now, move)
            return cause.prize in now.view.trick.cards or not is_dodge
        if name == "shed a danger" and isinstance(move, Card) and isinstance(other, Card):
            return move.suit != other.suit or bool(now.big_card_under(move))
        if name == "shoot the moon":
            return cause.share_after_better >= LEAST_CHANCE_TO_ADVISE_A_MOON
        if name == "mind who is out":
            return isinstance(other, Card) and now.is_open_to_throws(other)
        if name == "drop the queen":
            return cause.prize is not None
        return True

    ideas = (Idea(name) for name in names if is_the_cause(name))
    return next((idea for idea in ideas if fits(idea, now, move)), None)


def idea_that_fits(
    now: Situation, move: Move, findings: Findings, rival: Rival | None
) -> Idea | None:
    """Pick the idea that fits, that the search supports, and that best tells the moves apart."""
    # The passes worth weighing are so alike that they nearly always share their ideas.
    shared = ideas_of(now, rival.move) if rival and isinstance(move, Card) else []

    def rank(idea: Idea) -> tuple[int, ...]:
        return (
            idea not in ("shoot the moon", "stop the moon"),
            idea == "dodge the queen" and not now.top,  # nearly any lead fits this idea
            idea in shared,
            not _beats_short_suit(idea, now, move, rival),
            _IDEA_PRIORITY.index(idea),
        )

    ideas = (idea for idea in ideas_of(now, move) if _search_supports(idea, now, findings))
    return min(ideas, key=rank, default=None)


def _search_supports(idea: Idea, now: Situation, findings: Findings) -> bool:
    if idea == "shoot the moon":
        return bool(findings.moon)
    if idea == "stop the moon" or idea not in _IDEA_PRIORITY:
        return False
    if idea == "keep the jack":
        return any(
            isinstance(each.move, Card) and now.is_bonus(each.move) for each in findings.rivals
        )
    if idea == "dodge the queen" and not now.top:
        prizes = (each.cause.prize for each in findings.rivals if each.cause)
        return any(prize and now.is_big(prize) for prize in prizes)
    return idea != "exit" or (findings.wins_the_trick or 0) <= MOST_WINS_FOR_AN_EXIT


def _beats_short_suit(idea: Idea, now: Situation, move: Move, rival: Rival | None) -> bool:
    """Whether the idea says more than that the move shortens a suit, as very many moves do."""
    if not isinstance(move, Card):
        empties_a_suit = any(not kept_in(now, move, suit) for suit in shortened_suits(now, move))
        return idea == "shed a danger" and (any(map(now.is_big, move)) or not empties_a_suit)
    is_last_of_its_suit = len(now.held_in(move.suit)) == 1
    if idea == "exit":
        return bool(rival and rival.cost)
    if idea == "lead high early":
        return move.rank >= LEAST_COURT_RANK and not is_last_of_its_suit
    return idea == "shed a danger" and (bool(now.big_card_under(move)) or not is_last_of_its_suit)
