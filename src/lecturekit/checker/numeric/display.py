"""Values as a person would type them into a calculator."""

import re

from flint import ctx, fmpq

from lecturekit.checker.infinities import Infinity
from lecturekit.checker.numeric import matrices
from lecturekit.checker.numeric.comparison import Comparison, Seen
from lecturekit.checker.numeric.outcomes import NoValueError
from lecturekit.checker.numeric.scalars import Scalar, ball
from lecturekit.checker.verdicts import Counterexample

_DIGITS = 7
_TRAILING_ZEROS = re.compile(r"\.0+(?=e|$)")


def _number(value: Scalar, digits: int, exactly: bool) -> str:
    if isinstance(value, fmpq):
        places = next((n for n in range(7) if 10**n % value.q == 0), None)
        if places == 0 and value.height_bits() < 4 * max(digits, 15):
            return str(value)
        if places is not None and value.height_bits() < 40:
            return f"{float(value):.{places}f}"
        if exactly or value.height_bits() < 14:
            return str(value)
    rounded = ball(value)
    if rounded.contains(0):
        return "0"
    return _TRAILING_ZEROS.sub("", rounded.mid().str(digits, radius=False))


def shown(seen: Seen, digits: int = _DIGITS, exactly: bool = False) -> str:
    if isinstance(seen, NoValueError | Infinity):
        return str(seen)
    rows = [[_number(cell, digits, exactly) for cell in row] for row in matrices.rows_of(seen)]
    if len(rows[0]) == 1:
        return rows[0][0] if len(rows) == 1 else "(" + ", ".join(row[0] for row in rows) + ")"
    return "[" + ", ".join("[" + ", ".join(row) + "]" for row in rows) + "]"


def values_of(comparison: Comparison) -> dict[str, str]:
    return {name: shown(value, exactly=True) for name, value in comparison.point.items()}


def counterexample(comparison: Comparison) -> Counterexample:
    """Prints as many digits as it takes to see the difference."""
    digits = _DIGITS
    with ctx.workprec(4096):
        while shown(comparison.left, digits) == shown(comparison.right, digits) and digits < 1000:
            digits *= 2
        return Counterexample(
            values_of(comparison), shown(comparison.left, digits), shown(comparison.right, digits)
        )
