"""Each student's page of feedback."""
