"""Pickles a bot, so that any process can load fresh copies that share no state."""

import io
import marshal
import pickle
import sys
import threading
import types
from contextlib import ExitStack
from enum import Enum
from functools import cached_property, lru_cache, partial, singledispatch, singledispatchmethod
from pkgutil import resolve_name
from typing import Any, TypeVar

import cloudpickle

from hearts_widget.grader.bots.class_copies import reduce_class
from hearts_widget.grader.bots.import_paths import own_module

_CACHED_FUNCTION = type(lru_cache(len))
_DISPATCH_CODE = singledispatch(len).__code__  # type: ignore[attr-defined]
_GLOBAL_GENERATORS = ("random:random.__self__", "numpy.random:rand.__self__")
_TYPE_VAR_OPTIONS = ("bound", "covariant", "contravariant")
_TYPE_NAME_ARGUMENTS = {
    "NewType": ("__supertype__",),
    "ParamSpec": (),
    "TypeAliasType": ("__value__",),
    "TypeVarTuple": (),
}
_registry_lock = threading.Lock()


def pickle_bot(value: object, *modules: types.ModuleType | None) -> bytes:
    """Pickle the value together with the code and globals that it uses from `modules`."""
    with _registry_lock, ExitStack() as cleanup, io.BytesIO() as file:
        for module in filter(None, modules):
            if not _is_pickled_by_value(module.__name__):
                cloudpickle.register_pickle_by_value(module)
                cleanup.callback(cloudpickle.unregister_pickle_by_value, module)
        _Pickler(file).dump(value)
        return file.getvalue()


def pickle_with_own_module(value: object, code: object) -> bytes:
    """Pickle the value together with the module that defines `code`, unless that is installed."""
    try:
        return pickle_bot(value, own_module(code))
    except Exception:  # a global may be an open file, so leave the module to be imported
        return pickle_bot(value)


def unpickle_bot(pickled: bytes) -> Any:
    return _Unpickler(io.BytesIO(pickled)).load()


def _is_pickled_by_value(module: str) -> bool:
    registered = cloudpickle.list_registry_pickle_by_value()
    return module == "__main__" or module in registered or module not in sys.modules


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self._sets: dict[int, _SortedSet] = {}

    def persistent_id(self, value: Any) -> "_SortedSet | None":
        """Replace each set that hashes strings. pickle calls no other hook for a set."""
        if type(value) in (set, frozenset) and all(map(_has_fixed_text, value)):
            return self._sets.setdefault(id(value), _SortedSet(value))
        return None

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, types.CodeType):  # cloudpickle would drop its file name
            # Reloading first gives the same bytes for code just compiled and code from a .pyc.
            return marshal.loads, (marshal.dumps(marshal.loads(marshal.dumps(value))),)
        # `from random import choice` holds a global generator, and a copy would not be reseeded.
        for name in _GLOBAL_GENERATORS:
            if name.partition(":")[0] in sys.modules and value is resolve_name(name):
                return resolve_name, (name,)
        # cloudpickle saves only a cached function's name, so every copy would share its cache.
        if isinstance(value, _CACHED_FUNCTION) and _is_pickled_by_value(value.__module__):
            return _with_empty_cache, (value.__wrapped__, value.cache_parameters())
        if type(value) is cached_property:  # before Python 3.12 it holds a lock
            return cached_property, (value.func,), {"attrname": value.attrname}
        if type(value) is singledispatchmethod:  # in some versions it holds weak references
            return singledispatchmethod, (value.func,), {"dispatcher": value.dispatcher}
        if type(value).__module__ == "typing" and (reduced := _reduce_type_name(value)):
            return reduced
        reduced = super().reducer_override(value)
        is_dispatcher = isinstance(value, types.FunctionType) and value.__code__ is _DISPATCH_CODE
        if is_dispatcher and reduced is not NotImplemented:
            registry = dict(value.registry)
            return singledispatch, (registry[object],), registry, None, None, _register_all
        is_own_class = isinstance(value, type) and value not in vars(types).values()
        # NotImplemented means that the class can be imported by its name.
        return reduce_class(value) if is_own_class and reduced is not NotImplemented else reduced


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, value: Any) -> Any:
        return value


class _SortedSet:
    """Pickles a set in order, so that the caller's hash seed changes no move or cache key."""

    def __init__(self, members: set[Any] | frozenset[Any]) -> None:
        self.members = members

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self.members), (sorted(self.members, key=repr),)


def _has_fixed_text(value: object) -> bool:
    """Whether the value's `repr` is the same in every process, so a set can be sorted by it."""
    if isinstance(value, tuple):
        return all(map(_has_fixed_text, value))
    return value is None or isinstance(value, str | int | float | Enum)


def _reduce_type_name(value: Any) -> tuple[Any, ...] | None:
    """How to make a TypeVar or its like again. pickle would look it up, or give it a random ID."""
    kind: Any = type(value)
    if isinstance(value, TypeVar):
        options = {each: getattr(value, f"__{each}__") for each in _TYPE_VAR_OPTIONS}
        return partial(kind, **options), (value.__name__, *value.__constraints__)
    if kind.__name__ in _TYPE_NAME_ARGUMENTS:
        more = (getattr(value, name) for name in _TYPE_NAME_ARGUMENTS[kind.__name__])
        return kind, (value.__name__, *more)
    return None


def _register_all(dispatcher: Any, registry: dict[type, Any]) -> None:
    for kind, function in registry.items():
        dispatcher.register(kind, function)


def _with_empty_cache(function: Any, options: dict[str, Any]) -> Any:
    return lru_cache(**options)(function)
