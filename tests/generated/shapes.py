"""The ways in which tests and mutants meet at a place. Each shape gives its tests, in order.

The comments give the verdicts of a shape that has its place to itself. Shapes may share one; the model then decides.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from .program import BASE, Alarm, Call, Check, Copy, Line, Op, Place, Routine, Style, Test, Write

_ONCE = [Style.INITIALISER, Style.SINGLETON, Style.MEMO]


@dataclass
class Story:
    """What one use of a shape draws on."""

    random: Random
    shape: str
    place: Place
    another_place: Callable[[], Place]
    first_number: int
    routines: list[Routine] = field(default_factory=list)

    def value(self) -> int:
        return self.random.randint(1, BASE)

    def writing(self) -> Line:
        return Line(self.random.choice([Op.SET, Op.ADD, Op.STORE_SUM]), self.value())

    def routine(self, *lines: Line, once: bool = False, alarm: Alarm | None = None) -> Routine:
        # Code that runs once takes no argument, so it cannot be handed an object.
        runs_once = (once or self.random.random() < 0.12) and not self.place.is_object
        style = self.random.choice(_ONCE) if runs_once else Style.METHOD
        name = f"Routine{self.first_number + len(self.routines)}"
        self.routines.append(Routine(name, self.shape, self.place, style, list(lines), alarm))
        return self.routines[-1]

    def call(self, op: Op, n: int) -> Call:
        return Call(self.routine(Line(op, n)))


def later_reader(s: Story) -> list[Test]:
    """Killed, by a test that never runs the mutated code."""
    return [[Call(s.routine(s.writing()))], [Check(s.place)]]


def only_mutant_writes(s: Story) -> list[Test]:
    """Killed, though the unmutated first test never touches the place."""
    return [[s.call(Op.STRAY, s.value())], [Check(s.place)]]


def relayed(s: Story) -> list[Test]:
    """Killed two tests later, through a second place."""
    target = s.another_place()
    return [[Call(s.routine(s.writing()))], [Copy(s.place, target)], [Check(target)]]


def leftover_kills(s: Story) -> list[Test]:
    """Survives, as there is nothing to clear in a new JVM."""
    return [[s.call(Op.SET, 0), Write(s.place, s.value(), adds=True), Check(s.place)]]


def leftover_hides(s: Story) -> list[Test]:
    """Killed, unless an earlier run has left the same value."""
    return [[s.call(Op.SET, s.value()), Check(s.place)]]


def earlier_test_hides(s: Story) -> list[Test]:
    """Survives, though the second test alone would kill it."""
    value = s.value()
    return [[Write(s.place, value)], [s.call(Op.SET, value), Check(s.place)]]


def fails_alone(s: Story) -> list[Test]:
    """The second test needs the first, with or without the mutant, which only an exact check kills."""
    check = Check(s.place, loose=s.random.random() < 0.5)
    return [[Write(s.place, s.value())], [Check(s.place), s.call(Op.ADD, s.value()), check]]


def reset_between(s: Story) -> list[Test]:
    """Survives, as the second test wipes out the difference."""
    return [[Call(s.routine(s.writing()))], [Write(s.place, s.random.choice([0, s.value()]))], [Check(s.place)]]


def cancelling_pair(s: Story) -> list[Test]:
    """Each is killed, but both together pass."""
    value = s.value()
    return [[s.call(Op.ADD, value)], [s.call(Op.ADD, -value)], [Check(s.place)]]


def masking_pair(s: Story) -> list[Test]:
    """The first survives, and while it is on, the second has nothing to leave behind."""
    lines = Line(Op.SET, s.value()), Line(Op.SET, 0)
    groups = [lines] if s.random.random() < 0.5 else [lines[:1], lines[1:]]
    writers: list[Test] = [[Call(s.routine(*group))] for group in groups]
    return [*writers, [Check(s.place)]]


def harmless_pair(s: Story) -> list[Test]:
    """Each survives, but both together fail."""
    value = s.value()
    return [[s.call(Op.SET, value)], [s.call(Op.SET, value)], [Check(s.place)]]


def computed_once(s: Story) -> list[Test]:
    """Killed by a test that gets only the stored result."""
    routine = s.routine(Line(Op.RETURN_SUM, s.value()), once=True)
    return [[Call(routine)], [Call(routine, checked=True)]]


def alarm(s: Story) -> list[Test]:
    """Killed by an exit or an exception, after it has changed the place."""
    return [[Call(s.routine(s.writing(), alarm=s.random.choice(list(Alarm))))]]


def ordinary(s: Story) -> list[Test]:
    """Killed, surviving or uncovered, with no regard to the place."""
    routine = s.routine(Line(Op.RETURN_SUM, s.value()))
    choices: list[list[Test]] = [[[Call(routine, checked=True)]], [[Call(routine)]], []]
    return s.random.choice(choices)


Shape = Callable[[Story], list[Test]]

WEIGHTS: dict[Shape, int] = {
    later_reader: 3,
    only_mutant_writes: 2,
    relayed: 2,
    leftover_kills: 3,
    leftover_hides: 3,
    earlier_test_hides: 2,
    fails_alone: 2,
    reset_between: 2,
    cancelling_pair: 2,
    masking_pair: 2,
    harmless_pair: 2,
    computed_once: 2,
    alarm: 1,
    ordinary: 4,
}
PLACELESS: set[Shape] = {computed_once, ordinary}
