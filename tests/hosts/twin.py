"""Plays in Python the cards that were clicked in a browser, to compare the two."""

from ..browser.table import Mouse


class RecordingMouse(Mouse):
    def __init__(self):
        self.chosen = []

    def choose(self, table, card):
        self.chosen.append(card)
        super().choose(table, card)

    def scores_at(self, game):
        """The final scores of a table in Python that is given the same cards."""
        cards = iter(self.chosen)
        for card in cards:
            if game.view.is_passing:
                game.pass_cards([card, next(cards), next(cards)])
            else:
                game.play(card)
        assert game.match.is_over
        return [str(score) for score in sorted(game.match.scores)]
