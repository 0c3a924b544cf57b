"""Runs a command and measures its wall-clock time and peak memory."""

import contextlib
import subprocess
import threading
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

SAMPLE_SECONDS = 0.2
# A sample makes the kernel walk every page table, so large trees are sampled less often.
SAMPLER_SHARE_OF_A_CORE = 0.02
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
        pause = SAMPLE_SECONDS
        while not finished.wait(pause):
            before = time.thread_time()
            # The kernel's own record of the peak also catches one between two samples.
            result.own_peak = max(result.own_peak, _size(pid, "status", "VmHWM"))
            # PSS divides each page among the processes that share it, so the sum counts it once.
            result.tree_peak = max(result.tree_peak, sum(_size(member, "smaps_rollup", "Pss") for member in _tree(pid)))
            pause = max(SAMPLE_SECONDS, (time.thread_time() - before) / SAMPLER_SHARE_OF_A_CORE)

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


def _size(pid: int, file: str, name: str) -> int:
    """A figure from one of a process's files, or 0 once it has ended."""
    with contextlib.suppress(OSError):
        for line in (PROC / str(pid) / file).read_text(errors="replace").splitlines():
            if line.startswith(f"{name}:"):
                return int(line.split()[1]) * 1024
    return 0


def _tree(root: int) -> list[int]:
    """A process and its descendants, with the orphans that are still in a group that one of them leads."""
    followers: dict[int, list[int]] = defaultdict(list)
    for process in PROC.glob("[0-9]*"):
        with contextlib.suppress(OSError):  # It may have ended since the listing.
            # The command name comes in brackets and may hold anything, so count fields from its end.
            _state, parent, group, *_ = (process / "stat").read_bytes().rpartition(b")")[2].split()
            for leader in (parent, group):
                followers[int(leader)].append(int(process.name))
    tree = [root]
    for pid in tree:
        tree.extend(follower for follower in followers[pid] if follower not in tree)
    return tree
