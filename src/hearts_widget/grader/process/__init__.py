"""The process that a bot plays in, and the watch that is kept on it."""
