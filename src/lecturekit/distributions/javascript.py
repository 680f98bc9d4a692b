"""A family as a JavaScript function, written from its printed density, support and moments."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

import numpy as np

from lecturekit.distributions.arithmetic import Array
from lecturekit.distributions.arithmetic.code import JAVASCRIPT, Code, text_of, written
from lecturekit.distributions.base import Distribution
from lecturekit.distributions.deriving import support_limits
from lecturekit.distributions.evaluation import Point
from lecturekit.distributions.printed import Printed, Quantity, read_density
from lecturekit.distributions.requirements import requirements_of, with_edge
from lecturekit.distributions.results import Result, moments
from lecturekit.notation.tree import Node, Symbol
from lecturekit.notation.walking import free_names


def family_script(kind: type[Distribution], size: int) -> str:
    """A function from the parameters to a member, whose arrays all have sides of length `size`.

    Parameters, points and moments are flat lists: quantity after quantity, and row after row.
    """
    printed = read_density(kind.density)
    member = Point(sizes(printed, size) | _entries(printed.parameters, size, "p", None), JAVASCRIPT)
    hoisted: dict[str, str] = {}
    point = member.with_values(_entries(printed.variables, size, "x", hoisted))
    inside = point.holds(map(with_edge, printed.support)).item()
    total = sum(point.value(term).item() for term in printed.log_terms)
    logarithm = written("{} ? {} : NaN", inside, total)
    results = moments(kind.family, printed)
    fields = {
        "isValid": text_of(member.holds(_conditions(printed)).item()),
        "mean": array_literal(_moments(printed, results, member, size, "mean")),
        "variance": array_literal(_moments(printed, results, member, size, "variance")),
        "covariance": array_literal(r.at(member) for r in results if r.kind == "covariance"),
        "logDensity": f"(x) => {{ const sum = {logarithm.text}; "
        "return Number.isNaN(sum) ? -Infinity : sum; }",
    }
    if printed.is_univariate:
        fields["support"] = array_literal(map(member.value, support_limits(printed)))
        fields["isDiscrete"] = str(printed.variables[0].declared.integer).lower()
    constants = "".join(f"const {name} = {text}; " for text, name in hoisted.items())
    body = ", ".join(f"{name}: {text}" for name, text in fields.items())
    return f"(p) => {{ {constants}return {{ {body} }}; }}"


def array_literal(arrays: Iterable[Any]) -> str:
    cells = (cell for array in arrays for cell in np.asarray(array, dtype=object).flat)
    return f"[{', '.join(map(text_of, cells))}]"


def sizes(printed: Printed, size: int) -> dict[Node, Array]:
    quantities = (*printed.variables, *printed.parameters)
    names = (name for q in quantities for side in q.declared.shape for name in free_names(side))
    return {Symbol(name): JAVASCRIPT.convert([[size]]) for name in names}


def _shape(quantity: Quantity, size: int) -> tuple[int, int]:
    return (size if quantity.axes else 1, size if quantity.axes == 2 else 1)


def _entries(
    quantities: Sequence[Quantity], size: int, name: str, hoisted: dict[str, str] | None
) -> dict[Node, Array]:
    cells = (Code(f"{name}[{position}]", hoisted) for position in count())
    shapes = {quantity.node: _shape(quantity, size) for quantity in quantities}
    return {
        node: np.array([[next(cells) for _ in range(columns)] for _ in range(rows)], dtype=object)
        for node, (rows, columns) in shapes.items()
    }


def _conditions(printed: Printed) -> list[Any]:
    names = (quantity.declared.name for quantity in printed.parameters)
    return [each for name in names for each in requirements_of(name, printed.scope)]


def _moments(
    printed: Printed, results: Sequence[Result], member: Point, size: int, kind: str
) -> Iterable[Array]:
    """Of each entry of each variable. A moment that the family does not state is NaN."""
    stated = {(result.kind, result.variable): result for result in results}
    for variable in printed.variables:
        if result := stated.get((kind, variable)):
            yield result.at(member)
        elif kind == "variance" and (result := stated.get(("covariance", variable))):
            yield np.diagonal(result.at(member))
        else:
            yield np.full(_shape(variable, size), np.nan)
