"""Whether a player is improving from match to match."""
