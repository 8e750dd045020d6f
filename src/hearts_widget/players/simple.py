"""The two weakest players."""

from hearts_widget.core import View, labels
from hearts_widget.players.decision import Decision
from hearts_widget.players.player import Player


class Random(Player):
    """Any legal move, each as likely as the next."""

    def choose_pass(self, view: View) -> Decision:
        return Decision(view.rng().sample(view.hand, 3), "Three cards picked at random.", view=view)

    def choose_card(self, view: View) -> Decision:
        reason = f"Picked at random from {len(view.legal)} legal cards."
        return Decision(view.rng().choice(view.legal), reason, view=view)


class Beginner(Player):
    """Sheds high cards and ducks. It counts nothing, and never sees a moon coming."""

    def choose_pass(self, view: View) -> Decision:
        cards = view.hand[-3:]
        return Decision(cards, f"Pass the three highest cards, {labels(cards)}.", view=view)

    def choose_card(self, view: View) -> Decision:
        lowest, highest = view.legal[0], view.legal[-1]
        if view.trick.winning is None:
            return Decision(lowest, f"Lead {lowest.label}, the lowest legal card.", view=view)
        top = view.trick.winning[1]
        if lowest.suit != top.suit:
            for big in view.rules.big_cards:
                if big in view.legal:
                    return Decision(big, f"Cannot follow suit, so throw {big.label}.", view=view)
            reason = f"Cannot follow suit, so throw {highest.label}, the highest legal card."
            return Decision(highest, reason, view=view)
        verb = "ducks under" if lowest < top else "still beats"
        reason = f"Follow with the lowest card, {lowest.label}, which {verb} {top.label}."
        return Decision(lowest, reason, view=view)
