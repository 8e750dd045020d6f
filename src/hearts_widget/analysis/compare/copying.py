"""Turning a bot into bytes from which any process can make fresh copies."""

import io
import marshal
import pickle
import random
import sys
import sysconfig
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache, partial, reduce
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import cloudpickle

_CACHED_FUNCTION = type(lru_cache(len))
_HIDDEN_GENERATORS = (("random", "_inst"), ("numpy.random", "mtrand._rand"))
_registering = threading.Lock()


def _find(module: str, path: str) -> Any:
    return reduce(getattr, path.split("."), import_module(module))


def _cached(function: Any, options: dict[str, Any]) -> Any:
    return lru_cache(**options)(function)


class _SortedSet:
    """Loads as the set. Filled in the caller's order, it would vary with the caller's hash seed."""

    def __init__(self, strings: set[str] | frozenset[str]) -> None:
        self.strings = strings

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self.strings), (sorted(self.strings, key=str),)


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, value: Any) -> Any:
        return value


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self._sets: dict[int, _SortedSet] = {}

    def persistent_id(self, value: Any) -> _SortedSet | None:
        """The only hook that pickle calls for a set."""
        if type(value) in (set, frozenset) and all(isinstance(each, str) for each in value):
            return self._sets.setdefault(id(value), _SortedSet(value))
        return None

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):  # cloudpickle drops the file name that a traceback needs
            return marshal.loads, (marshal.dumps(value),)
        # `from random import choice` holds on to one of these. A copy would escape reseeding.
        for module, path in _HIDDEN_GENERATORS:
            if module in sys.modules and value is _find(module, path):
                return _find, (module, path)
        if isinstance(value, _CACHED_FUNCTION) and _travels_whole(value.__module__):
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _travels_whole(module: str) -> bool:
    whole = {"__main__", *cloudpickle.list_registry_pickle_by_value()}
    return module in whole or module not in sys.modules


def _own_module(bot: object) -> ModuleType | None:
    """The module that defines the bot, unless it belongs to an installed package."""
    while isinstance(bot, partial):
        bot = bot.func
    module = sys.modules.get(getattr(bot, "__module__", ""))
    if not (file := getattr(module, "__file__", None)):
        return None
    path = Path(file)
    libraries = [Path(__file__).parents[2], Path(sysconfig.get_path("stdlib"))]
    if {"site-packages", "dist-packages"} & {*path.parts}:
        return None
    return None if any(map(path.is_relative_to, libraries)) else module


def _dumps(bot: object) -> bytes:
    with io.BytesIO() as file:
        _Pickler(file).dump(bot)
        return file.getvalue()


def freeze(bot: object) -> bytes:
    """The bot with the code and globals of its module, so that a copy shares no state with it."""
    module = _own_module(bot)
    with _registering, ExitStack() as cleanup:
        if module and not _travels_whole(module.__name__):
            cloudpickle.register_pickle_by_value(module)
            cleanup.callback(cloudpickle.unregister_pickle_by_value, module)
        return _dumps(bot)


def freeze_or_refer(bot: object) -> bytes:
    """Failing that, as when a global is an open file, with its module left to be imported."""
    try:
        return freeze(bot)
    except Exception:
        return _dumps(bot)


def thaw(frozen: bytes) -> Any:
    # cloudpickle would hand back a class that it has met before, with all that was set on it.
    cloudpickle.cloudpickle._DYNAMIC_CLASS_TRACKER_BY_ID.clear()
    return _Unpickler(io.BytesIO(frozen)).load()


def reseed(key: str) -> None:
    """Seed Python's and NumPy's global generators."""
    random.seed(key)
    import_module("numpy.random").seed(random.getrandbits(32))


@contextmanager
def keeping_random_state() -> Iterator[None]:
    """For reseeding in the caller's own process."""
    numpy_random = import_module("numpy.random")
    python_state, numpy_state = random.getstate(), numpy_random.get_state()
    try:
        yield
    finally:
        random.setstate(python_state)
        numpy_random.set_state(numpy_state)
