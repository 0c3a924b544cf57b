"""The command line: `python3 -m tests.generated --opflip PATH FIRST[-LAST]`."""

import argparse
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmark.maven import MavenError

from .compare import WAYS, faults
from .generate import generate
from .program import Program
from .project import CompileError, build, folder_of

_BATCH = 100


def parse_seeds(text: str) -> range:
    match = re.fullmatch(r"([0-9]+)(?:-([0-9]+))?", text)
    if not match or not (seeds := range(int(match[1]), int(match[2] or match[1]) + 1)):
        raise argparse.ArgumentTypeError(f"{text} is neither a seed nor a rising range, such as 1-500")
    return seeds


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python3 -m tests.generated", description="Compare opflip's verdicts with --isolate on generated projects."
    )
    parser.add_argument("seeds", type=parse_seeds, metavar="FIRST[-LAST]")
    parser.add_argument("--opflip", type=Path, required=True, metavar="PATH", help="the binary to test")
    parser.add_argument(
        "--jobs", type=int, default=os.cpu_count() or 1, metavar="N", help="seeds at once (default: one per core)"
    )
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="leave each project and its logs in DIR/seedN, replacing that folder"
    )
    parser.add_argument(
        "--ways",
        type=lambda text: text.split(","),
        default=list(WAYS),
        help=f"how to run each project; every way must also match a model of it (default: {','.join(WAYS)})",
    )
    arguments = parser.parse_args()
    if unknown := [way for way in arguments.ways if way not in WAYS]:
        parser.error(f"no way {', '.join(unknown)}; choose from {', '.join(WAYS)}")
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    if not (arguments.opflip.is_file() and os.access(arguments.opflip, os.X_OK)):
        parser.error(f"{arguments.opflip} is not an executable file")
    return arguments


def try_seeds(arguments: argparse.Namespace, root: Path) -> Iterator[tuple[Program, list[str]]]:
    def try_one(program: Program) -> tuple[Program, list[str]]:
        folder = folder_of(program, root)
        found = faults(arguments.opflip.resolve(), program, folder, arguments.ways)
        if not arguments.keep:
            shutil.rmtree(folder)
        return program, found

    pool = ThreadPoolExecutor(arguments.jobs)
    try:
        for start in range(0, len(arguments.seeds), _BATCH):
            programs = [generate(seed) for seed in arguments.seeds[start : start + _BATCH]]
            build(programs, root)
            yield from pool.map(try_one, programs)
    finally:
        pool.shutdown(cancel_futures=True)


def main() -> int:
    arguments = parse_arguments()
    passed = failed = 0
    with tempfile.TemporaryDirectory(prefix="opflip-generated-") as scratch:
        root = (arguments.keep or Path(scratch)).resolve()
        root.mkdir(parents=True, exist_ok=True)
        for program, found in try_seeds(arguments, root):
            for fault in found:
                print(f"seed {program.seed}, --threads {program.threads}: {fault}", flush=True)
            failed += bool(found)
            passed += not found
    print(f"{passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (CompileError, MavenError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
