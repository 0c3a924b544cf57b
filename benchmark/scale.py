"""Shows how time and memory grow, on generated projects: `python3 -m benchmark.scale 200 2000`."""

import argparse
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from benchmark import maven
from benchmark.measure import measure

TARGET = Path(__file__).resolve().parent.parent / "target"
METHODS_PER_CLASS = 10
CLASSES_PER_PACKAGE = 50

# About twelve mutants, of which the test leaves the boundary alive.
METHOD = """
    static int price{n}(int count, int each) {{
        int total = count * each + {n} + 1;
        if (total > 500) {{
            total = total - total / 10;
        }}
        return (total << 1 ^ count) + each % 7;
    }}
"""
TEST = """
    @org.junit.Test
    public void price{n}() {{
        org.junit.Assert.assertEquals({expected}, {owner}.price{n}(9, 75));
    }}
"""


def expected_price(method: int) -> int:
    total = 9 * 75 + method + 1
    return ((total - total // 10) << 1 ^ 9) + 75 % 7


def generate(folder: Path, classes: int, class_path: str) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    for number in range(classes):
        package, name = f"shop{number // CLASSES_PER_PACKAGE}", f"Till{number}"
        methods = "".join(METHOD.format(n=n) for n in range(METHODS_PER_CLASS))
        tests = "".join(TEST.format(n=n, owner=name, expected=expected_price(n)) for n in range(METHODS_PER_CLASS))
        for root, owner, body in (("main", name, methods), ("test", f"{name}Test", tests)):
            file = folder / root / package / f"{owner}.java"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(f"package {package};\n\npublic class {owner} {{{body}}}\n")
    for root in ("main", "test"):
        (folder / "files").write_text("\n".join(str(file.relative_to(folder)) for file in folder.glob(f"{root}/*/*")))
        javac = ["javac", "-g", "-cp", f"main-classes{os.pathsep}{class_path}", "-d", f"{root}-classes", "@files"]
        subprocess.run(javac, cwd=folder, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmark.scale", description=__doc__)
    parser.add_argument("sizes", nargs="+", type=int, help="class counts; a class has about 120 mutants, 10 tests")
    parser.add_argument("--opflip", type=Path, default=TARGET / "release/opflip", help="the binary to time")
    arguments = parser.parse_args()
    class_path = os.pathsep.join(map(str, maven.fetch(["junit:junit:4.13.2"], transitive=True)))
    print(f"{'mutants':>9}{'tests':>9}{'seconds':>9}{'own MB':>9}{'tree MB':>9}")
    for classes in arguments.sizes:
        folder = TARGET / "benchmark" / f"scale-{classes}"
        generate(folder, classes, class_path)
        options = ["--tests=test-classes", "--sources=main", f"--class-path={class_path}", "--threads=2", "--verbose"]
        cost = measure([str(arguments.opflip.resolve()), "run", "main-classes", *options], folder, folder / "log")
        if cost.exit_code != 0:
            sys.exit(f"opflip exited with {cost.exit_code}; see {folder / 'log'}")
        results = json.loads((folder / "opflip-reports/results.json").read_text(encoding="utf-8"))
        figures = (len(results["mutants"]), results["suite"]["tests"], cost.seconds, cost.own_peak / 1e6)
        print("".join(f"{figure:>9.0f}" for figure in (*figures, cost.tree_peak / 1e6)), flush=True)


if __name__ == "__main__":
    main()
