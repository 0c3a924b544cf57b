"""Runs opflip on one project in each way, and says what is wrong."""

import subprocess
from pathlib import Path
from xml.etree import ElementTree

from benchmark.verdicts import Verdict, read_verdicts

from .java import mutant_lines
from .model import is_detected
from .ports import port_block
from .program import Op, Program, Routine, Style
from .project import clear_state, configure

WAYS = {"isolate": ["--isolate"], "default": [], "no-snapshots": ["--snapshots=false"]}
_TIME_LIMIT = 300

# By class and line.
Report = dict[tuple[str, int], Verdict]


class RunError(Exception):
    """A run gave no verdicts to compare."""


def faults(opflip: Path, program: Program, folder: Path, ways: list[str]) -> list[str]:
    found = []
    reports: dict[str, Report] = {}
    with port_block() as first_port:
        configure(program, folder, first_port)
        for way in ways:
            try:
                reports[way] = _run(opflip, program, folder, way)
            except RunError as error:
                found.append(f"{way}: {error}")
    return found + _disagreements(program, reports)


def _run(opflip: Path, program: Program, folder: Path, way: str) -> Report:
    report_dir = folder / "reports" / way
    log = folder / f"{way}.log"
    command = [str(opflip), "run", "--report-dir", str(report_dir), "--output-formats", "xml", *WAYS[way]]
    clear_state(folder)
    try:
        with log.open("wb") as output:
            run = subprocess.run(command, cwd=folder, stdout=output, stderr=output, timeout=_TIME_LIMIT, check=False)
    except subprocess.TimeoutExpired:
        raise RunError(f"no end in {_TIME_LIMIT} s{_tail(log)}") from None
    if run.returncode != 0:
        raise RunError(f"exit {run.returncode}{_tail(log)}")
    try:
        verdicts = read_verdicts(report_dir / "mutations.xml")
    except (OSError, ElementTree.ParseError) as error:
        raise RunError(f"no report: {error}{_tail(log)}") from None
    # Otherwise a mutant that every report lacks would pass.
    reported = sorted((mutant.class_name, mutant.line) for mutant in verdicts)
    if reported != (written := sorted(mutant_lines(program))):
        raise RunError(f"the report has mutants at {reported}, the program at {written}")
    return {(mutant.class_name, mutant.line): verdict for mutant, verdict in verdicts.items()}


def _tail(log: Path) -> str:
    return "".join(f"\n    {line}" for line in log.read_text(encoding="utf-8", errors="replace").splitlines()[-8:])


def _disagreements(program: Program, reports: dict[str, Report]) -> list[str]:
    """Every way must match the model, and so each other. That also checks `--isolate` itself."""
    found = []
    for (class_name, number), (routine, line) in mutant_lines(program).items():
        detected = is_detected(program, line)
        verdicts = {way: report[class_name, number] for way, report in reports.items()}
        if any(verdict.detected != detected or verdict.status == "RUN_ERROR" for verdict in verdicts.values()):
            statuses = ", ".join(f"{way} {verdict.status}" for way, verdict in verdicts.items())
            model = "detected" if detected else "undetected"
            found.append(f"{routine.name}:{number}: {statuses}, model {model} ({_state(program, routine)})")
    return found


def _state(program: Program, routine: Routine) -> str:
    kinds = [] if routine.style is Style.METHOD else [routine.style.value]
    if any(line.op is not Op.RETURN_SUM for line in routine.lines):
        kinds.append(routine.place.kind.name)
    others = [place.kind.name for place in program.places if place.kind.name not in kinds]
    return f"{routine.shape}: {', '.join(kinds) or 'no state'}; elsewhere: {', '.join(others) or 'nothing'}"
