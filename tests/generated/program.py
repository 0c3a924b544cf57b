"""A generated program as plain data. Its parts are compared by identity, since two may look alike."""

from dataclasses import dataclass
from enum import Enum, auto

from .places import Kind, Life

# The argument of every routine. The mutants of `base + n` and `base - n` stay within a place's values.
BASE = 7


@dataclass(eq=False)
class Place:
    name: str
    kind: Kind
    home: str

    @property
    def is_object(self) -> bool:
        return self.kind.life is Life.TEST_CLASS


class Op(Enum):
    """A line of mutated code. Each has exactly one mutant."""

    SET = auto()  # the mutant drops the call
    ADD = auto()  # the mutant drops the call
    STORE_SUM = auto()  # the mutant stores `base - n` for `base + n`
    STRAY = auto()  # only the mutant stores n
    RETURN_SUM = auto()  # the mutant returns `base - n` for `base + n`


@dataclass(eq=False)
class Line:
    op: Op
    n: int


class Style(Enum):
    """What runs a routine's lines. All but a method run them once in a JVM, and keep the result."""

    METHOD = "method"
    INITIALISER = "static initialiser"
    SINGLETON = "lazy singleton"
    MEMO = "memo cache"


class Alarm(Enum):
    """What a routine does if it leaves another value in its place than it does unmutated."""

    EXIT = auto()
    THROW = auto()


@dataclass(eq=False)
class Routine:
    """One mutated class."""

    name: str
    shape: str
    place: Place
    style: Style
    lines: list[Line]
    alarm: Alarm | None = None


@dataclass(eq=False)
class Call:
    routine: Routine
    checked: bool = False


@dataclass(eq=False)
class Write:
    place: Place
    n: int
    adds: bool = False


@dataclass(eq=False)
class Copy:
    source: Place
    target: Place


@dataclass(eq=False)
class Check:
    place: Place
    # Asks only whether the place holds anything but 0.
    loose: bool = False


Step = Call | Write | Copy | Check
Test = list[Step]


@dataclass(eq=False)
class TestClass:
    tests: list[Test]
    fixture: Place | None = None


@dataclass(eq=False)
class Program:
    seed: int
    threads: int
    jupiter: bool
    places: list[Place]
    routines: list[Routine]
    # In the order in which they run.
    classes: list[TestClass]

    @property
    def package(self) -> str:
        return f"seed{self.seed}"
