"""Gives a judgement the same room on the stack, whoever asks for it."""

import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# Ample for the deepest tree that the expander lets through.
FRAMES = 5_000


@contextmanager
def room_to_recurse() -> Iterator[None]:
    """Else a deep formula might be settled in a worker, and not under MkDocs' own calls."""
    depth, frame = 0, inspect.currentframe()
    while frame is not None:
        depth, frame = depth + 1, frame.f_back
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(depth + FRAMES)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
