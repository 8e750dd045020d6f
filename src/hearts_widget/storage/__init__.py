"""What is kept on disk: autosaves, remembered options, statistics, grades and practice."""
