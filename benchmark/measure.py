"""Runs a command and measures its wall-clock time and resident memory."""

import contextlib
import os
import subprocess
import threading
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

SAMPLE_SECONDS = 0.2
PROC = Path("/proc")


@dataclass
class Measurement:
    """Memory is in bytes, and stays 0 on a system without /proc."""

    exit_code: int = 0
    seconds: float = 0
    own_peak: int = 0
    tree_peak: int = 0


def measure(command: list[str], folder: Path, log: Path) -> Measurement:
    result = Measurement()
    finished = threading.Event()

    def sample(pid: int) -> None:
        while not finished.wait(SAMPLE_SECONDS):
            result.own_peak = max(result.own_peak, _high_water_mark(pid))
            result.tree_peak = max(result.tree_peak, result.own_peak, _resident_in_tree(pid))

    with log.open("wb") as output:
        start = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output) as process:
            sampler = threading.Thread(target=sample, args=[process.pid])
            sampler.start()
            try:
                result.exit_code = process.wait()
                result.seconds = time.perf_counter() - start
            finally:
                finished.set()
                sampler.join()
    return result


def _high_water_mark(pid: int) -> int:
    """The kernel's own record of the peak, which also catches one between two samples."""
    with contextlib.suppress(OSError):
        for line in (PROC / str(pid) / "status").read_text().splitlines():
            if line.startswith("VmHWM:"):
                return int(line.split()[1]) * 1024
    return 0


def _resident_in_tree(root: int) -> int:
    """The sum over a process and its descendants. Pages that they share count once for each."""
    children: dict[int, list[int]] = defaultdict(list)
    pages: dict[int, int] = {}
    for process in PROC.glob("[0-9]*"):
        with contextlib.suppress(OSError):  # It may have ended since the listing.
            # The command name comes in brackets and may hold anything, so count fields from its end.
            fields = (process / "stat").read_bytes().rpartition(b")")[2].split()
            parent, resident = int(fields[1]), int(fields[21])
            children[parent].append(int(process.name))
            pages[int(process.name)] = resident
    tree = [root]
    for pid in tree:
        tree.extend(children[pid])
    return sum(pages.get(pid, 0) for pid in tree) * os.sysconf("SC_PAGE_SIZE")
