"""Writes a program as Java sources."""

from dataclasses import dataclass
from string import Template
from textwrap import indent
from typing import assert_never

from .model import Observations, observe
from .places import PORT_PROPERTY, RULER, SHARED_INSTANCE, STATE_PREFIX, VALUES
from .program import BASE, Alarm, Call, Check, Copy, Line, Op, Place, Program, Routine, Step, Style, TestClass, Write

SOURCE_SETS = ("main", "library", "test")
# With these, each line of a routine has one mutant, and no other line has any.
MUTATORS = ["VOID_METHOD_CALLS", "MATH"]
TARGET_CLASSES = ["*.Routine*"]

# `swap` returns a value so that a call to it is no mutant.
_ACCESS = """
public ${static}void set(int next) throws Exception { write(Math.floorMod(next, $values)); }
public ${static}void add(int amount) throws Exception { set(get() + amount); }
public ${static}int swap(int next) throws Exception {
    int old = get();
    set(next);
    return old;
}
"""

_LINES = {
    Op.SET: "$place.set($n);",
    Op.ADD: "$place.add($n);",
    Op.STORE_SUM: "$place.swap(base + $n);",
    Op.STRAY: "if (base - $base != 0) $place.swap($n);",
    Op.RETURN_SUM: "result = base + $n;",
}

_ALARMS = {
    # A call to `System.exit` here would be a mutant itself.
    Alarm.EXIT: "if ($place.get() != $n) result = Exit.now();",
    Alarm.THROW: 'if ($place.get() != $n) throw new IllegalStateException("unexpected value");',
}

_EXIT = """
public static int now() {
    System.exit(0);
    return 0;
}
"""

_STYLES = {
    Style.METHOD: """
public static int run($parameter) throws Exception { return compute($base$argument); }
""",
    Style.INITIALISER: """
private static final int RESULT;
static {
    try {
        RESULT = compute($base);
    } catch (Exception failure) {
        throw new IllegalStateException(failure);
    }
}
public static int run() { return RESULT; }
""",
    Style.SINGLETON: """
private static $name instance;
private final int result;
private $name() throws Exception { result = compute($base); }
public static int run() throws Exception {
    if (instance == null) instance = new $name();
    return instance.result;
}
""",
    Style.MEMO: """
private static final Map<Integer, Integer> CACHE = new HashMap<>();
public static int run() throws Exception {
    if (!CACHE.containsKey($base)) CACHE.put($base, compute($base));
    return CACHE.get($base);
}
""",
}

_JDK_IMPORTS = ["java.io.*", "java.nio.file.*", "java.util.*"]


@dataclass(frozen=True)
class Source:
    source_set: str
    name: str
    text: str


def sources(program: Program) -> list[Source]:
    expected = observe(program)
    return [
        _source(program, "library", "Exit", _EXIT, []),
        *(_place(program, place) for place in program.places),
        *(_routine(program, routine, expected) for routine in program.routines),
        *(_test_class(program, number, tests, expected) for number, tests in enumerate(program.classes)),
    ]


def mutant_lines(program: Program) -> dict[tuple[str, int], tuple[Routine, Line]]:
    """The mutants, by the class and the line number that a report gives them."""
    expected = observe(program)
    found = {}
    for routine in program.routines:
        text = [line.strip() for line in _routine(program, routine, expected).text.splitlines()]
        first = text.index("int result = 0;") + 2
        for number, line in enumerate(routine.lines, first):
            found[f"{program.package}.main.{routine.name}", number] = routine, line
    return found


def _source(program: Program, source_set: str, name: str, body: str, imports: list[str], head: str = "") -> Source:
    lines = [f"package {program.package}.{source_set};", "", *(f"import {name};" for name in imports), ""]
    members = indent(body.strip(), "    ")
    return Source(source_set, name, "\n".join(lines) + f"\n{head}public class {name} {{\n{members}\n}}\n")


def _fill(template: str, **values: object) -> str:
    return Template(template).substitute(
        values, base=BASE, values=VALUES, prefix=STATE_PREFIX, ruler=RULER, port_property=PORT_PROPERTY
    )


def _reference(place: Place) -> str:
    return "shared" if place.is_object else place.name


def _place(program: Program, place: Place) -> Source:
    body = _fill(place.kind.template + _ACCESS, name=place.name, static="" if place.is_object else "static ")
    return _source(program, place.home, place.name, body, _JDK_IMPORTS, f"// {place.kind.name}\n")


def _routine(program: Program, routine: Routine, expected: Observations) -> Source:
    place = _reference(routine.place)
    parameter = f"{routine.place.name} {place}" if routine.place.is_object else ""
    statements = [_fill(_LINES[line.op], place=place, n=line.n) for line in routine.lines]
    if routine.alarm:
        statements.append(_fill(_ALARMS[routine.alarm], place=place, n=expected[routine]))
    entry = _fill(_STYLES[routine.style], name=routine.name, parameter=parameter, argument=parameter and f", {place}")
    compute = _method(
        f"private static int compute(int base{parameter and ', '}{parameter})",
        ["int result = 0;", *statements, "return result;"],
    )
    imports = ["java.util.*", f"{program.package}.library.*"]
    return _source(program, "main", routine.name, entry + compute, imports, f"// {routine.shape}\n")


def _test_class(program: Program, number: int, test_class: TestClass, expected: Observations) -> Source:
    if program.jupiter:
        imports = ["static org.junit.jupiter.api.Assertions.*", "org.junit.jupiter.api.*"]
        head = "@TestMethodOrder(MethodOrderer.MethodName.class)\n"
    else:
        imports = ["static org.junit.Assert.*", "org.junit.*"]
        head = "@FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)\n"
    imports += [f"{program.package}.main.*", f"{program.package}.library.*"]
    body = ""
    if (fixture := test_class.fixture) and fixture.kind is SHARED_INSTANCE:
        head += "@TestInstance(TestInstance.Lifecycle.PER_CLASS)\n"
        body = f"private final {fixture.name} shared = new {fixture.name}();\n"
    elif fixture:
        annotation = "@BeforeAll" if program.jupiter else "@BeforeClass"
        body = f"private static {fixture.name} shared;\n"
        body += _method(f"{annotation} public static void setUp()", [f"shared = new {fixture.name}();"])
    for index, test in enumerate(test_class.tests):
        body += _method(f"@Test public void test{index:02}()", [_step(step, expected) for step in test])
    return _source(program, "test", f"Step{number:02}Test", body, imports, head)


def _step(step: Step, expected: Observations) -> str:
    match step:
        case Call(routine, checked):
            call = f"{routine.name}.run({_reference(routine.place) if routine.place.is_object else ''})"
            return f"assertEquals({expected[step]}, {call});" if checked else f"{call};"
        case Write(place, n, adds):
            return f"{_reference(place)}.{'add' if adds else 'set'}({n});"
        case Copy(source, target):
            return f"{_reference(target)}.set({_reference(source)}.get());"
        case Check(place, loose):
            value = f"{_reference(place)}.get()"
            return f"assertEquals({expected[step]}, {f'Math.min({value}, 1)' if loose else value});"
        case _:
            assert_never(step)


def _method(signature: str, statements: list[str]) -> str:
    return f"\n{signature} throws Exception {{\n" + "".join(f"    {line}\n" for line in statements) + "}\n"
