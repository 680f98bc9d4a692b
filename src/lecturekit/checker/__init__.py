"""Judges a claim: proves it, checks it at points, refutes it, or says why it can do none."""

from lecturekit.checker.contradictions import contradiction
from lecturekit.checker.deriving import Derived, NotDerivableError, derive
from lecturekit.checker.explaining import explain
from lecturekit.checker.judging import judge

__all__ = ["Derived", "NotDerivableError", "contradiction", "derive", "explain", "judge"]
