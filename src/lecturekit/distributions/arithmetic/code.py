"""JavaScript as a kind of number: evaluating a printed formula in it writes the formula's code.

The code calls five functions beyond `Math`, which `explorers/special.mjs` supplies.
"""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from lecturekit.distributions.arithmetic import (
    ELEMENTARY,
    ROUNDING,
    Arithmetic,
    entrywise,
    matrixwise,
)
from lecturekit.distributions.arithmetic.doubles import DOUBLES

_SPECIAL = {
    "erf": "erf",
    "gamma": "gammaFunction",
    "log_gamma": "logGamma",
    "weighted_log": "weightedLog",
    "weighted_log1p": "weightedLog1p",
}


def _infix(sign: str) -> tuple[Callable[..., "Code"], Callable[..., "Code"]]:
    template = f"({{}} {sign} {{}})"
    return lambda a, b: written(template, a, b), lambda b, a: written(template, a, b)


@dataclass(frozen=True)
class Code:
    """An expression. One that depends on the point carries `hoisted`, the names of its parts that
    do not: those are computed once for a member, and not again at each of a picture's points.
    """

    text: str
    hoisted: dict[str, str] | None = field(default=None, compare=False)

    __add__, __radd__ = _infix("+")
    __sub__, __rsub__ = _infix("-")
    __mul__, __rmul__ = _infix("*")
    __truediv__, __rtruediv__ = _infix("/")
    __pow__, __rpow__ = _infix("**")

    def __neg__(self) -> "Code":
        return written("(-{})", self)


def written(template: str, *operands: Any) -> Code:
    hoisted = next((o.hoisted for o in operands if _varies(o)), None)
    texts = [
        hoisted.setdefault(o.text, f"c{len(hoisted)}")
        if hoisted is not None and isinstance(o, Code) and not _varies(o)
        else text_of(o)
        for o in operands
    ]
    return Code(template.format(*texts), hoisted)


def _varies(operand: Any) -> bool:
    return isinstance(operand, Code) and operand.hoisted is not None


def text_of(value: Any) -> str:
    if isinstance(value, Code):
        return value.text
    number = float(value)
    if math.isnan(number):
        return "NaN"
    digits = "Infinity" if math.isinf(number) else repr(abs(number)).removesuffix(".0")
    return f"(-{digits})" if number < 0 else digits


def _spelt(template: str) -> Callable[..., Any]:
    return entrywise(lambda *operands: written(template, *operands))


def _called(name: str) -> Callable[..., Any]:
    return entrywise(lambda *given: written(f"{name}({', '.join(['{}'] * len(given))})", *given))


def _all(truths: list[Any]) -> Code:
    open_ones = [truth for truth in truths if truth is not True] or [Code("true")]
    return written(f"({' && '.join(['{}'] * len(open_ones))})", *open_ones)


def _minor(rows: list[list[Any]], row: int, column: int) -> list[list[Any]]:
    return [each[:column] + each[column + 1 :] for each in rows[:row] + rows[row + 1 :]]


def _cofactor(rows: list[list[Any]], row: int, column: int) -> Any:
    value = _determinant(_minor(rows, row, column))
    return -value if (row + column) % 2 else value


def _determinant(rows: list[list[Any]]) -> Any:
    """By cofactors, which suits the sizes that can be drawn."""
    if len(rows) <= 1:
        return rows[0][0] if rows else 1.0
    return reduce(operator.add, (cell * _cofactor(rows, 0, j) for j, cell in enumerate(rows[0])))


def _inverse(rows: list[list[Any]]) -> list[list[Any]]:
    span = range(len(rows))
    return [[_cofactor(rows, j, i) / _determinant(rows) for j in span] for i in span]


def _definite(rows: list[list[Any]]) -> Code:
    corners = ([row[:size] for row in rows[:size]] for size in range(1, len(rows) + 1))
    return _all([written("({} > 0)", _determinant(corner)) for corner in corners])


def _select(*cases: Any) -> Code:
    pairs = zip(cases[1::2], cases[::2], strict=True)
    in_order = [part for pair in pairs for part in pair]
    return written("(" + "{} ? {} : " * (len(cases) // 2) + "NaN)", *in_order)


JAVASCRIPT = Arithmetic(
    convert=entrywise(lambda value: value if isinstance(value, Code) else float(value)),
    constant=DOUBLES.constant,
    functions={
        **{name: _called(f"Math.{name}") for name in (*ELEMENTARY, "abs")},
        **{name: _called(spelling) for name, spelling in _SPECIAL.items()},
        **{sign: _spelt(f"({{}} {sign} {{}})") for sign in ("<", "<=", "!=")},
        "=": _spelt(f"(Math.abs({{}} - {{}}) <= {ROUNDING})"),
        "real": _called("Number.isFinite"),
        "integer": _called("Number.isInteger"),
        "log_det": matrixwise(lambda rows: [[written("Math.log({})", _determinant(rows))]]),
        "definite": matrixwise(lambda rows: [[_definite(rows)]]),
        "all": matrixwise(lambda rows: [[_all([truth for row in rows for truth in row])]]),
        "select": entrywise(_select),
    },
    inverse=matrixwise(_inverse),
)
