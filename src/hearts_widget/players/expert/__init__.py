"""Expert, and the batched engine, sampler and networks behind it.

Importing this needs no NumPy, since a live page deals before that has arrived. So `player.py` and
`strong.py` import the rest of the folder inside their functions.
"""

from hearts_widget.core import Card, View
from hearts_widget.players.expert.player import Expert
from hearts_widget.players.expert.strong import Strong

__all__ = ["Expert", "Strong", "expert_beliefs"]


def expert_beliefs(view: View) -> dict[Card, list[float]]:
    """Expert's own belief model: for each unseen card, a weight a seat on top of counting."""
    from hearts_widget.players.expert.observation import believed_weights

    return believed_weights(view)
