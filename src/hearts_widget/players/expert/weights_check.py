"""Reports a bad weights file when a player is made, and not in the middle of a deal."""

is_put_off = False
"""Set by a live page, which seats its players before it has NumPy."""


def check_weights() -> None:
    if not is_put_off:
        from hearts_widget.players.expert.network import networks

        networks()
