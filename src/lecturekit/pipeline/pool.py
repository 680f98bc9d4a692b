"""Worker processes whose jobs can be timed out."""

import multiprocessing
import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pebble import ProcessPool

# Each worker holds SymPy, SciPy and matplotlib, about 170 MB.
MOST_WORKERS = 4


def default_workers() -> int:
    return min(os.cpu_count() or 1, MOST_WORKERS)


def start_pool(workers: int) -> "ProcessPool":
    from pebble import ProcessPool

    # A fork would copy V8's threads and locks once KaTeX has run.
    return ProcessPool(workers, context=multiprocessing.get_context("spawn"))
