"""Pictures as script-free HTML and SVG. Each serves as a cell's result and in the live table."""
