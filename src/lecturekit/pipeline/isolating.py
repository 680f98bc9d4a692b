"""Gives each job the same start, whatever the jobs before it in its worker have set."""

import contextlib
import decimal
import os
import random
import sys
import warnings
import zlib
from collections.abc import Callable, Iterator
from typing import Any


def _reset_sympy(sympy: Any) -> None:
    sympy.printing.printer.Printer._global_settings.clear()  # what `init_printing` sets


# A library that a job loads had no settings before it, so these go back to their defaults.
_RESETS: dict[str, Callable[[Any], object]] = {
    "mpmath": lambda mpmath: mpmath.mp.default(),
    "sympy": _reset_sympy,
    "pandas": lambda pandas: pandas.reset_option("^display"),
}


@contextlib.contextmanager
def isolated(name: str) -> Iterator[None]:
    """The shared generators are seeded by `name`, and the shared settings are put back."""
    import numpy as np

    seed = zlib.crc32(os.fsencode(name))
    random.seed(seed)
    np.random.seed(seed)
    with contextlib.ExitStack() as undo:
        undo.callback(_reset_libraries)
        undo.callback(_restore_variables, dict(os.environ))
        undo.callback(setattr, sys, "path", list(sys.path))
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        undo.callback(np.seterr, **np.geterr())
        undo.enter_context(np.printoptions())
        undo.enter_context(decimal.localcontext())
        undo.enter_context(warnings.catch_warnings())
        yield


def _restore_variables(before: dict[str, str]) -> None:
    if os.environ != before:
        os.environ.clear()
        os.environ.update(before)


def _reset_libraries() -> None:
    with warnings.catch_warnings(action="ignore"):
        for name in _RESETS.keys() & sys.modules.keys():
            _RESETS[name](sys.modules[name])
