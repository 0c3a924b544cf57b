"""Reads mutations.xml and finds where two reports disagree."""

from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree


@dataclass(frozen=True, order=True)
class Mutant:
    class_name: str
    line: int
    method: str
    descriptor: str
    index: int
    mutator: str

    def __str__(self) -> str:
        return f"{self.class_name}.{self.method}:{self.line} {self.mutator} #{self.index}"


@dataclass(frozen=True)
class Verdict:
    status: str
    detected: bool


Verdicts = dict[Mutant, Verdict]


def read_verdicts(report: Path) -> Verdicts:
    return {
        _mutant(element): Verdict(element.attrib["status"], element.attrib["detected"] == "true")
        for element in ElementTree.parse(report).iter("mutation")
    }


def disagreements(first: Verdicts, second: Verdicts) -> list[Mutant]:
    """Mutants that only one report detects. The kind of detection depends on test order, so it may differ."""
    return sorted(mutant for mutant in first.keys() & second if first[mutant].detected != second[mutant].detected)


def _mutant(element: ElementTree.Element) -> Mutant:
    return Mutant(
        class_name=element.findtext("mutatedClass", ""),
        line=int(element.findtext("lineNumber", "0")),
        method=element.findtext("mutatedMethod", ""),
        descriptor=element.findtext("methodDescription", ""),
        # The copies of a finally block are one mutant, whose indexes PIT lists in no fixed order.
        index=min(int(index.text or "0") for index in element.iter("index")),
        mutator=element.findtext("mutator", "").rpartition(".")[2],
    )
