"""From results to marks, a gradebook and feedback."""
