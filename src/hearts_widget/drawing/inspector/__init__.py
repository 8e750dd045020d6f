"""How a player came to its move: one module a panel, and `frame` to put them together."""
