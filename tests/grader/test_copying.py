"""A copy of a bot shares nothing with the original, and leaves it as it was."""

import enum
import gc
import pickle
from abc import ABC, abstractmethod
from collections import namedtuple
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, Protocol, TypedDict, TypeVar

import cloudpickle
import pytest

from hearts_widget import compare
from hearts_widget.grader.copying import freeze, thaw


def classes():
    T = TypeVar("T")

    class Mood(enum.IntEnum):
        CALM = 1
        BOLD = 2

        def other(self):
            return Mood(3 - self)

    class Base(ABC):
        @abstractmethod
        def size(self): ...

    class Slotted(Base):
        __slots__ = ("held",)

        def __init__(self):
            super().__init__()
            self.held = 3

        def size(self):
            return self.held

    @dataclass(frozen=True)
    class Plan:
        cards: list = field(default_factory=list)

    class Pair(NamedTuple):
        low: int
        high: int = 9

    class Box(Generic[T]):
        pass

    class Crate(Box[T]):
        pass

    class Sized(Protocol):
        def size(self): ...

    class Counts(TypedDict):
        hearts: int

    return [
        (Mood, lambda kind: kind.CALM.other() is kind.BOLD and kind(2) == 2),
        (Slotted, lambda kind: kind().size() == 3),
        (Plan, lambda kind: kind() == kind([])),
        (Pair, lambda kind: kind(1)._replace(low=2) == (2, 9)),
        (namedtuple("Old", "a b"), lambda kind: kind(1, 2).b == 2),
        (Crate, lambda kind: isinstance(kind[int](), kind)),
        (Sized, lambda kind: callable(kind.size)),
        (Counts, lambda kind: kind(hearts=1) == {"hearts": 1}),
    ]


@pytest.mark.parametrize(("kind", "works"), classes(), ids=lambda each: each.__name__)
def test_every_copy_of_a_class_is_a_new_one_that_works(kind, works):
    frozen, before = freeze(kind), dict(vars(kind))
    one, other = thaw(frozen), thaw(frozen)
    assert len({kind, one, other}) == 3
    assert works(one) and works(other)
    assert dict(vars(kind)) == before


def test_the_users_own_round_trip_still_gives_their_class():
    class Mine:
        def __call__(self, view):
            Mine.asked = True
            return view.legal[0]

    sent = cloudpickle.dumps(Mine())
    compare([Mine], deals=1).worst_deals("Mine")[0].open()
    gc.collect()
    assert isinstance(pickle.loads(sent), Mine)
    assert isinstance(pickle.loads(cloudpickle.dumps(Mine())), Mine)
    assert not hasattr(Mine, "asked")
