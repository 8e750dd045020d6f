"""The checks that end each step of the three course notebooks."""
