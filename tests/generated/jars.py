"""The jars that a program needs."""

import os
from functools import cache
from pathlib import Path

from benchmark.maven import fetch

from .places import DATABASE
from .program import Program

_JUNIT_4 = ("junit:junit:4.13.2",)
_JUPITER = ("org.junit.jupiter:junit-jupiter-engine:5.13.4", "org.junit.platform:junit-platform-launcher:1.13.4")
_H2 = ("com.h2database:h2:2.2.224",)
_LISTS = Path(__file__).resolve().parents[2] / "target" / "generated-jars"


def jars_of(program: Program) -> list[Path]:
    framework = _resolve(_JUPITER if program.jupiter else _JUNIT_4)
    return framework + _resolve(_H2) if any(place.kind is DATABASE for place in program.places) else framework


@cache
def _resolve(artifacts: tuple[str, ...]) -> list[Path]:
    """Remembers Maven's answer, since starting it costs as much as a seed."""
    listing = _LISTS / "+".join(artifacts).replace(":", "_")
    jars = [Path(line) for line in listing.read_text(encoding="utf-8").splitlines()] if listing.exists() else []
    if not jars or not all(jar.is_file() for jar in jars):
        jars = fetch(list(artifacts), transitive=True)
        _LISTS.mkdir(parents=True, exist_ok=True)
        draft = _LISTS / f"draft-{os.getpid()}"
        draft.write_text("\n".join(map(str, jars)), encoding="utf-8")
        draft.replace(listing)
    return jars
