"""Runs a command, and measures its wall time or its memory."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

_SECONDS_BETWEEN_SAMPLES = 0.2


@dataclass(frozen=True)
class Cost:
    """Memory is the largest sum over the command and its workers, sampled as they run."""

    seconds: float
    megabytes: float


def timed(programs: Path, command: Sequence[str], folder: Path) -> Cost:
    path = os.pathsep.join([str(programs), os.environ["PATH"]])
    with tempfile.TemporaryFile("w+") as log:
        start, peak = time.perf_counter(), 0
        process = subprocess.Popen(
            command, cwd=folder, env={**os.environ, "PATH": path}, stdout=log, stderr=log
        )
        with ThreadPoolExecutor(1) as waiter:
            ending = waiter.submit(lambda: (process.wait(), time.perf_counter()))
            while wait([ending], _SECONDS_BETWEEN_SAMPLES).not_done:
                peak = max(peak, _memory(process.pid))
        status, end = ending.result()
        if status:
            log.seek(0)
            sys.exit(f"{log.read()}\n{' '.join(command)} exited with {status}")
    return Cost(end - start, peak / 1e6)


def typical(costs: Iterable[Cost]) -> Cost:
    """The median time and the largest memory."""
    seconds, megabytes = zip(*((cost.seconds, cost.megabytes) for cost in costs), strict=True)
    return Cost(statistics.median(seconds), max(megabytes))


def _memory(pid: int) -> int:
    with suppress(psutil.NoSuchProcess):
        owner = psutil.Process(pid)
        return sum(each.memory_info().rss for each in (owner, *owner.children(recursive=True)))
    return 0
