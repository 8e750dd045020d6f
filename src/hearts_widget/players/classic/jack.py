"""Classic's rules for when J♦ is worth −10."""

from hearts_widget.core import JACK_OF_DIAMONDS, Card
from hearts_widget.players.classic.advice import Advice, Rule
from hearts_widget.players.classic.tricks import next_best_card
from hearts_widget.players.ideas.situation import Situation


def _win_the_jack(now: Situation) -> Advice | str:
    jack, best = JACK_OF_DIAMONDS, now.options[-1]
    if jack in now.options and now.is_sure_to_win(jack) and not now.risks_the_queen(jack):
        return Advice(jack, "J♦ is sure to win this trick, and takes 10 points off.")
    if jack in now.view.trick.cards and now.beats_the_trick(best) and not now.risks_the_queen(best):
        return Advice(best, f"J♦ is in this trick, and {best.label} has the best chance of it.")
    if jack in now.view.trick.cards:
        is_winner = now.beats_the_trick(best)
        return f"{best.label} could win Q♠ as well." if is_winner else "No card wins this trick."
    if jack not in now.options:
        return "J♦ is neither in the trick nor among the legal cards."
    return "Q♠ is in the trick." if now.is_sure_to_win(jack) else "J♦ is not sure to win."


def _hold_the_jack(now: Situation) -> Advice | str:
    if JACK_OF_DIAMONDS not in now.view.hand:
        return "J♦ is not in the hand."
    card = next_best_card(JACK_OF_DIAMONDS, now)
    if not isinstance(card, Card):
        return card
    return Advice(card, f"J♦ may win its own trick later, so play {card.label}.")


JACK_RULES = (
    Rule("Win the jack", "J♦ can be won, and Q♠ is not in the trick", _win_the_jack),
    Rule("Hold the jack", "J♦ would be given away, and need not be", _hold_the_jack),
)
