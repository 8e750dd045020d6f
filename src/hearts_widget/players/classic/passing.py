"""Classic's rules for the pass. Each adds cards until there are three."""

from collections.abc import Callable

from hearts_widget.core import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Card, View, labels
from hearts_widget.core.notation import SUIT_NAMES
from hearts_widget.core.passing import PASS_SIZE
from hearts_widget.players.classic.advice import RuleTrial
from hearts_widget.players.ideas.situation import outranks_the_queen

GUARDS_FOR_THE_QUEEN = 3

Picks = tuple[list[Card], str] | str
"""Cards and the reason for them, or else a sentence on why there are none."""


def _guard_count(view: View) -> int:
    return sum(card.suit == "S" and card < QUEEN_OF_SPADES for card in view.hand)


def _keeps_the_queen(view: View) -> bool:
    return QUEEN_OF_SPADES in view.hand and _guard_count(view) >= GUARDS_FOR_THE_QUEEN


def _spare(view: View, chosen: list[Card]) -> list[Card]:
    """List the cards left that there is no reason to keep, lowest first."""
    left = [card for card in view.hand if card not in chosen]
    if view.rules.jack_of_diamonds:
        left = [card for card in left if card is not JACK_OF_DIAMONDS]
    return left


def _unguarded_queen(view: View, chosen: list[Card]) -> Picks:
    if QUEEN_OF_SPADES not in view.hand:
        return "Q♠ is not in the hand."
    if _keeps_the_queen(view):
        return f"Q♠ has {_guard_count(view)} lower spades to hide behind."
    guards = ("no lower spade", "only one lower spade", "only two lower spades")[_guard_count(view)]
    return [QUEEN_OF_SPADES], f"Q♠ has {guards} to hide behind."


def _high_spades(view: View, chosen: list[Card]) -> Picks:
    cards = [card for card in reversed(view.hand) if outranks_the_queen(card)]
    if not cards:
        return "Neither A♠ nor K♠ is in the hand."
    if _keeps_the_queen(view):
        return "Q♠ is being kept, so no high spade can catch her."
    return cards, f"{labels(cards)} could catch the queen."


def _short_suit(view: View, chosen: list[Card]) -> Picks:
    spare = _spare(view, chosen)
    suits = ([card for card in reversed(view.hand) if card.suit == suit] for suit in "CDH")
    short = [
        cards
        for cards in suits
        if 0 < len(cards) <= PASS_SIZE - len(chosen)
        and all(card in spare for card in cards)
        and (cards[0].suit != "H" or cards[-1].rank > 7)
    ]
    if not short:
        return f"No suit worth emptying fits in the {PASS_SIZE - len(chosen)} left to pass."
    cards = max(short, key=lambda cards: sum(card.rank for card in cards) / len(cards))
    return cards, f"passing {labels(cards)} leaves no {SUIT_NAMES[cards[0].suit]}."


def _high_cards(view: View, chosen: list[Card]) -> Picks:
    # Spades go last: those still here are guards, or the queen and her escort.
    ranked = sorted(_spare(view, chosen), key=lambda card: (card.suit != "S", card), reverse=True)
    cards = ranked[: PASS_SIZE - len(chosen)]
    verb = "is" if len(cards) == 1 else "are"
    kept = " outside spades" if all(card.suit != "S" for card in cards) else ", spades going last"
    if view.rules.jack_of_diamonds and JACK_OF_DIAMONDS in view.hand:
        kept += ", J♦ aside"
    return cards, f"{labels(cards)} {verb} the highest left{kept}."


PASS_RULES: tuple[tuple[str, str, Callable[[View, list[Card]], Picks]], ...] = (
    ("Unguarded queen", "Q♠ has fewer than three lower spades with her", _unguarded_queen),
    ("High spades", "A♠ or K♠ is held, and Q♠ is not being kept", _high_spades),
    ("Short suit", "clubs, diamonds or high hearts can be emptied", _short_suit),
    ("High cards", "the pass is not yet full", _high_cards),
)


def choose_three(view: View) -> tuple[list[Card], str, tuple[RuleTrial, ...]]:
    """Return the pass, its reason, and the rules tried."""
    chosen: list[Card] = []
    reasons, trials = [], []
    for name, when, pick in PASS_RULES:
        if len(chosen) == PASS_SIZE:
            break
        picks = pick(view, chosen)
        if isinstance(picks, str):
            trials.append(RuleTrial(name, when, False).because(picks))
        else:
            trials.append(RuleTrial(name, when, True).because(picks[1]))
            chosen += picks[0]
            reasons.append(f"{name}: {picks[1]}")
    return chosen, " ".join(reasons), tuple(trials)
