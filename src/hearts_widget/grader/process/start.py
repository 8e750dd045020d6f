"""The script of a bot's process. It takes a scratch folder, the watcher's pid and `sys.path`."""

import sys

if __name__ == "__main__":
    folder, watcher, *sys.path[:] = sys.argv[1:]

    from hearts_widget.grader.process.child import main

    main(folder, int(watcher))
