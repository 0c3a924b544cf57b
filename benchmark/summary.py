"""Prints the results."""

from dataclasses import dataclass
from statistics import geometric_mean

from benchmark.measure import Measurement
from benchmark.verdicts import Verdicts, disagreements


@dataclass(frozen=True)
class Run:
    cost: Measurement
    verdicts: Verdicts


@dataclass(frozen=True)
class Comparison:
    project: str
    pit: Run
    opflip: Run

    @property
    def ratio(self) -> float:
        return self.pit.cost.seconds / self.opflip.cost.seconds


def print_summary(comparisons: list[Comparison]) -> None:
    for comparison in comparisons:
        _print_differences(comparison)
    print()
    _print_row("project", "tool", "mutants", "seconds", "own MB", "tree MB", "ratio")
    for comparison in comparisons:
        _print_row(comparison.project, "PIT", *_figures(comparison.pit))
        _print_row("", "opflip", *_figures(comparison.opflip), f"{comparison.ratio:.1f}")
    print(f"\nGeometric mean of PIT's time over opflip's: {geometric_mean(c.ratio for c in comparisons):.1f}")


def _print_differences(comparison: Comparison) -> None:
    pit, opflip = comparison.pit.verdicts, comparison.opflip.verdicts
    differing = disagreements(pit, opflip)
    print(
        f"\n{comparison.project}: {len(differing)} of {len(pit.keys() & opflip)} verdicts differ; "
        f"{len(pit.keys() - opflip)} mutants are only PIT's, {len(opflip.keys() - pit)} only opflip's"
    )
    for mutant in differing:
        print(f"  {mutant}: PIT {pit[mutant].status}, opflip {opflip[mutant].status}")


def _figures(run: Run) -> list[str]:
    peaks = [f"{peak / 1e6:.0f}" if peak else "-" for peak in (run.cost.own_peak, run.cost.tree_peak)]
    return [str(len(run.verdicts)), f"{run.cost.seconds:.1f}", *peaks]


def _print_row(project: str, tool: str, *figures: str) -> None:
    print(f"{project:<9}{tool:<7}" + "".join(f"{figure:>9}" for figure in figures))
