"""Hearts for other frameworks. Each bridge is its own module, and needs its own extra."""
