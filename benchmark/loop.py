"""Times the way from a compiled new test to the kill of a survivor: `python3 -m benchmark.loop cli shop`."""

import argparse
import json
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO, Any

from benchmark import tools
from benchmark.application import Application, load_applications
from benchmark.commands import REPORT_DIR
from benchmark.maven import MavenError
from benchmark.measure import measure
from benchmark.project import TEST_CLASSES, Project, load_projects
from benchmark.suite import find_suite

TARGET = Path(__file__).resolve().parent.parent / "target"
THREADS = 2
# Nobody writes and compiles a test in less.
SECONDS_TO_WRITE = 3


@dataclass(frozen=True)
class Site:
    folder: Path
    binary: Path

    @property
    def log(self) -> Path:
        return self.folder.with_suffix(".log")

    def seconds_of(self, command: list[str]) -> float:
        cost = measure(command, self.folder, self.log)
        if cost.exit_code != 0:
            sys.exit(f"{command[0]} exited with {cost.exit_code}; see {self.log}")
        return cost.seconds

    def mutants(self) -> list[Any]:
        return list(json.loads((self.folder / REPORT_DIR / "results.json").read_text(encoding="utf-8"))["mutants"])

    def killers(self) -> dict[str, str]:
        """By a mutant's id, the top-level class of the test that killed it."""
        tests = {it["id"]: it["verdict"]["finding"]["test"] for it in self.mutants() if it["status"] == "KILLED"}
        root = self.folder / TEST_CLASSES
        classes = [".".join(it.relative_to(root).with_suffix("").parts) for it in root.rglob("*.class")]
        return {id: name for id, test in tests.items() for name in classes if test.startswith(f"{name}.")}

    def is_named_by_others(self, test_class: str) -> bool:
        name = test_class.rpartition(".")[2]
        others = (it for it in (self.folder / TEST_CLASSES).rglob("*.class") if it.stem.partition("$")[0] != name)
        return any(name.encode() in it.read_bytes() for it in others)

    def move(self, test_class: str, source: str, target: str) -> None:
        """With its nested classes."""
        *packages, name = test_class.split(".")
        old, new = (self.folder.joinpath(it, *packages) for it in (source, target))
        new.mkdir(parents=True, exist_ok=True)
        for file in [old / f"{name}.class", *old.glob(f"{name}$*.class")]:
            shutil.move(file, new)

    def hold_back(self, test_class: str) -> None:
        self.move(test_class, TEST_CLASSES, "held-back")

    def add(self, test_class: str) -> None:
        self.move(test_class, "held-back", TEST_CLASSES)

    @contextmanager
    def running(self, *arguments: str) -> Iterator[IO[str]]:
        """Gives what opflip prints, and interrupts it at the end if it has not ended."""
        command = [str(self.binary), *arguments, f"--report-dir={REPORT_DIR}"]
        with subprocess.Popen(
            command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as process:
            try:
                assert process.stdout
                yield process.stdout
            finally:
                process.send_signal(signal.SIGINT)
                process.communicate()


@dataclass
class NewTest:
    """A test class that is added, and the seconds until it is told to kill a mutant."""

    name: str
    mutant: str
    recheck: float = 0
    recheck_ended: float = 0
    watch: float = 0


def await_line(output: IO[str], *parts: str) -> None:
    if not any(all(part in line for part in parts) for line in output):
        sys.exit(f"opflip ended without a line with {parts}")


def time_rechecks(site: Site, held_back: list[str], killers: dict[str, str]) -> Iterator[NewTest]:
    """Adds the classes in turn. One that was the killer of no undetected mutant stays out."""
    for name in held_back:
        undetected = (it["id"] for it in site.mutants() if it["status"] in ("SURVIVED", "NO_COVERAGE"))
        mutant = min((it for it in undetected if killers.get(it) == name), default=None)
        if mutant is None:
            continue
        test = NewTest(name, mutant)
        site.add(name)
        start = time.perf_counter()
        with site.running("recheck", mutant) as output:
            await_line(output, "now killed", mutant)
            test.recheck = time.perf_counter() - start
            output.read()
            test.recheck_ended = time.perf_counter() - start
        if mutant not in site.killers():
            sys.exit(f"recheck took back the kill of {mutant}")
        yield test
        # Or the next class might be given a mutant that this one kills.
        site.seconds_of([str(site.binary), "recheck", f"--report-dir={REPORT_DIR}"])


def time_watch(site: Site, tests: list[NewTest]) -> None:
    for test in tests:
        site.hold_back(test.name)
    with site.running("watch") as output:
        for test in tests:
            await_line(output, "Waiting for classes")
            time.sleep(SECONDS_TO_WRITE)
            start = time.perf_counter()
            site.add(test.name)
            await_line(output, "now killed", test.mutant)
            test.watch = time.perf_counter() - start


def rows(subject: Project | Application, binary: Path, cache: Path, count: int) -> Iterator[str]:
    site = Site(cache / subject.name / "loop", binary)
    run = tools.prepare(tools.Opflip(binary), subject, cache, site.folder, THREADS)
    site.seconds_of(run)
    killers = {id: name for id, name in site.killers().items() if "$" not in name}
    held_back = [name for name in sorted(set(killers.values())) if not site.is_named_by_others(name)][::3]
    for name in held_back:
        site.hold_back(name)
    site.seconds_of(run)
    tests = list(islice(time_rechecks(site, held_back, killers), count))
    time_watch(site, tests)
    for test in tests:
        if isinstance(subject, Project):
            alone = find_suite(subject, site.folder).command([test.name])
        else:
            alone = [*tools.Plain().goal(THREADS), f"-Dtest={test.name}"]
        yield (
            f"{subject.name}: {test.name} alone {site.seconds_of(alone):.1f} s, "
            f"recheck {test.recheck:.1f} s (ends at {test.recheck_ended:.1f}), watch {test.watch:.1f} s"
        )


def main() -> None:
    subjects: dict[str, Project | Application] = {**load_projects(), **load_applications()}
    parser = argparse.ArgumentParser(prog="benchmark.loop", description=__doc__)
    parser.add_argument("projects", nargs="+", choices=list(subjects), help="an application needs `make install`")
    parser.add_argument("--opflip", type=Path, default=TARGET / "release/opflip", help="the binary to time")
    parser.add_argument("--cache", type=Path, default=TARGET / "benchmark", help="for downloads, logs and reports")
    parser.add_argument("--tests", type=int, default=5, help="the most test classes to add")
    arguments = parser.parse_args()
    for name in arguments.projects:
        for row in rows(subjects[name], arguments.opflip.resolve(), arguments.cache.resolve(), arguments.tests):
            print(row, flush=True)


if __name__ == "__main__":
    try:
        main()
    except MavenError as error:
        sys.exit(f"Maven failed:\n{error}")
