"""The value of a formula at given numbers, by the same evaluator that checks it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from flint import ctx, fmpq

from lecturekit.checker.meaning.expander import Expander
from lecturekit.checker.meaning.shapes import NoMeaningError, ShapeError
from lecturekit.checker.numeric import matrices
from lecturekit.checker.numeric.compiler import Compiler, Point
from lecturekit.checker.numeric.outcomes import FULL, NoValueError, OverBudgetError, Run
from lecturekit.checker.numeric.scalars import ball
from lecturekit.checker.numeric.search import WORK
from lecturekit.notation import tree as t
from lecturekit.notation.printer import latex
from lecturekit.notation.scope import Definition, Scope, Variable
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import free_names

Rows = Sequence[Sequence[float]]


def value_at(node: Node, scope: Scope, values: Mapping[str, Rows]) -> list[list[float]]:
    """Each value is a matrix, and may also be given for a name that has a definition.

    Raises `ValueError` if a value is missing or breaks a condition, or the formula has none there.
    """
    scope, point = _with_values(scope, values)
    compiler = Compiler(Run(WORK))
    try:
        with ctx.workprec(FULL.bits):
            _require_conditions(scope, point, compiler)
            formula = Expander(scope).whole(node)
            if missing := sorted(free_names(formula) - point.keys()):
                raise ValueError(f"give a value for {', '.join(missing)}")
            found = compiler.compile(formula)(point)
            return [[float(ball(cell)) for cell in row] for row in matrices.rows_of(found)]
    except (NoMeaningError, ShapeError, NoValueError, OverBudgetError) as error:
        raise ValueError(f"{latex(node)} has no value there: {error}") from None


def _with_values(scope: Scope, values: Mapping[str, Rows]) -> tuple[Scope, Point]:
    """Sizes become numbers, and each name that has a value an array of that shape."""
    scope, point = scope.copy(), Point()
    for name, rows in values.items():
        lengths = len(rows), len(rows[0])
        cells = [fmpq(*float(cell).as_integer_ratio()) for row in rows for cell in row]
        point[name] = matrices.build(*lengths, cells)
        declared = scope.variables[name].shape if name in scope.variables else ()
        for size, length in zip(declared, lengths, strict=False):
            if isinstance(size, t.Symbol):
                scope.definitions[size.name] = Definition(t.number(length))
        shape = tuple(map(t.number, lengths[: 2 if lengths[1] > 1 else lengths[0] > 1]))
        scope.variables[name] = Variable(name, shape)
        scope.definitions.pop(name, None)
    return scope, point


def _require_conditions(scope: Scope, point: Point, compiler: Compiler) -> None:
    """Those that the values settle. Doubles can't be held to an exact equation."""
    for _, condition in scope.conditions:
        with suppress(NoMeaningError, ShapeError):
            test = Expander(scope).whole(condition)
            is_settled = condition.relation != "=" and free_names(test) <= point.keys()
            if is_settled and not compiler.compile(test)(point):
                raise ValueError(f"the result was checked only for {latex(condition)}")
