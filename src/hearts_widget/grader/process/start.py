"""Run as a script, with a scratch folder, the watcher's pid and the folders to import from."""

import sys

if __name__ == "__main__":
    folder, watcher, *sys.path[:] = sys.argv[1:]

    from hearts_widget.grader.process.child import main

    main(folder, int(watcher))
