"""Lends a project a block of loopback ports that no other job, of this run or another, is using."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager

from .places import VALUES

# Below the ports that systems hand out by themselves.
_BLOCKS = range(24000, 32000, VALUES)


@contextmanager
def port_block() -> Iterator[int]:
    """Gives the first port, which no program uses. Holding it is the lock on the block."""
    for first in _BLOCKS:
        if lock := _listen(first):
            with lock:
                if all(_is_free(port) for port in range(first + 1, first + VALUES)):
                    yield first
                    return
    raise OSError(f"no {VALUES} free ports in a row from {_BLOCKS.start} to {_BLOCKS.stop}")


def _listen(port: int) -> socket.socket | None:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError:
        return None


def _is_free(port: int) -> bool:
    if probe := _listen(port):
        probe.close()
    return probe is not None
