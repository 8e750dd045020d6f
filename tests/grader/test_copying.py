"""A copy of a bot shares nothing with the original, and leaves it as it was."""

import enum
import gc
import os
import pickle
import subprocess
import sys
from abc import ABC, abstractmethod
from collections import namedtuple
from dataclasses import dataclass, field
from functools import cache, cached_property, partial, singledispatch, singledispatchmethod
from random import Random, random, randrange
from typing import Generic, NamedTuple, NewType, ParamSpec, Protocol, TypedDict, TypeVar

import cloudpickle
import pytest
from numpy.random import rand

from hearts_widget import Classic, compare
from hearts_widget.grader.bots.copying import pickle_bot, unpickle_bot
from hearts_widget.grader.bots.import_paths import own_module
from hearts_widget.grader.bots.seeding import keeping_random_state, reseed


def classes():
    T = TypeVar("T")

    class Mood(enum.IntEnum):
        CALM = 1
        BOLD = 2

        def other(self):
            return Mood(3 - self)

    class Suit(enum.Enum):
        HEARTS = RED = ("H", 1)

        def __init__(self, letter, cost):
            self.cost = cost

        @classmethod
        def _missing_(cls, value):
            return cls.HEARTS

    class Danger(enum.Flag):
        QUEEN, MOON, BOTH = 1, 2, 3

    class Base(ABC):
        @abstractmethod
        def size(self): ...

    Base.register(list)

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

    class Strategy:
        known = []  # noqa: RUF012

        def __init_subclass__(cls, *, label):
            cls.label = label
            Strategy.known.append(label)

    class Ducking(Strategy, label="duck"):
        pass

    class Levelled(type):
        def __new__(cls, name, bases, body, level):
            return super().__new__(cls, name, bases, body | {"level": level})

    class Third(metaclass=Levelled, level=3):
        pass

    @singledispatch
    def size(value):
        return 0

    size.register(int, lambda value: 1)
    size.register(list, lambda value: sum(map(size, value)))

    class Sorter:
        measure = staticmethod(size)

        @singledispatchmethod
        def kind(self, value):
            return "other"

        @kind.register
        def _(self, value: str):
            return "text"

    Rank, Arguments = NewType("Rank", int), ParamSpec("Arguments")

    class Typed(Generic[Arguments]):
        def rank(self, *given: Arguments.args) -> Rank:
            return Rank(2)

    generic = []
    if sys.version_info >= (3, 11):

        class Scored(NamedTuple, Generic[T]):
            move: T

        generic.append((Scored, lambda kind: kind[str]("QS").move == "QS"))

    return [
        *generic,
        (Ducking, lambda kind: (kind.label, kind.known) == ("duck", ["duck"])),
        (Strategy, lambda kind: type("New", (kind,), {}, label="new").label == "new"),
        (Third, lambda kind: kind.level == 3),
        (Sorter, lambda kind: (kind.measure([1, "", [2]]), kind().kind("")) == (2, "text")),
        (Typed, lambda kind: kind[[int]]().rank() == 2),
        (Mood, lambda kind: kind.CALM.other() is kind.BOLD and kind(2) == 2),
        (Suit, lambda kind: kind("?") is kind.RED is kind.HEARTS and kind.HEARTS.cost == 1),
        (Danger, lambda kind: kind.QUEEN | kind.MOON is kind.BOTH),
        (Base, lambda kind: isinstance([], kind) and kind.__abstractmethods__ == {"size"}),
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
    pickled, before = pickle_bot(kind), dict(vars(kind))
    one, other = unpickle_bot(pickled), unpickle_bot(pickled)
    assert len({kind, one, other}) == 3
    assert works(one) and works(other)
    assert dict(vars(kind)) == before


class ImportedBase:
    def __init_subclass__(cls, label):
        cls.label = label


def test_a_base_that_is_imported_may_need_a_keyword_too():
    class Mine(ImportedBase, label="mine"):
        pass

    copy = unpickle_bot(pickle_bot(Mine))
    assert (copy.label, copy.__base__) == ("mine", ImportedBase)
    assert type("New", (ImportedBase,), {}, label="new").label == "new"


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


SEEN = []


@cache
def remembered(number):
    return number


class Hoarder:
    kept = []  # noqa: RUF012
    rng = Random(1)

    def __call__(self):
        """How much it finds in each place that a bot may keep something."""
        SEEN.append(remembered(len(SEEN)))
        self.kept.append(0)
        Hoarder.added = getattr(Hoarder, "added", 0) + 1
        sizes = {len(SEEN), len(self.kept), Hoarder.added, remembered.cache_info().currsize}
        return sizes, self.rng.random()


def test_copies_that_live_side_by_side_share_no_state():
    pickled, untouched = pickle_bot(Hoarder(), own_module(Hoarder)), ({1}, Random(1).random())
    one, other = unpickle_bot(pickled), unpickle_bot(pickled)
    assert one() == other() == untouched
    assert one()[0] == {2}
    assert unpickle_bot(pickled)() == untouched
    assert (SEEN, Hoarder.kept, remembered.cache_info().currsize) == ([], [], 0)


@pytest.mark.parametrize("draw", [random, partial(randrange, 10**9), rand], ids=range(3))
def test_a_copy_draws_from_the_global_generators(draw):
    copy = unpickle_bot(pickle_bot(draw))
    with keeping_random_state():
        reseed("a deal")
        expected = draw()
        reseed("a deal")
        assert copy() == expected


def test_library_classes_are_not_copied():
    library = [Classic, Random, type(None), type(classes), type]
    assert unpickle_bot(pickle_bot(library)) == library
    assert (own_module(Classic()), own_module(Random)) == (None, None)


BOT_MODULE = """
import enum, functools, typing
from random import choice

class Mood(enum.Enum):
    CALM = 1

T = typing.TypeVar("T", bound=str)

@functools.cache
def rank(card: T):
    return card.rank

class Mine:
    feared = {"QS", "KS", "AS", "AH", "KH"}
    runs = {("QS", 1), ("KS", 2), ("AS", 3), ("AH", 4), Mood.CALM}

    def __call__(self, view):
        open("played", "w").close()
        return choice([card for card in view.legal if card not in self.feared] or view.legal)

    mood, key = Mood.CALM, rank
"""
CACHED_RUN = """
import hearts_widget, mine
print(hearts_widget.compare([mine.Mine], deals=1, cache="kept").standings[0].points.mean)
"""


def test_a_new_process_finds_a_bot_with_classes_and_sets_in_the_cache(tmp_path, monkeypatch):
    """The first run compiles the bot's module, and the second reads its .pyc file."""
    (tmp_path / "mine.py").write_text(BOT_MODULE)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)

    def run(hash_seed):
        environment = {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": hash_seed}
        command = [sys.executable, "-c", CACHED_RUN]
        return subprocess.check_output(command, cwd=tmp_path, env=os.environ | environment)

    first = run("1")
    (tmp_path / "played").unlink()
    assert run("2") == first
    assert not (tmp_path / "played").exists()


def test_a_cached_property_is_worked_out_once_in_each_copy():
    class Bot:
        @cached_property
        def seen(self):
            return []

    pickled = pickle_bot(Bot())
    first, second = unpickle_bot(pickled), unpickle_bot(pickled)
    first.seen.append("QS")
    assert (first.seen, second.seen) == (["QS"], [])


def test_an_enum_keeps_what_its_own_methods_made_of_each_member():
    class Labelled(str, enum.Enum):
        def __new__(cls, value, label):
            member = str.__new__(cls, label)
            member._value_ = value
            return member

    class Rank(Labelled):
        QUEEN = 12, "Q"

    class Trick(tuple, enum.Enum):
        FIRST = ("2C", "3C")

    rank, trick = unpickle_bot(pickle_bot((Rank, Trick)))
    assert rank is not Rank and (rank(12), rank.QUEEN.value) == ("Q", 12)
    assert trick.FIRST == trick.FIRST.value == ("2C", "3C")


@pytest.mark.skipif(sys.version_info < (3, 11), reason="A Flag has a boundary from Python 3.11.")
def test_a_flag_keeps_its_boundary():
    class Danger(enum.IntFlag, boundary=enum.CONFORM):
        QUEEN, MOON = 1, 2

    assert unpickle_bot(pickle_bot(Danger))(5) == 1
