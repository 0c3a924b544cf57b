"""Times the way from a compiled new test to the kill of a survivor: `python3 -m benchmark.loop cli shop`."""

import argparse
import json
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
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


def leave_a_survivor(site: Site, run: list[str]) -> tuple[str, str]:
    """Takes test classes away. Gives a mutant that has come to be undetected, and the class that kills it."""
    site.seconds_of(run)
    killers = {id: name for id, name in site.killers().items() if "$" not in name}
    # A class that others extend is seldom named as a killer.
    held_back = sorted(set(killers.values()))[::4]
    for name in held_back:
        site.hold_back(name)
    site.seconds_of(run)
    undetected = sorted(it["id"] for it in site.mutants() if it["status"] in ("SURVIVED", "NO_COVERAGE"))
    return next((id, killers[id]) for id in undetected if killers.get(id) in held_back)


def await_line(output: IO[str], *parts: str) -> None:
    if not any(all(part in line for part in parts) for line in output):
        sys.exit(f"opflip watch ended without a line with {parts}")


def time_recheck(site: Site, mutant: str, test_class: str) -> float:
    site.add(test_class)
    seconds = site.seconds_of([str(site.binary), "recheck", mutant, f"--report-dir={REPORT_DIR}"])
    if mutant not in site.killers():
        sys.exit(f"recheck did not kill {mutant}; see {site.log}")
    return seconds


def time_watch(site: Site, mutant: str, test_class: str) -> float:
    """To the line that tells of the kill. The round goes on after that."""
    site.hold_back(test_class)
    command = [str(site.binary), "watch", f"--report-dir={REPORT_DIR}"]
    with subprocess.Popen(
        command, cwd=site.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as watch:
        try:
            assert watch.stdout
            await_line(watch.stdout, "Waiting for classes")
            start = time.perf_counter()
            site.add(test_class)
            await_line(watch.stdout, "now killed", mutant)
            return time.perf_counter() - start
        finally:
            watch.send_signal(signal.SIGINT)
            watch.communicate()


def row(subject: Project | Application, binary: Path, cache: Path) -> str:
    site = Site(cache / subject.name / "loop", binary)
    run = tools.prepare(tools.Opflip(binary), subject, cache, site.folder, THREADS)
    mutant, test_class = leave_a_survivor(site, run)
    recheck, watch = time_recheck(site, mutant, test_class), time_watch(site, mutant, test_class)
    if isinstance(subject, Project):
        alone = find_suite(subject, site.folder).command([test_class])
    else:
        alone = [*tools.Plain().goal(THREADS), f"-Dtest={test_class}"]
    plain = site.seconds_of(alone)
    return f"{subject.name}: {test_class} alone {plain:.1f} s, recheck {recheck:.1f} s, watch {watch:.1f} s"


def main() -> None:
    subjects: dict[str, Project | Application] = {**load_projects(), **load_applications()}
    parser = argparse.ArgumentParser(prog="benchmark.loop", description=__doc__)
    parser.add_argument("projects", nargs="+", choices=list(subjects), help="an application needs `make install`")
    parser.add_argument("--opflip", type=Path, default=TARGET / "release/opflip", help="the binary to time")
    parser.add_argument("--cache", type=Path, default=TARGET / "benchmark", help="for downloads, logs and reports")
    arguments = parser.parse_args()
    for name in arguments.projects:
        print(row(subjects[name], arguments.opflip.resolve(), arguments.cache.resolve()), flush=True)


if __name__ == "__main__":
    try:
        main()
    except MavenError as error:
        sys.exit(f"Maven failed:\n{error}")
