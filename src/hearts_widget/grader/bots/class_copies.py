"""Pickles a class so that every load makes a new class.

cloudpickle cannot do this. It gives each class a random ID, and loads a known ID into the class
that already has it. So copies of a bot would share their class attributes, loading a copy would
overwrite the user's own class, and the ID would change the cache's key in every new process.
"""

import abc
from enum import Enum
from types import MemberDescriptorType, new_class
from typing import Any, is_typeddict

# Python makes these for each class, and they cannot be pickled.
_NOT_COPIED = ("__dict__", "__weakref__", "__annotate_func__", "_abc_impl")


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
        and not (issubclass(cls, Enum) and _is_enum_bookkeeping(name))
    }
    # No public function lists the classes that were given to an abstract class's `register`.
    registry = abc._get_dump(cls)[0] if isinstance(cls, abc.ABCMeta) else ()  # type: ignore[attr-defined]
    member_attributes = {name: vars(member) for name, member in members.items()}
    state = attributes, member_attributes, [reference() for reference in registry]
    return _empty_class, (type(cls), cls.__name__, bases, body), state, None, None, _fill_class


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

    cls = new_class(name, bases, {"metaclass": metaclass}, fill)
    if is_enum:
        delattr(cls, "__init__")
    return cls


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
