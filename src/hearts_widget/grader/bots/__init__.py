"""What grading any bot needs: fresh copies, seeds, limits, errors and the import path."""
