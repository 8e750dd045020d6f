"""Run as a script, with a scratch folder, the watcher's pid and the folders to import from.

Most of `import hearts_widget` goes on Jupyter, which a bot has no use for. So the package's own
`__init__` is put off until something asks it for more than cards and players.
"""

import sys


def _import_package_lazily() -> None:
    from importlib import import_module
    from importlib.util import find_spec, module_from_spec

    spec = find_spec("hearts_widget")
    assert spec
    package = sys.modules[spec.name] = module_from_spec(spec)

    def find(name: str) -> object:
        for part in (core, players):
            if name in part.__all__:
                return getattr(part, name)
        del vars(package)["__getattr__"]
        assert spec.loader
        spec.loader.exec_module(package)
        return getattr(package, name)

    core, players = import_module("hearts_widget.core"), import_module("hearts_widget.players")
    vars(package)["__getattr__"] = find


if __name__ == "__main__":
    folder, watcher, *sys.path[:] = sys.argv[1:]
    _import_package_lazily()

    from hearts_widget.analysis.compare.child import main

    main(folder, int(watcher))
