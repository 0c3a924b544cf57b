"""Prints the results."""

from dataclasses import dataclass
from statistics import geometric_mean

from benchmark.measure import Measurement
from benchmark.tools import BASELINE, OPFLIP, PIT, PLAIN
from benchmark.verdicts import Verdicts, disagreements

REFERENCES = [PIT, BASELINE]


@dataclass(frozen=True)
class Run:
    cost: Measurement
    verdicts: Verdicts


@dataclass(frozen=True)
class Comparison:
    project: str
    runs: dict[str, Run]
    is_in_mean: bool = False

    def ratio(self, tool: str, reference: str) -> float:
        """How many times as fast as the reference the tool was."""
        return self.runs[reference].cost.seconds / self.runs[tool].cost.seconds


def print_summary(comparisons: list[Comparison]) -> None:
    for comparison in comparisons:
        mutating = [tool for tool in comparison.runs if tool != PLAIN]
        for other in mutating[1:]:
            _print_differences(comparison, mutating[0], other)
    print_table(comparisons)
    counted = [comparison for comparison in comparisons if comparison.is_in_mean]
    if counted and OPFLIP in counted[0].runs:
        projects = ", ".join(comparison.project for comparison in counted)
        for name in _references(counted):
            mean = geometric_mean(comparison.ratio(OPFLIP, name) for comparison in counted)
            print(f"\nGeometric mean of {name}'s time over opflip's on {projects}: {mean:.2f}")


def print_table(comparisons: list[Comparison]) -> None:
    references = _references(comparisons)
    print()
    headings = ["mutants", "detected", "seconds", "plain runs", "own MB", "tree MB"]
    _print_row("project", "tool", *headings, *(f"x {name}" for name in references))
    for comparison in comparisons:
        for row, tool in enumerate(comparison.runs):
            ratios = ["" if tool in (name, PLAIN) else f"{comparison.ratio(tool, name):.2f}" for name in references]
            _print_row("" if row else comparison.project, tool, *_figures(comparison, tool), *ratios)


def _references(comparisons: list[Comparison]) -> list[str]:
    return [name for name in REFERENCES if name in comparisons[0].runs]


def _print_differences(comparison: Comparison, first: str, second: str) -> None:
    ours, theirs = comparison.runs[first].verdicts, comparison.runs[second].verdicts
    differing = disagreements(ours, theirs)
    print(
        f"\n{comparison.project}, {first} and {second}: {len(differing)} of {len(ours.keys() & theirs)} verdicts "
        f"differ; {len(ours.keys() - theirs)} mutants are only in {first}, {len(theirs.keys() - ours)} only in {second}"
    )
    for mutant in differing:
        print(f"  {mutant}: {first} {ours[mutant].status}, {second} {theirs[mutant].status}")


def _figures(comparison: Comparison, tool: str) -> list[str]:
    run = comparison.runs[tool]
    detected = sum(verdict.detected for verdict in run.verdicts.values())
    counts = [str(len(run.verdicts)), str(detected)] if run.verdicts else ["-", "-"]
    multiple = f"{comparison.ratio(PLAIN, tool):.1f}" if PLAIN in comparison.runs else "-"
    peaks = [f"{peak / 1e6:.0f}" if peak else "-" for peak in (run.cost.own_peak, run.cost.tree_peak)]
    return [*counts, f"{run.cost.seconds:.1f}", multiple, *peaks]


def _print_row(project: str, tool: str, *figures: str) -> None:
    print((f"{project:<12}{tool:<13}" + "".join(f"{figure:>11}" for figure in figures)).rstrip())
