"""The benchmark's command line: `python3 -m benchmark`, which `make benchmark` calls."""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmark import chart
from benchmark.commands import REPORT_DIR, opflip_command, pit_command
from benchmark.maven import MavenError
from benchmark.measure import measure
from benchmark.project import Project, lay_out, load_projects
from benchmark.summary import Comparison, Run, print_summary
from benchmark.verdicts import read_verdicts

TARGET = Path(__file__).resolve().parent.parent / "target"


def parse_arguments(known: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benchmark", description="Time opflip against PIT on released libraries.")
    parser.add_argument("projects", nargs="*", default=known, help=f"any of {', '.join(known)} (default: all)")
    parser.add_argument("--threads", type=int, default=2, help="for both tools (default: 2)")
    parser.add_argument("--opflip", type=Path, default=TARGET / "release/opflip", help="the binary to time")
    parser.add_argument("--cache", type=Path, default=TARGET / "benchmark", help="for downloads, logs and reports")
    parser.add_argument("--chart", type=Path, help="draw the ratios into this SVG file")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.projects if name not in known]:
        parser.error(f"no project {', '.join(unknown)}; choose from {', '.join(known)}")
    if not arguments.opflip.is_file():
        parser.error(f"{arguments.opflip} does not exist; build it with `cargo build --release`")
    return arguments


def run_tool(
    tool: str, command: Callable[[Project, Path, int], list[str]], project: Project, cache: Path, threads: int
) -> Run:
    folder = cache / project.name / tool
    log = folder.with_suffix(".log")
    lay_out(project, cache, folder)
    print(f"{project.name}: running {tool} on {threads} threads, log in {log}", flush=True)
    cost = measure(command(project, folder, threads), folder, log)
    report = folder / REPORT_DIR / "mutations.xml"
    # PIT exits with 0 after a usage error.
    if cost.exit_code != 0 or not report.exists():
        sys.exit(f"{tool} did not finish {project.name} (exit {cost.exit_code}); see {log}")
    return Run(cost, read_verdicts(report))


def main() -> None:
    projects = load_projects()
    arguments = parse_arguments(list(projects))
    comparisons = []
    for name in arguments.projects:
        run = partial(run_tool, project=projects[name], cache=arguments.cache.resolve(), threads=arguments.threads)
        # opflip goes first, so that a failure shows before the long wait.
        opflip = run("opflip", partial(opflip_command, arguments.opflip.resolve()))
        comparisons.append(Comparison(name, pit=run("pit", pit_command), opflip=opflip))
    print_summary(comparisons)
    if arguments.chart:
        arguments.chart.write_text(chart.draw(comparisons), encoding="utf-8")


if __name__ == "__main__":
    try:
        main()
    except MavenError as error:
        sys.exit(f"Maven failed:\n{error}")
