"""What all declarations share: a name, and a place on the list of the module being loaded."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

from lecturekit.authoring.locating import Written, written

NAME = re.compile(r"[a-z][a-z0-9]*(?:-[a-z0-9]+)*")


@dataclass(frozen=True)
class Declaration:
    name: Written


D = TypeVar("D", bound=Declaration)
# Beside each declaration, the function that the pipeline runs as its job, if it has one.
Declared = list[tuple[Declaration, Callable[..., Any] | None]]

_collected: ContextVar[Declared] = ContextVar("collected")


def named(name: str) -> Written:
    if not (isinstance(name, str) and NAME.fullmatch(name)):
        raise ValueError(f"a name is lower-case words joined by hyphens, not {name!r}")
    return written(name)


def required(text: str, what: str) -> Written:
    located = written(text)
    if not text.strip():
        raise ValueError(f"{what} may not be empty")
    return located


def declare(declaration: D, job: Callable[..., Any] | None = None) -> D:
    """Outside a build, as in a notebook, nobody collects, and this only hands the object back."""
    _collected.get([]).append((declaration, job))
    return declaration


@contextmanager
def collecting() -> Iterator[Declared]:
    token = _collected.set([])
    try:
        yield _collected.get()
    finally:
        _collected.reset(token)
