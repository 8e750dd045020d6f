"""The built-in belief models, by name."""

from hearts_widget.core import BeliefModel, View
from hearts_widget.core.checks import brief
from hearts_widget.core.sampling.weights import Weights
from hearts_widget.players.expert import expert_beliefs


def counting(view: View) -> Weights:
    """Give no weights, so that every deal that fits the View is equally likely."""
    return {}


BUILT_IN_MODELS: dict[str, BeliefModel] = {"counting": counting, "expert": expert_beliefs}


def belief_model(beliefs: BeliefModel | str | None) -> BeliefModel:
    """Return the built-in model of that name (ignoring case), or the model itself."""
    if beliefs is None:
        return counting
    if isinstance(beliefs, str) and (model := BUILT_IN_MODELS.get(beliefs.strip().lower())):
        return model
    if isinstance(beliefs, type) or not callable(beliefs):
        raise ValueError(
            f"{brief(beliefs)} is not a belief model. Give a function from a View to "
            f"{{card: four weights}}, or one of: {', '.join(BUILT_IN_MODELS)}."
        )
    return beliefs
