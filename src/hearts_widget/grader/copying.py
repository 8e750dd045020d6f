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
from enum import Enum
from functools import lru_cache, partial
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from types import CodeType, ModuleType, new_class
from typing import Any, is_typeddict

import cloudpickle

_CACHED_FUNCTION = type(lru_cache(len))
_GLOBAL_GENERATORS = ("random:random.__self__", "numpy.random:rand.__self__")
_registering = threading.Lock()


def _empty_class(metaclass: type, name: str, bases: tuple[Any, ...], body: dict[str, Any]) -> type:
    def fill(namespace: dict[str, Any]) -> None:
        for key, value in body.items():  # one at a time, or an Enum would not see its members
            namespace[key] = value

    return new_class(name, bases, {"metaclass": metaclass}, fill)


def _outline(kind: type) -> tuple[Any, ...]:
    """The arguments of `_empty_class`: what cannot be set on a class once it is made."""
    body = {"__module__": kind.__module__, "__qualname__": kind.__qualname__}
    if issubclass(kind, Enum):
        body |= {member.name: member.value for member in kind}
    bases = () if is_typeddict(kind) else vars(kind).get("__orig_bases__", kind.__bases__)
    return type(kind), kind.__name__, bases, body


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
        for name in _GLOBAL_GENERATORS:
            if name.partition(":")[0] in sys.modules and value is resolve_name(name):
                return resolve_name, (name,)
        if isinstance(value, _CACHED_FUNCTION) and _travels_whole(value.__module__):
            return _cached, (value.__wrapped__, value.cache_parameters())
        reduced = super().reducer_override(value)
        if isinstance(value, type) and reduced is not NotImplemented and len(reduced) > 2:
            # A class sent with its contents. cloudpickle would load them into the original, or
            # into the last copy, so they go into a new class instead.
            return _empty_class, _outline(value), *reduced[2:]
        return reduced


def _travels_whole(module: str) -> bool:
    whole = {"__main__", *cloudpickle.list_registry_pickle_by_value()}
    return module in whole or module not in sys.modules


def own_module(bot: object) -> ModuleType | None:
    """The module that defines the bot, unless it belongs to an installed package."""
    while isinstance(bot, partial):
        bot = bot.func
    module = sys.modules.get(getattr(bot, "__module__", ""))
    if not isinstance(module, ModuleType) or not (file := getattr(module, "__file__", None)):
        return None
    path = Path(file)
    libraries = [Path(__file__).parents[1], Path(sysconfig.get_path("stdlib"))]
    if {"site-packages", "dist-packages"} & {*path.parts}:
        return None
    return None if any(map(path.is_relative_to, libraries)) else module


def freeze(value: object, *modules: ModuleType | None) -> bytes:
    """With the code and globals that it uses from these modules, so that a copy shares none."""
    with _registering, ExitStack() as cleanup:
        for module in filter(None, modules):
            if not _travels_whole(module.__name__):
                cloudpickle.register_pickle_by_value(module)
                cleanup.callback(cloudpickle.unregister_pickle_by_value, module)
        with io.BytesIO() as file:
            _Pickler(file).dump(value)
            return file.getvalue()


def freeze_or_refer(bot: object) -> bytes:
    """With its own module or, as when a global is an open file, leaving that to be imported."""
    try:
        return freeze(bot, own_module(bot))
    except Exception:
        return freeze(bot)


def thaw(frozen: bytes) -> Any:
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
