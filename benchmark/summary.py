"""Prints the results."""

from dataclasses import dataclass
from statistics import geometric_mean

from benchmark.measure import Measurement
from benchmark.tools import BASELINE, OPFLIP, PIT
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

    def ratio(self, tool: str, reference: str) -> float:
        """How many times as fast as the reference the tool was."""
        return self.runs[reference].cost.seconds / self.runs[tool].cost.seconds


def print_summary(comparisons: list[Comparison]) -> None:
    for comparison in comparisons:
        first, *others = comparison.runs
        for other in others:
            _print_differences(comparison, first, other)
    references = [name for name in REFERENCES if name in comparisons[0].runs]
    print()
    headings = ["mutants", "detected", "seconds", "own MB", "tree MB", *(f"x {name}" for name in references)]
    _print_row("project", "tool", *headings)
    for comparison in comparisons:
        for row, (tool, run) in enumerate(comparison.runs.items()):
            ratios = ["" if name == tool else f"{comparison.ratio(tool, name):.2f}" for name in references]
            _print_row("" if row else comparison.project, tool, *_figures(run), *ratios)
    if OPFLIP in comparisons[0].runs:
        for name in references:
            mean = geometric_mean(comparison.ratio(OPFLIP, name) for comparison in comparisons)
            print(f"\nGeometric mean of {name}'s time over opflip's: {mean:.2f}")


def _print_differences(comparison: Comparison, first: str, second: str) -> None:
    ours, theirs = comparison.runs[first].verdicts, comparison.runs[second].verdicts
    differing = disagreements(ours, theirs)
    print(
        f"\n{comparison.project}, {first} and {second}: {len(differing)} of {len(ours.keys() & theirs)} verdicts "
        f"differ; {len(ours.keys() - theirs)} mutants are only in {first}, {len(theirs.keys() - ours)} only in {second}"
    )
    for mutant in differing:
        print(f"  {mutant}: {first} {ours[mutant].status}, {second} {theirs[mutant].status}")


def _figures(run: Run) -> list[str]:
    detected = sum(verdict.detected for verdict in run.verdicts.values())
    peaks = [f"{peak / 1e6:.0f}" if peak else "-" for peak in (run.cost.own_peak, run.cost.tree_peak)]
    return [str(len(run.verdicts)), str(detected), f"{run.cost.seconds:.1f}", *peaks]


def _print_row(project: str, tool: str, *figures: str) -> None:
    print((f"{project:<9}{tool:<13}" + "".join(f"{figure:>11}" for figure in figures)).rstrip())
