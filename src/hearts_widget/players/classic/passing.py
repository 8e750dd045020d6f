"""Classic's rules for the pass. Each adds cards until there are three."""

from collections.abc import Callable
from functools import lru_cache

from hearts_widget.core import Card, Rules, View, labels
from hearts_widget.core.checks import joined
from hearts_widget.core.notation import SUIT_NAMES, SUITS
from hearts_widget.core.passing import PASS_SIZE
from hearts_widget.core.text import counted
from hearts_widget.players.classic.advice import RuleTrial
from hearts_widget.players.ideas.stakes import Stakes, any_of, her_or_it, none_is, stakes_of

LOW_RANK = 8

Picks = tuple[list[Card], str] | str
"""Cards and the reason for them, or else a sentence on why there are none."""


PassRule = tuple[str, str, Callable[[View, list[Card]], Picks]]


def _guard_count(view: View, big: Card) -> int:
    lower = (card for card in view.hand if card.suit == big.suit and card < big)
    return sum(card not in view.rules.big_cards for card in lower)


def _is_worth_guarding(rules: Rules, big: Card) -> bool:
    """A high one is worth the risk only if it controls half of the deal's points, as Q♠ does."""
    return big.rank <= LOW_RANK or 2 * rules.points(big) >= rules.moon_points


def _is_guarded(view: View, big: Card) -> bool:
    """A queen or better needs three guards. A lower card needs fewer, since it ducks more often."""
    return big in view.hand and _guard_count(view, big) >= big.rank // 3 - 1


def _guards_in_words(view: View, big: Card) -> str:
    count, suit = _guard_count(view, big), SUIT_NAMES[big.suit]
    number = count if _is_guarded(view, big) and count else ("no", "only one", "only two")[count]
    others = [c for c in view.rules.big_cards if c in view.hand and c.suit == big.suit and c < big]
    aside = f", {labels(others)} aside" if others else ""
    noun = suit if count > 1 else suit[:-1]
    return f"{big.label} has {number} lower {noun} to hide behind{aside}."


def _big_cards(view: View, chosen: list[Card]) -> Picks:
    if not (held := [card for card in view.rules.big_cards if card in view.hand]):
        return none_is(view.rules.big_cards, "big card", "in the hand")
    reasons = {
        card: _guards_in_words(view, card)
        if _is_worth_guarding(view.rules, card)
        else f"{card.label} costs {view.rules.points(card)}, and is high enough to win a trick."
        for card in held
        if not (_is_worth_guarding(view.rules, card) and _is_guarded(view, card))
    }
    if cards := list(reasons)[:PASS_SIZE]:
        return cards, " ".join(reasons[card] for card in cards)
    if not _guard_count(view, held[0]):
        return f"{held[0].label} is too low to need guarding."
    return _guards_in_words(view, held[0])


def _catchers(view: View, chosen: list[Card]) -> Picks:
    stakes = stakes_of(view.rules)
    if not (held := [card for card in stakes.catchers if card in view.hand]):
        return none_is(stakes.catchers, "high card that beats a big card", "in the hand")
    loose = [big for big in stakes.big if big in chosen or big not in view.hand]
    cards = [card for card in held if any(big in loose for big in stakes.big_under(card))]
    if not cards:
        big = stakes.big_under(held[0])[0]
        catcher = "no high spade can" if stakes.is_queen else f"{held[0].label} cannot"
        return f"{big.label} is being kept, so {catcher} catch {her_or_it(big)}."
    cards = cards[: PASS_SIZE - len(chosen)]
    caught = [big for big in loose if any(big in stakes.big_under(card) for card in cards)]
    prey = "the queen" if stakes.is_queen else any_of(caught, "big card")
    return cards, f"{labels(cards)} could catch {prey}."


