"""A distribution as mathematics, for a notebook."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import sympy

from lecturekit.distributions.printed import Printed, listed

# A longer vector or a wider matrix is shown by its symbol.
MOST_ROWS = 8


def law_latex(printed: Printed, values: Iterable[Any]) -> str:
    shown = [
        _latex(value)
        if max(np.shape(value), default=0) <= MOST_ROWS and np.ndim(value) <= 2
        else parameter.latex
        for parameter, value in zip(printed.parameters, values, strict=True)
    ]
    return rf"{printed.name}\left({listed(printed.variables)} \mid {', '.join(shown)}\right)"


def _latex(value: Any) -> str:
    if np.ndim(value):
        rows = np.asarray(value).reshape(np.shape(value)[0], -1)
        cells = r" \\ ".join(" & ".join(map(_latex, row)) for row in rows)
        return rf"\begin{{bmatrix}} {cells} \end{{bmatrix}}"
    if isinstance(value, float):
        digits, _, exponent = f"{value:g}".partition("e")
        return rf"{digits} \times 10^{{{int(exponent)}}}" if exponent else digits
    return str(sympy.latex(value))
