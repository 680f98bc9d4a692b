"""A computed number or expression, for a sentence or a formula to quote."""

import math
import numbers
from dataclasses import dataclass
from typing import Any, TypeVar

from lecturekit.authoring.declaring import Declaration, declare, named

T = TypeVar("T")


@dataclass(frozen=True)
class Value(Declaration):
    """`unrounded` is what a typed answer is held against."""

    latex: str
    unrounded: str
    digits: int | None


def value(name: str, quantity: T, *, digits: int | None = None) -> T:
    """Declare a number, a matrix or a SymPy expression, and hand it back.

    A float is rounded to `digits` significant digits, four unless told. What is exact stays
    exact, unless `digits` is given.
    """
    declare(Value(named(name), as_latex(quantity, digits), as_latex(quantity, 15), digits))
    return quantity


def as_latex(quantity: Any, digits: int | None = None) -> str:
    r"""Print a quantity as `value` does.

    >>> print(as_latex(200_000), as_latex(2 / 3), as_latex(0.00001234, digits=2))
    200\,000 0.6667 1.2 \times 10^{-5}
    """
    import numpy as np

    if isinstance(quantity, np.ndarray | list | tuple):
        rows = [np.atleast_1d(row) for row in np.atleast_1d(quantity)]
        body = r" \\ ".join(" & ".join(as_latex(entry, digits) for entry in row) for row in rows)
        return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"
    if isinstance(quantity, numbers.Integral) and digits is None:
        return grouped(int(quantity))
    is_exact = isinstance(quantity, numbers.Rational) and digits is None
    is_number = isinstance(quantity, numbers.Real) or (digits and getattr(quantity, "is_number", 0))
    if is_number and not is_exact:
        return _rounded(float(quantity), digits or 4)

    import sympy

    if is_exact:
        return str(sympy.latex(sympy.Rational(quantity.numerator, quantity.denominator)))
    if isinstance(quantity, sympy.Basic | sympy.MatrixBase):
        return str(sympy.latex(quantity.evalf(digits) if digits else quantity))
    raise TypeError(f"a value is a number, an array or a SymPy expression, not {quantity!r}")


def grouped(number: int) -> str:
    return f"{number:,}".replace(",", r"\,") if abs(number) >= 10_000 else str(number)


def _rounded(number: float, digits: int) -> str:
    if math.isnan(number):
        raise ValueError("the value is not a number (nan)")
    if math.isinf(number):
        return r"\infty" if number > 0 else r"-\infty"
    mantissa, _, power = f"{number:.{digits}g}".partition("e")
    if power and 0 < int(power) < 7:
        return grouped(int(float(f"{mantissa}e{power}")))
    return rf"{mantissa} \times 10^{{{int(power)}}}" if power else mantissa