def _dear_cards(view: View, chosen: list[Card]) -> Picks:
    dear = stakes_of(view.rules).dear
    cards = [card for card in dear if card in view.hand and card not in chosen]
    if not (cards := cards[: PASS_SIZE - len(chosen)]):
        return none_is(dear, "such card", "left in the hand")
    points = counted(view.rules.points_of(cards), "point")
    return cards, f"{labels(cards)} could win tricks, and bring {points} along."


def _short_suit(view: View, chosen: list[Card]) -> Picks:
    stakes = stakes_of(view.rules)
    suits = (
        [card for card in reversed(view.hand) if card.suit == suit]
        for suit in SUITS
        if suit not in stakes.big_suits
    )
    short = [
        cards
        for cards in suits
        if 0 < len(cards) <= PASS_SIZE - len(chosen)
        and not any(card in chosen or card in stakes.bonus for card in cards)
        and (cards[0].suit not in stakes.costly_suits or cards[-1].rank > 7)
    ]
    if not short:
        return f"No suit worth emptying fits in the {PASS_SIZE - len(chosen)} left to pass."
    cards = max(short, key=lambda cards: sum(card.rank for card in cards) / len(cards))
    return cards, f"passing {labels(cards)} leaves no {SUIT_NAMES[cards[0].suit]}."


def _high_cards(view: View, chosen: list[Card]) -> Picks:
    stakes = stakes_of(view.rules)
    # A big card's suit goes last: what is still here is a guard, or the card and its escort.
    ranked = sorted(
        (card for card in view.hand if card not in chosen),
        key=lambda card: (card not in stakes.bonus, card.suit not in stakes.big_suits, card),
        reverse=True,
    )
    cards = ranked[: PASS_SIZE - len(chosen)]
    verb, kept = "is" if len(cards) == 1 else "are", ""
    if stakes.big:
        suits = joined(SUIT_NAMES[suit] for suit in sorted(stakes.big_suits))
        is_outside = all(card.suit not in stakes.big_suits for card in cards)
        kept = f" outside {suits}" if is_outside else f", {suits} going last"
    if bonus := [card for card in ranked[len(cards) :] if card in stakes.bonus]:
        kept += f", {labels(bonus)} aside"
    return cards, f"{labels(cards)} {verb} the highest left{kept}."


@lru_cache(maxsize=32)
def pass_rules(stakes: Stakes) -> list[PassRule]:
    rules: list[PassRule] = []
    if stakes.big:
        kept = [card for card in stakes.big if _is_worth_guarding(stakes.rules, card)]
        loose = [card for card in stakes.big if card not in kept]
        held = [f"{any_of(loose, 'high big card')} is held"] * bool(loose)
        bare = [f"{any_of(kept, 'big card')} has too few lower cards of its suit"] * bool(kept)
        name, when = "Big cards", ", or ".join(held + bare)
        if stakes.is_queen and kept:
            name, when = "Unguarded queen", "Q♠ has fewer than three lower spades with her"
        rules.append((name, when, _big_cards))
    if stakes.catchers:
        name, prey = (
            ("High spades", "Q♠") if stakes.is_queen else ("Catchers", "a big card below it")
        )
        when = f"{any_of(stakes.catchers, 'high card')} is held, and {prey} is not being kept"
        rules.append((name, when, _catchers))
    if suits := [suit for suit in SUITS if suit not in stakes.big_suits]:
        names = ["high " * (suit in stakes.costly_suits) + SUIT_NAMES[suit] for suit in suits]
        when = f"{joined(names, 'or')} can be emptied"
        rules.append(("Short suit", when, _short_suit))
    if stakes.dear:
        when = f"{any_of(stakes.dear, 'high card that costs a good share of the points')} is held"
        rules.append(("Costly winners", when, _dear_cards))
    return [*rules, ("High cards", "the pass is not yet full", _high_cards)]


def choose_three(view: View) -> tuple[list[Card], str, tuple[RuleTrial, ...]]:
    """Return the pass, its reason, and the rules tried."""
    chosen: list[Card] = []
    reasons, trials = [], []
    for name, when, pick in pass_rules(stakes_of(view.rules)):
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
