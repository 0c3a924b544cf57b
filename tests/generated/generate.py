"""Turns a seed into a program, by drawing shapes and places and interleaving their tests."""

from random import Random

from .places import DATABASE, KINDS, SHARED_INSTANCE, Kind, Life
from .program import Place, Program, Routine, Test, TestClass, Write
from .shapes import PLACELESS, WEIGHTS, Shape, Story

# `--isolate` starts a JVM for each mutant, and JUnit 5 and H2 make that start several times as slow.
JUPITER_SHARE = 0.1
DATABASE_SHARE = 0.04
# The last shape may bring one more.
MUTANTS = (4, 4, 4, 5, 6)


def generate(seed: int) -> Program:
    random = Random(seed)
    threads = random.choice([1, 2, 4])
    jupiter = random.random() < JUPITER_SHARE
    supply = _Places(random, jupiter=jupiter)
    routines: list[Routine] = []
    stories: list[list[TestClass]] = []
    wanted = random.choice(MUTANTS)
    while sum(len(routine.lines) for routine in routines) < wanted:
        # The first shape uses a place, so that every program has state and a test.
        shapes = [shape for shape in WEIGHTS if stories or shape not in PLACELESS]
        [shape] = random.choices(shapes, [WEIGHTS[shape] for shape in shapes])
        place = supply.place_for(shape)
        story = Story(random, shape.__name__.replace("_", " "), place, supply.lasting, len(routines))
        tests = shape(story)
        routines += story.routines
        stories.append([TestClass(tests, place)] if place.is_object else [TestClass([test]) for test in tests])
    classes = _with_sweep(random, _interleave(random, stories), supply.places)
    return Program(seed, threads, jupiter, supply.places, routines, classes)


class _Places:
    """Gives out each kind at most once, since a JVM has only one locale and a project one block of ports."""

    def __init__(self, random: Random, *, jupiter: bool) -> None:
        self.random = random
        self.places: list[Place] = []
        # JUnit 4 makes an instance for each test.
        self.kinds = [kind for kind in KINDS if jupiter or kind is not SHARED_INSTANCE]
        random.shuffle(self.kinds)
        if jupiter and random.random() < 0.3:
            self.kinds.sort(key=lambda kind: kind is not SHARED_INSTANCE)
        if random.random() < DATABASE_SHARE:
            self.kinds.insert(0, DATABASE)

    def place_for(self, shape: Shape) -> Place:
        shared = [place for place in self.places if not place.is_object]
        if shape in PLACELESS:
            return shared[0] if shared else self.lasting()
        if shared and self.random.random() < 0.15:
            return self.random.choice(shared)
        return self._take(self.kinds[0])

    def lasting(self) -> Place:
        """A new place that tests of any class can reach."""
        return self._take(next(kind for kind in self.kinds if kind.life is not Life.TEST_CLASS))

    def _take(self, kind: Kind) -> Place:
        self.kinds.remove(kind)
        self.places.append(Place(f"Place{len(self.places)}", kind, self.random.choice(kind.homes)))
        return self.places[-1]


def _interleave(random: Random, stories: list[list[TestClass]]) -> list[TestClass]:
    """Keeps the order within each story, and now and then joins two neighbours into one class."""
    turns = [story for story in stories for _ in story]
    random.shuffle(turns)
    classes: list[TestClass] = []
    for story in turns:
        following = story.pop(0)
        if classes and not following.fixture and random.random() < 0.15:
            classes[-1].tests += following.tests
        else:
            classes.append(following)
    return classes


def _with_sweep(random: Random, classes: list[TestClass], places: list[Place]) -> list[TestClass]:
    """Clears the files first or last, so that it does not matter whether the suite has run here before."""
    sweep: Test = [Write(place, 0) for place in places if place.kind.life is Life.DISK]
    if not sweep:
        return classes
    return [TestClass([sweep]), *classes] if random.random() < 0.7 else [*classes, TestClass([sweep])]
