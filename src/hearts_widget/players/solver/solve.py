"""`solve`: checks the size of a problem, picks the search for it, and words the answer."""

from collections.abc import Callable, Mapping
from math import factorial

from hearts_widget.core import Card, Deal, IllegalMoveError, Match, View, labels
from hearts_widget.core.checks import brief
from hearts_widget.core.text import counted
from hearts_widget.players.decision import Candidate, Decision
from hearts_widget.players.player import require_turn
from hearts_widget.players.protocol import Bot, bot_name
from hearts_widget.players.solver.best_reply import BestReplySearch, ReplyNode
from hearts_widget.players.solver.open_hands import OpenHandsSolver
from hearts_widget.players.solver.open_tree import OpenRoot
from hearts_widget.players.solver.progress import slow_progress

MOST_TRICKS = 10
MOST_DEALS = 100_000
MOST_LINES = 4_000_000
"""Against a bot: the deals, times the orders in which the seat's cards could be played."""


def solve(position: Deal | View, *, opponents: Bot | str | None = None) -> Decision:
    """Each legal card's exact points against the table, for the seat to move.

    Given a Deal, all hands are open and the other three gang up, or play as `opponents` does. Given
    a View, it needs `opponents`, and each value is the mean over `view.all_deals()` for a seat that
    cannot tell them apart. Raises ValueError at once for a problem that is too large.
    """
    view = _view_of(position)
    if opponents is not None:
        return _best_reply(position, view, opponents)
    if isinstance(position, View):
        raise ValueError(
            "A View hides the other hands, so solve needs to know how they are played: "
            'solve(view, opponents="classic"). For open hands, give a Deal.'
        )
    with slow_progress() as report:
        values = _open_hand_values(position, view, report)
    return _decision(view, values, OpenRoot(position, view.seat, values))


def _view_of(position: object) -> View:
    """The View of the seat to move, once it is known that there is a card to choose."""
    if isinstance(position, Deal):
        if position.turn is None:
            raise IllegalMoveError("The deal is over, so there is nothing to solve.")
        position = position.view(position.turn)
    if not isinstance(position, View):
        given = "a Match" if isinstance(position, Match) else brief(position)
        raise TypeError(
            f"solve needs a Deal or a View, such as match.deal or match.view(seat), not {given}."
        )
    require_turn(position)
    if position.is_passing or len(position.hand) > MOST_TRICKS:
        tricks = 13 if position.is_passing else len(position.hand)
        raise ValueError(
            f"There are {tricks} tricks to play, and solve's limit is {MOST_TRICKS}. "
            "Take a later position."
        )
    return position


def _open_hand_values(deal: Deal, view: View, report: Callable[[float], None]) -> dict[Card, float]:
    values: dict[Card, float] = {}
    solver = OpenHandsSolver(view.seat, view.rules, lambda: report(len(values) / len(view.legal)))
    for card in view.legal:
        values[card] = solver.value(deal.after(card))
    return values


def _best_reply(position: Deal | View, view: View, opponents: Bot | str) -> Decision:
    from hearts_widget.players.registry import make_bot  # which lists a player that calls `solve`

    bot = make_bot(opponents)
    count = view.count_deals() if isinstance(position, View) else 1
    _check_size(count, len(view.hand))
    deals = position.all_deals(MOST_DEALS) if isinstance(position, View) else [position]
    with slow_progress() as report:
        root = BestReplySearch(view.seat, bot, report).search(deals)
    root.assumption = f"the others play as {bot_name(bot)}"
    if isinstance(position, Deal):
        root.deal, root.assumption = position, f"all hands are open and {root.assumption}"
    elif count > 1:
        root.assumption += f" and all {count:,} possible deals are equally likely"
    return _decision(view, {card: child.value for card, child in root.children.items()}, root)


def _check_size(deals: int, cards: int) -> None:
    if deals > MOST_DEALS:
        size = f"The unseen cards can lie in {deals:,} ways, and the limit is {MOST_DEALS:,}."
    elif (lines := deals * factorial(cards)) > MOST_LINES:
        size = (
            f"There are up to {lines:,} lines to try ({counted(deals, 'deal')}, and "
            f"{factorial(cards):,} orders of {cards} cards), and the limit is {MOST_LINES:,}."
        )
    else:
        return
    raise ValueError(f"{size} Take a later position.")


def _decision(view: View, values: Mapping[Card, float], tree: OpenRoot | ReplyNode) -> Decision:
    """The lowest of the best cards is the move."""
    ranked = sorted(values, key=lambda card: (values[card], card))
    candidates = [Candidate(card, values[card], 0.0) for card in ranked]
    best = [each for each in candidates if each.points == candidates[0].points]
    worse = candidates[len(best) :]
    subject = f"{labels(ranked[: len(best)])} come{'s' * (len(best) == 1)} to"
    if not worse and len(best) > 1:
        subject = "every card comes to"
    reason = f"If {tree.assumption}, {subject} {best[0].points_label} against the table"
    reason += f", and {worse[0].label} to {worse[0].points_label}." if worse else "."
    return Decision(ranked[0], reason, candidates=candidates, tree=tree, view=view)
