"""Runs a program in Python: this gives the values that its tests expect, and the verdict of a new JVM."""

from collections import defaultdict
from typing import assert_never

from .places import VALUES
from .program import BASE, Call, Check, Copy, Line, Op, Place, Program, Routine, Step, Style, Write

# What each assertion sees. A routine stands for its alarm, and a routine with an alarm is called only once.
Observations = dict[Call | Check | Routine, int]


def observe(program: Program, mutant: Line | None = None) -> Observations:
    jvm = _Jvm(mutant)
    for test_class in program.classes:
        for test in test_class.tests:
            for step in test:
                jvm.take(step)
    return jvm.seen


def is_detected(program: Program, mutant: Line) -> bool:
    return observe(program, mutant) != observe(program)


class _Jvm:
    def __init__(self, mutant: Line | None) -> None:
        self.mutant = mutant
        self.values: defaultdict[Place, int] = defaultdict(int)
        self.results: dict[Routine, int] = {}
        self.seen: Observations = {}

    def take(self, step: Step) -> None:
        match step:
            case Call(routine, checked):
                if routine.style is Style.METHOD or routine not in self.results:
                    self.results[routine] = self._compute(routine)
                if checked:
                    self.seen[step] = self.results[routine]
            case Write(place, n, adds):
                self._set(place, self.values[place] + n if adds else n)
            case Copy(source, target):
                self._set(target, self.values[source])
            case Check(place, loose):
                self.seen[step] = min(self.values[place], 1) if loose else self.values[place]
            case _:
                assert_never(step)

    def _compute(self, routine: Routine) -> int:
        place, result = routine.place, 0
        for line in routine.lines:
            mutated = line is self.mutant
            total = BASE - line.n if mutated else BASE + line.n
            match line.op:
                case Op.SET if not mutated:
                    self._set(place, line.n)
                case Op.ADD if not mutated:
                    self._set(place, self.values[place] + line.n)
                case Op.STORE_SUM:
                    self._set(place, total)
                case Op.STRAY if mutated:
                    self._set(place, line.n)
                case Op.RETURN_SUM:
                    result = total
        if routine.alarm:
            self.seen[routine] = self.values[place]
        return result

    def _set(self, place: Place, value: int) -> None:
        self.values[place] = value % VALUES
