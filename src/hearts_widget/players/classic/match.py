"""Classic's rule for the end of a match."""

from hearts_widget.players.classic.advice import Advice, Rule, first_card
from hearts_widget.players.classic.tricks import trick_rules
from hearts_widget.players.ideas.situation import Situation
from hearts_widget.players.match_end import losing_cards, why_it_loses


def _mind_the_match(now: Situation) -> Advice | str:
    losing = losing_cards(now.view)
    if not losing:
        return "The choice of card does not decide whether the match ends in a loss."
    rules = trick_rules(now)
    usual = first_card(rules, now)
    worst = usual if usual in losing else max(losing)
    rest = Situation(now.view, [card for card in now.options if card not in losing])
    card = first_card(rules, rest)
    return Advice(card, f"{why_it_loses(now.view, worst, losing[worst])}, so play {card.label}.")


MATCH_RULE = Rule("Mind the match", "a card would end the match in a loss", _mind_the_match)
