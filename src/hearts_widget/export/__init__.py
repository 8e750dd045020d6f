"""Pages that need no kernel: replays, exercise pages, live pages and the site."""
