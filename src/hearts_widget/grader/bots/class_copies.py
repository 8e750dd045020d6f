"""Pickles a class so that every load makes a new class.

cloudpickle cannot do this. It gives each class a random ID, and loads a known ID into the class
that already has it. So copies of a bot would share their class attributes, loading a copy would
overwrite the user's own class, and the ID would change the cache's key in every new process.
"""

import abc
import inspect
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from enum import Enum
from types import MemberDescriptorType, new_class, resolve_bases
from typing import Any, is_typeddict
from weakref import WeakSet

# Python makes these for each class, and they cannot be pickled.
_NOT_COPIED = ("__dict__", "__weakref__", "__annotate_func__", "_abc_impl")
_METACLASS_HOOKS = {"__prepare__": 3, "__new__": 4, "__init__": 4}
_HOOK_ARGUMENTS = {**_METACLASS_HOOKS, "__init_subclass__": 1}
"""How many arguments Python gives each method that it calls when a class is made."""

_copies: WeakSet[type] = WeakSet()


class _MemberData:
    """An Enum member's value, and the str or number that it is, which may be another."""

    def __init__(self, member: Enum) -> None:
        self.value = member.value
        self.arguments: tuple[Any, ...] = getattr(member, "__getnewargs__", tuple)()


def reduce_class(cls: type) -> tuple[Any, ...]:
    """A value for `reducer_override`. The class starts empty, since its methods may refer to it."""
    members = cls.__members__ if issubclass(cls, Enum) else {}
    body: dict[str, object] = {"__module__": cls.__module__, "__qualname__": cls.__qualname__}
    body |= {name: _MemberData(member) for name, member in members.items()}
    bases = () if is_typeddict(cls) else vars(cls).get("__orig_bases__", cls.__bases__)
    attributes = {
        name: value
        for name, value in vars(cls).items()
        if name not in (*body, *_NOT_COPIED)
        and not isinstance(value, MemberDescriptorType)  # a slot
        and not (name == "__class_getitem__" and _is_from_typing(value))  # a generic NamedTuple's
        and not (issubclass(cls, Enum) and _is_enum_bookkeeping(name))
    }
    # No public function lists the classes that were given to an abstract class's `register`.
    registry = abc._get_dump(cls)[0] if isinstance(cls, abc.ABCMeta) else ()  # type: ignore[attr-defined]
    member_attributes = {name: vars(member) for name, member in members.items()}
    state = attributes, member_attributes, [reference() for reference in registry]
    return _empty_class, (type(cls), cls.__name__, bases, body), state, None, None, _fill_class


def _is_from_typing(method: Any) -> bool:
    return getattr(getattr(method, "__func__", None), "__module__", "") == "typing"


def _is_enum_bookkeeping(name: str) -> bool:
    """Enum reserves names such as `_this_`, and fills them in as it makes the members."""
    return name == f"_{name.strip('_')}_" and name not in ("_missing_", "_boundary_")


def _empty_class(metaclass: type, name: str, bases: tuple[Any, ...], body: dict[str, Any]) -> type:
    is_enum = any(isinstance(value, _MemberData) for value in body.values())
    if is_enum:  # its own methods want the arguments that were typed, which are not kept
        body = {"__new__": _new_member, "__init__": lambda *_: None, **body}

    def fill(namespace: dict[str, Any]) -> None:
        for key, value in body.items():  # one at a time, or an Enum would not see its members
            namespace[key] = value

    with _without_own_hooks(metaclass, resolve_bases(bases)):
        cls = new_class(name, bases, {"metaclass": metaclass}, fill)
    _copies.add(cls)
    if is_enum:
        delattr(cls, "__init__")
    return cls


@contextmanager
def _without_own_hooks(metaclass: type, bases: tuple[type, ...]) -> Iterator[None]:
    """Take away, for now, the bot's own code that runs when a class is made.

    What that code did is copied with the classes, and the keywords that it was given are not kept.
    """
    hooks = [(each, name) for each in metaclass.__mro__ for name in _METACLASS_HOOKS]
    hooks += [(each, "__init_subclass__") for base in bases for each in base.__mro__]
    with ExitStack() as restoring:
        for owner, name in hooks:
            hook = vars(owner).get(name)
            if hook and (owner in _copies or _needs_a_keyword(hook, name)):
                delattr(owner, name)
                restoring.callback(setattr, owner, name, hook)
        yield


def _needs_a_keyword(hook: Any, name: str) -> bool:
    if not inspect.isfunction(function := getattr(hook, "__func__", hook)):
        return False
    try:
        inspect.signature(function).bind(*[None] * _HOOK_ARGUMENTS[name])
    except TypeError:
        return True
    return False


def _new_member(cls: Any, data: Any) -> Any:
    data = data[0] if isinstance(data, tuple) else data  # as an Enum of tuples passes it
    member = cls._member_type_.__new__(cls, *data.arguments)
    member._value_ = data.value
    return member


def _fill_class(cls: Any, state: tuple[dict[str, Any], dict[str, Any], list[type]]) -> None:
    attributes, member_attributes, registered = state
    for name, value in attributes.items():
        setattr(cls, name, value)
    for name, values in member_attributes.items():
        vars(cls[name]).update(values)
    for subclass in registered:
        cls.register(subclass)
