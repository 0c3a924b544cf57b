"""Lays programs out as compiled projects, in each of which a plain `opflip run` works."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from .jars import jars_of
from .java import MUTATORS, SOURCE_SETS, TARGET_CLASSES, sources
from .places import PORT_PROPERTY, RULER, STATE_PREFIX, VALUES
from .program import Program

# These JVMs end before compiling pays, so this saves a fifth of the time. Every fifth seed keeps opflip's own flags.
_LESS_COMPILING = ["-XX:TieredStopAtLevel=1", "-XX:CompileThresholdScaling=10"]


class CompileError(Exception):
    """The generator wrote something that javac refuses."""


def folder_of(program: Program, root: Path) -> Path:
    return root / program.package


def build(programs: list[Program], root: Path) -> None:
    """Compiles all in one javac, whose start costs far more than a project does."""
    files = [file for program in programs for file in _write_sources(program, folder_of(program, root))]
    jars = dict.fromkeys(str(jar) for program in programs for jar in jars_of(program))
    with tempfile.TemporaryDirectory(dir=root) as output:
        _javac([str(file.relative_to(root)) for file in files], list(jars), root, Path(output))
        for program in programs:
            for source_set in SOURCE_SETS:
                package = folder_of(program, root) / "classes" / source_set / program.package
                package.mkdir(parents=True)
                Path(output, program.package, source_set).rename(package / source_set)


def configure(program: Program, folder: Path, first_port: int) -> None:
    options = {
        "classes": ["classes/main"],
        "tests": ["classes/test"],
        "class-path": os.pathsep.join(["classes/library", *map(str, jars_of(program))]),
        "sources": ["src/main"],
        "target-classes": TARGET_CLASSES,
        "mutators": MUTATORS,
        "threads": program.threads,
        "jvm-args": _LESS_COMPILING if program.seed % 5 else [],
    }
    lines = [f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in options.items()]
    lines += ["", "[system-properties]", f'"{PORT_PROPERTY}" = {first_port}', ""]
    (folder / "opflip.toml").write_text("\n".join(lines), encoding="utf-8")


def clear_state(folder: Path) -> None:
    """Removes what the tests left, so that no run depends on the one before."""
    for path in folder.glob(f"{STATE_PREFIX}*"):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()


def _write_sources(program: Program, folder: Path) -> list[Path]:
    if folder.exists():
        shutil.rmtree(folder)
    files = []
    for source in sources(program):
        file = folder / "src" / source.source_set / program.package / source.source_set / f"{source.name}.java"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(source.text, encoding="utf-8")
        files.append(file)
    (folder / RULER).write_bytes(bytes(range(VALUES)))
    return files


def _javac(files: list[str], jars: list[str], root: Path, output: Path) -> None:
    # The JDK that opflip picks, so that it can load the classes.
    home = os.environ.get("JAVA_HOME")
    listing = output / "sources.txt"
    listing.write_text("\n".join(files), encoding="utf-8")
    command = [
        str(Path(home, "bin", "javac")) if home else "javac",
        *("-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-g", "-proc:none"),
        # Linking an invokedynamic concatenation would slow the start of every JVM.
        "-XDstringConcat=inline",
        *("-cp", os.pathsep.join(jars), "-d", str(output), f"@{listing}"),
    ]
    javac = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
    if javac.returncode != 0:
        raise CompileError(javac.stdout + javac.stderr)
