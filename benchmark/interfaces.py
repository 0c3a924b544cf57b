"""Times each way to use opflip on a library, against a plain run: `python3 -m benchmark.interfaces math`."""

import argparse
import sys
from pathlib import Path

from benchmark.maven import MavenError
from benchmark.project import Project, lay_out, load_projects
from benchmark.summary import Comparison, Run, print_table
from benchmark.tools import PLAIN, Opflip
from benchmark.uses import MUTATIONS, USES, Site
from benchmark.verdicts import read_verdicts

TARGET = Path(__file__).resolve().parent.parent / "target"


def parse_arguments(known: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="benchmark.interfaces",
        description=__doc__,
        epilog="The rows maven and gradle need opflip's plugins, which `make install` installs.",
    )
    parser.add_argument("projects", nargs="*", default=["math"], help=f"any of {', '.join(known)} (default: math)")
    parser.add_argument(
        "--rows",
        type=lambda names: names.split(","),
        default=list(USES),
        help=f"any of {', '.join(USES)} (default: all); {PLAIN} always runs",
    )
    parser.add_argument("--threads", type=int, default=2, help="default: 2")
    parser.add_argument("--opflip", type=Path, default=TARGET / "release/opflip", help="the binary to time")
    parser.add_argument("--cache", type=Path, default=TARGET / "benchmark", help="for downloads, logs and reports")
    arguments = parser.parse_args()
    for kind, names, choices in (("project", arguments.projects, known), ("row", arguments.rows, list(USES))):
        if unknown := [name for name in names if name not in choices]:
            parser.error(f"no {kind} {', '.join(unknown)}; choose from {', '.join(choices)}")
    if not arguments.opflip.is_file():
        parser.error(f"{arguments.opflip} does not exist; build it with `cargo build --release`")
    return arguments


def run_row(name: str, project: Project, arguments: argparse.Namespace) -> Run:
    cache = arguments.cache.resolve()
    site = Site(project, cache / project.name / name, Opflip(arguments.opflip.resolve()), arguments.threads)
    print(f"{project.name}: running {name}, log in {site.log}", flush=True)
    lay_out(project, cache, site.folder)
    job = USES[name](site)
    report = site.folder / MUTATIONS
    # One that the preparation wrote would hide a command that writes none.
    report.unlink(missing_ok=True)
    cost = site.execute(job.command)
    verdicts = read_verdicts(report) if report.exists() else {}
    if (job.writes_report and not verdicts) or not job.took_effect():
        sys.exit(f"{name} did not do its work on {project.name}; see {site.log}")
    return Run(cost, verdicts)


def main() -> None:
    projects = load_projects()
    arguments = parse_arguments(list(projects))
    comparisons = [Comparison(name, {}) for name in arguments.projects]
    try:
        for comparison in comparisons:
            for row in USES:
                if row in (PLAIN, *arguments.rows):
                    comparison.runs[row] = run_row(row, projects[comparison.project], arguments)
    finally:
        # A late failure must not cost the figures that took so long.
        if comparisons[0].runs:
            print_table(comparisons)


if __name__ == "__main__":
    try:
        main()
    except MavenError as error:
        sys.exit(f"Maven failed:\n{error}")
