"""`hearts-widget site`: a small site that any static host can serve."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path


def make_site(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="hearts-widget site",
        description="Write a site with a table to play at, a deal to step through, and exercises.",
        allow_abbrev=False,
    )
    parser.add_argument("folder", type=Path, help="where to write it")
    parser.add_argument(
        "--runtime",
        help="where Pyodide and NumPy are, as an address or a folder beside the pages "
        "(default: Pyodide's own published address)",
    )
    parser.add_argument("--replace", action="store_true", help="write over pages already there")
    options = parser.parse_args(arguments)
    folder = options.folder.expanduser()
    if not options.replace and (page := next(folder.glob("*.html"), None)):
        parser.error(f"{page} is already there. Choose another folder, or add --replace.")
    # Imported here, since the other commands start quicker without the table.
    from hearts_widget.export.site import write_site

    try:
        write_site(folder, options.runtime)
    except (OSError, ValueError) as error:
        sys.exit(f"hearts-widget site: {error}")
    print(f'The site is written. To see it, run: python -m http.server --directory "{folder}"')
