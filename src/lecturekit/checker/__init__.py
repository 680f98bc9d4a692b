"""Judges a claim: proves it, checks it at points, refutes it, or says why it can do none."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lecturekit.checker.contradictions import contradiction
    from lecturekit.checker.deriving import Derived, NotDerivableError, derive
    from lecturekit.checker.explaining import explain
    from lecturekit.checker.judging import judge

__all__ = ["Derived", "NotDerivableError", "contradiction", "derive", "explain", "judge"]

_MODULES = {
    "Derived": "deriving",
    "NotDerivableError": "deriving",
    "contradiction": "contradictions",
    "derive": "deriving",
    "explain": "explaining",
    "judge": "judging",
}


def __getattr__(name: str) -> object:
    """Loads the engines on first use: a build whose verdicts are all cached never needs them."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
