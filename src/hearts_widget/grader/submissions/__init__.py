"""From what a course site hands over to a bot for each student."""
