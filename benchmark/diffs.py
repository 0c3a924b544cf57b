"""Checks that diffs mean what the reports say: `python3 -m benchmark.diffs`.

A seeded sample of the diffs of conditions and arithmetic is applied to the source, compiled with javac, and
tested by JUnit's own runner in a new JVM. Each must be detected, or not, as opflip reported.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from benchmark.commands import REPORT_DIR, opflip_command
from benchmark.project import Project, lay_out, load_projects
from benchmark.suite import Suite, find_suite

TARGET = Path(__file__).resolve().parent.parent / "target"
MUTATORS = "CONDITIONALS_BOUNDARY,NEGATE_CONDITIONALS,MATH,INCREMENTS,INVERT_NEGS"
DETECTED = {"KILLED", "TIMED_OUT", "MEMORY_ERROR"}
UNDETECTED = {"SURVIVED", "NO_COVERAGE"}
# Drawn on top, since a few mutants have no diff or no verdict.
SPARE = 10

Entry = dict[str, Any]


def passes(suite: Suite, classes: list[str], seconds: float | None) -> bool:
    """With the classes in `patch` in the place of the released ones."""
    (suite.folder / "tmp").mkdir(exist_ok=True)
    flags = ["-Xmx512m", "-XX:TieredStopAtLevel=1", f"-Djava.io.tmpdir={suite.folder / 'tmp'}"]
    command = suite.command(classes, *flags, first=("patch",))
    nowhere = subprocess.DEVNULL
    try:
        code = subprocess.call(
            command, cwd=suite.folder, stdin=nowhere, stdout=nowhere, stderr=nowhere, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        return False
    return code == 0


def draw(project: Project, folder: Path, arguments: argparse.Namespace, count: int) -> list[Entry]:
    command = opflip_command(arguments.opflip.resolve(), project, folder, threads=2)
    command += [f"--mutators={MUTATORS}", f"--sample={count + SPARE}", f"--seed={arguments.seed}", "--quiet"]
    subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
    entries = json.loads((folder / REPORT_DIR / "results.json").read_text(encoding="utf-8"))["mutants"]
    usable = [e for e in entries if e.get("change", {}).get("is_java") and e["status"] in DETECTED | UNDETECTED]
    return random.Random(arguments.seed).sample(usable, count)


def edited(source: str, change: Entry) -> str:
    # Columns count UTF-16 code units.
    lines = [line.encode("utf-16-le") for line in re.findall(r"[^\n]*\n?", source)]
    start, end = (
        sum(map(len, lines[: place["line"] - 1])) + 2 * (place["column"] - 1)
        for place in (change["start"], change["end"])
    )
    text = b"".join(lines)
    if text[start:end].decode("utf-16-le") != change["original"]:
        sys.exit(f"the span of {change} holds other text")
    return (text[:start] + str(change["replacement"]).encode("utf-16-le") + text[end:]).decode("utf-16-le")


def compile_diff(entry: Entry, suite: Suite) -> None:
    original = suite.folder / entry["source"]["path"]
    patch = suite.folder / "patch"
    shutil.rmtree(patch, ignore_errors=True)
    patch.mkdir()
    source = original.read_text(encoding="utf-8-sig", errors="replace")
    (patch / original.name).write_text(edited(source, entry["change"]), encoding="utf-8")
    # The released classes are Java 8's, and their nested classes cannot be mixed with later ones.
    flags = ["-J-XX:TieredStopAtLevel=1", "--release=8", "-g", "-nowarn", "-proc:none", "-encoding", "UTF-8"]
    command = ["javac", *flags, "-cp", suite.class_path(), "-d", "patch", f"patch/{original.name}"]
    javac = subprocess.run(command, cwd=suite.folder, capture_output=True, text=True, check=False)
    if javac.returncode != 0:
        sys.exit(f"the diff of {entry['id']} does not compile:\n{javac.stderr}")


def is_detected(entry: Entry, suite: Suite, seconds: float) -> bool:
    compile_diff(entry, suite)
    test = entry["verdict"]["finding"].get("test", "")
    likeliest = [name for name in suite.classes if test.startswith(f"{name}.")]
    if likeliest and not passes(suite, likeliest, seconds):
        return True
    return not passes(suite, suite.classes, seconds)


def count_agreeing(project: Project, arguments: argparse.Namespace, count: int) -> int:
    cache = arguments.cache.resolve()
    folder = cache / project.name / "diffs"
    lay_out(project, cache, folder)
    entries = draw(project, folder, arguments, count)
    suite = find_suite(project, folder)
    start = time.monotonic()
    if not passes(suite, suite.classes, None):
        sys.exit(f"the tests of {project.name} fail without a diff")
    limit = 10 + 3 * (time.monotonic() - start)
    agreeing = 0
    for entry in entries:
        agrees = is_detected(entry, suite, limit) == (entry["status"] in DETECTED)
        agreeing += agrees
        before, after = (" ".join(entry["change"][side].split()) for side in ("original", "replacement"))
        word = "agrees " if agrees else "DIFFERS"
        print(f"{word} {project.name} {entry['id']} {entry['status']}: {before}  =>  {after}", flush=True)
    return agreeing


def main() -> None:
    projects = load_projects()
    parser = argparse.ArgumentParser(prog="benchmark.diffs", description=__doc__)
    parser.add_argument("projects", nargs="*", default=["cli", "csv", "math"], help="default: cli csv math")
    parser.add_argument("--count", type=int, default=200, help="shared evenly among the projects (default: 200)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--opflip", type=Path, default=TARGET / "release/opflip", help="the binary to check")
    parser.add_argument("--cache", type=Path, default=TARGET / "benchmark", help="for downloads and reports")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.projects if name not in projects]:
        parser.error(f"no project {', '.join(unknown)}; choose from {', '.join(projects)}")
    shares = [len(range(place, arguments.count, len(arguments.projects))) for place in range(len(arguments.projects))]
    agreeing = sum(
        count_agreeing(projects[name], arguments, share) for name, share in zip(arguments.projects, shares, strict=True)
    )
    print(f"{agreeing} of {arguments.count} diffs give the verdict that was reported")
    sys.exit(agreeing != arguments.count)


if __name__ == "__main__":
    main()
