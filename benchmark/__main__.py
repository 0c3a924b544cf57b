"""The benchmark's command line: `python3 -m benchmark`, which `make benchmark` calls."""

import argparse
import sys
from pathlib import Path

from benchmark import chart, tools
from benchmark.application import Application, load_applications
from benchmark.commands import REPORT_DIR
from benchmark.maven import MavenError
from benchmark.measure import measure
from benchmark.project import Project, load_projects
from benchmark.summary import Comparison, Run, print_summary
from benchmark.verdicts import read_verdicts

TARGET = Path(__file__).resolve().parent.parent / "target"


def parse_arguments(known: list[str], usual: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="benchmark",
        description="Time opflip against PIT on libraries and applications.",
        epilog="The applications need opflip's Maven plugin, which `make install` installs.",
    )
    parser.add_argument(
        "projects", nargs="*", default=usual, help=f"any of {', '.join(known)} (default: {' '.join(usual)})"
    )
    parser.add_argument(
        "--tools",
        type=lambda names: names.split(","),
        help=f"the rows to run, of {','.join(tools.NAMES)} (default: all, but {tools.NO_SNAPSHOTS} only on "
        f"applications and {tools.BASELINE} only with --baseline)",
    )
    parser.add_argument("--threads", type=int, default=2, help="for every tool (default: 2)")
    parser.add_argument("--opflip", type=Path, default=TARGET / "release/opflip", help="the binary to time")
    parser.add_argument("--baseline", type=Path, help="another opflip binary to compare it with")
    parser.add_argument("--cache", type=Path, default=TARGET / "benchmark", help="for downloads, logs and reports")
    parser.add_argument("--chart", type=Path, help="draw the ratios to PIT into this SVG file")
    arguments = parser.parse_args()
    chosen = arguments.tools or tools.NAMES
    for kind, names, choices in (("project", arguments.projects, known), ("tool", chosen, tools.NAMES)):
        if unknown := [name for name in names if name not in choices]:
            parser.error(f"no {kind} {', '.join(unknown)}; choose from {', '.join(choices)}")
    if {tools.OPFLIP, tools.NO_SNAPSHOTS} & set(chosen) and not arguments.opflip.is_file():
        parser.error(f"{arguments.opflip} does not exist; build it with `cargo build --release`")
    if arguments.baseline and not arguments.baseline.is_file():
        parser.error(f"{arguments.baseline} does not exist")
    if arguments.tools and (tools.BASELINE in chosen) != bool(arguments.baseline):
        parser.error(f"the tool {tools.BASELINE} and --baseline need each other")
    if arguments.chart and not {tools.OPFLIP, tools.PIT} <= set(chosen):
        parser.error(f"--chart needs the tools {tools.OPFLIP} and {tools.PIT}")
    return arguments


def run_tool(name: str, tool: tools.Tool, subject: Project | Application, cache: Path, threads: int) -> Run:
    folder = cache / subject.name / name
    log = folder.with_suffix(".log")
    command = tools.prepare(tool, subject, cache, folder, threads)
    print(f"{subject.name}: running {name} on {threads} threads, log in {log}", flush=True)
    cost = measure(command, folder, log)
    report = folder / REPORT_DIR / "mutations.xml"
    mutates = name != tools.PLAIN
    # PIT exits with 0 after a usage error.
    if cost.exit_code != 0 or (mutates and not report.exists()):
        sys.exit(f"{name} did not finish {subject.name} (exit {cost.exit_code}); see {log}")
    return Run(cost, read_verdicts(report) if mutates else {})


def compare(subject: Project | Application, arguments: argparse.Namespace) -> Comparison:
    available = tools.available(arguments.opflip, arguments.baseline)
    usual = available.keys() if isinstance(subject, Application) else available.keys() - {tools.NO_SNAPSHOTS}
    runs = {
        name: run_tool(name, available[name], subject, arguments.cache.resolve(), arguments.threads)
        for name in tools.NAMES
        if name in (arguments.tools or usual)
    }
    return Comparison(subject.name, runs, is_in_mean=isinstance(subject, Project) and not subject.is_extra)


def main() -> None:
    subjects: dict[str, Project | Application] = {**load_projects(), **load_applications()}
    usual = [name for name, subject in subjects.items() if isinstance(subject, Application) or not subject.is_extra]
    arguments = parse_arguments(list(subjects), usual)
    comparisons = []
    try:
        for name in arguments.projects:
            comparisons.append(compare(subjects[name], arguments))
    finally:
        # A late failure must not cost the figures that took so long.
        if comparisons:
            print_summary(comparisons)
    if arguments.chart:
        arguments.chart.write_text(chart.draw(comparisons), encoding="utf-8")


if __name__ == "__main__":
    try:
        main()
    except MavenError as error:
        sys.exit(f"Maven failed:\n{error}")
