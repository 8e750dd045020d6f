"""What the course notebooks call: step checks, and scores for belief models."""
