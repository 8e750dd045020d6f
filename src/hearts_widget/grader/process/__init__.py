"""The child process that a bot plays in, and the parent's side, which watches it."""
