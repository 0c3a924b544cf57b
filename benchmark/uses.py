"""The ways to use opflip on a library. Each prepares a laid-out folder, and says what to time and to expect."""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmark import builds, commands, tools
from benchmark.commands import REPORT_DIR
from benchmark.measure import Measurement, measure
from benchmark.project import SOURCES, Project

RESULTS = f"{REPORT_DIR}/results.json"
MUTATIONS = f"{REPORT_DIR}/mutations.xml"
SARIF = f"{REPORT_DIR}/opflip.sarif"


@dataclass(frozen=True)
class Site:
    project: Project
    folder: Path
    opflip: tools.Opflip
    threads: int

    @property
    def log(self) -> Path:
        return self.folder.with_suffix(".log")

    def run_command(self, *options: str) -> list[str]:
        return [*self.opflip.command(self.project, self.folder, self.threads), *options]

    def execute(self, command: list[str]) -> Measurement:
        cost = measure(command, self.folder, self.log)
        if cost.exit_code != 0:
            sys.exit(f"{command[0]} exited with {cost.exit_code}; see {self.log}")
        return cost

    def read(self, file: str | Path) -> str:
        return (self.folder / file).read_text(encoding="utf-8", errors="replace")

    def results(self) -> Any:
        return json.loads(self.read(RESULTS))


@dataclass(frozen=True)
class Job:
    command: list[str]
    # An option that did nothing would still give a report.
    took_effect: Callable[[], bool] = lambda: True
    writes_report: bool = True


def plain(site: Site) -> Job:
    return Job(tools.Plain().command(site.project, site.folder, site.threads), writes_report=False)


def command_line(site: Site) -> Job:
    return Job(site.run_command())


def maven_goal(site: Site) -> Job:
    builds.write_maven_build(site.project, site.folder)
    goal = site.opflip.goal(site.threads)
    # Downloads must not count.
    site.execute([*goal, "-Dopflip.sample=1"])
    return Job(goal)


def gradle_task(site: Site) -> Job:
    builds.write_gradle_build(site.project, site.folder)
    options = {"executable": str(site.opflip.binary), "threads": str(site.threads), "report-dir": REPORT_DIR}
    # Getting Gradle and compiling the build's scripts must not count.
    site.execute([*builds.GRADLE, "help"])
    return Job([*builds.GRADLE, "opflip", *commands.flags(options)])


def ten_mutants(site: Site) -> Job:
    return Job(site.run_command("--sample=10"), lambda: len(site.results()["mutants"]) == 10)


def since(site: Site) -> Job:
    mutant = _killed_mutant(site)
    git = ["git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com", "-c", "commit.gpgSign=false"]
    (site.folder / ".gitignore").write_text(f"/target\n/{REPORT_DIR}\n")
    for arguments in (["init"], ["add", "."], ["commit", "--quiet", "--message=Release"]):
        site.execute([*git, *arguments])
    # A comment leaves the released classes those of the working tree.
    source = site.folder / mutant["source"]["path"]
    lines = source.read_bytes().splitlines(keepends=True)
    lines[mutant["line"] - 1] = b"/* edited */" + lines[mutant["line"] - 1]
    source.write_bytes(b"".join(lines))
    command = site.run_command("--since=HEAD")
    return Job(command, lambda: {entry["line"] for entry in site.results()["mutants"]} == {mutant["line"]})


def rerun(site: Site) -> Job:
    command = site.run_command("--with-history")
    site.execute(command)
    return Job(command, lambda: site.results()["reused"]["history"] > 0)


def all_mutators(site: Site) -> Job:
    command = site.run_command("--mutators=ALL")
    return Job(command, lambda: any(entry["mutator"] == "INLINE_CONSTS" for entry in site.results()["mutants"]))


def matrix(site: Site) -> Job:
    return Job(site.run_command("--full-mutation-matrix"), lambda: "<killingTests>" in site.read(MUTATIONS))


def no_sandbox(site: Site) -> Job:
    return Job(site.run_command("--sandbox=false"))


def replay(site: Site) -> Job:
    command = [str(site.opflip.binary), "replay", _killed_mutant(site)["id"], f"--report-dir={REPORT_DIR}"]
    # It exits with 0 whatever the verdict.
    return Job(command, lambda: "In a fresh JVM: killed" in site.read(site.log), writes_report=False)


def report(site: Site) -> Job:
    site.execute(site.run_command())
    command = [str(site.opflip.binary), "report", REPORT_DIR, "--output-formats=html,xml,sarif"]
    return Job(command, (site.folder / SARIF).exists)


def merge(site: Site) -> Job:
    shards = {"shard-1": "1/2", "shard-2": "2/2"}
    for name, shard in shards.items():
        site.execute(site.run_command(f"--shard={shard}"))
        (site.folder / REPORT_DIR).rename(site.folder / name)
    return Job([str(site.opflip.binary), "merge", *shards, f"--sources={SOURCES}", f"--report-dir={REPORT_DIR}"])


def _killed_mutant(site: Site) -> Any:
    """The same one each time, since a sample is seeded."""
    site.execute(ten_mutants(site).command)
    return next(entry for entry in site.results()["mutants"] if entry["status"] == "KILLED")


USES: dict[str, Callable[[Site], Job]] = {
    tools.PLAIN: plain,
    "command-line": command_line,
    "maven": maven_goal,
    "gradle": gradle_task,
    "ten-mutants": ten_mutants,
    "since": since,
    "rerun": rerun,
    "all-mutators": all_mutators,
    "matrix": matrix,
    "no-sandbox": no_sandbox,
    "replay": replay,
    "report": report,
    "merge": merge,
}
