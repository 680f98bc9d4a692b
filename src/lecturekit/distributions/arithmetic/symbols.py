"""SymPy's expressions as a kind of number, for parameters that are symbols or exact."""

import sympy

from lecturekit.distributions.arithmetic import (
    ELEMENTARY,
    ROUNDING,
    Arithmetic,
    entrywise,
    matrixwise,
)

_CONSTANTS = {"e": sympy.E, "pi": sympy.pi, "infinity": sympy.oo, "nonexistent": sympy.nan}


def _equal(left: sympy.Expr, right: sympy.Expr) -> sympy.Basic:
    difference = sympy.expand(left - right)
    return abs(difference) <= ROUNDING if difference.is_number else sympy.Eq(left, right)


def _may_be_definite(matrix: sympy.Matrix) -> bool:
    return (matrix - matrix.T).is_zero_matrix is not False and (
        matrix.is_positive_definite is not False
    )


# A requirement counts as met unless SymPy can show that it is not.
SYMBOLS = Arithmetic(
    # Strict conversion takes numbers and expressions, and never parses text.
    convert=entrywise(lambda value: sympy.sympify(value, strict=True)),
    constant=_CONSTANTS.__getitem__,
    functions={
        **{name: entrywise(getattr(sympy, name)) for name in (*ELEMENTARY, "erf", "gamma")},
        "abs": entrywise(sympy.Abs),
        "<": entrywise(sympy.Lt),
        "<=": entrywise(sympy.Le),
        "!=": entrywise(sympy.Ne),
        "=": entrywise(_equal),
        "real": entrywise(lambda value: value is not sympy.nan and value.is_real is not False),
        "integer": entrywise(lambda value: _equal(value, sympy.floor(value))),
        "definite": matrixwise(lambda rows: [[_may_be_definite(sympy.Matrix(rows))]]),
        "all": matrixwise(lambda rows: [[sympy.And(*sympy.flatten(rows))]]),
        "select": entrywise(
            lambda *cases: sympy.Piecewise(*zip(cases[::2], cases[1::2], strict=True))
        ),
    },
    inverse=matrixwise(lambda rows: sympy.Matrix(rows).inv().tolist()),
)
