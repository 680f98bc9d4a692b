"""The sliders that a family's conditions suggest, and how they make up its parameters."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from lecturekit.authoring.explorers import Slider
from lecturekit.distributions.arithmetic import Array
from lecturekit.distributions.arithmetic.doubles import DOUBLES
from lecturekit.distributions.evaluation import Point
from lecturekit.distributions.javascript import sizes
from lecturekit.distributions.printed import Printed, Quantity
from lecturekit.distributions.requirements import requirements_of
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import free_names

_BOLD = re.compile(r"\\(?:mathbf|boldsymbol|bm)\{([^{}]*)\}")


@dataclass(frozen=True)
class Parameter:
    """`assemble` turns the sliders' values into the parameter's rows."""

    quantity: Quantity
    sliders: list[Slider]
    assemble: Callable[[Sequence[Any]], list[list[Any]]]


def suggested(printed: Printed, size: int) -> list[Parameter]:
    known = {node: value.astype(float) for node, value in sizes(printed, size).items()}
    parameters = []
    for quantity in printed.parameters:
        if quantity.declared.structure == "definite":
            parameter = _definite(quantity)
        elif quantity.declared.structure == "simplex":
            weights = [Slider(f"w_{k}", "weight", 0.1, 10, k) for k in range(1, size + 1)]
            parameter = Parameter(quantity, weights, lambda w: [[v / sum(w)] for v in w])
        elif quantity.axes < 2:
            ends = _range(quantity, printed, known)
            sliders = [Slider(symbol, "", *ends) for symbol in entries(quantity, size)]
            parameter = Parameter(quantity, sliders, lambda values: [[v] for v in values])
        else:
            raise ValueError(f"a matrix with sliders must be positive definite: {quantity.latex}")
        parameters.append(parameter)
        known[quantity.node] = np.array(parameter.assemble([s.start for s in parameter.sliders]))
    return parameters


def entries(quantity: Quantity, size: int) -> list[str]:
    r"""The LaTeX of each entry, such as `\Lambda_{12}`, or `\mu_{0,1}` for `\boldsymbol{\mu}_0`."""
    if not quantity.axes:
        return [quantity.latex]
    letter, _, subscript = _BOLD.sub(r"\1", quantity.latex).partition("_")
    before = f"{subscript.strip('{}')}," if subscript else ""
    places = ("".join(str(i + 1) for i in place) for place in np.ndindex((size,) * quantity.axes))
    return [f"{letter}_{{{before}{place}}}" for place in places]


def _definite(quantity: Quantity) -> Parameter:
    """The diagonal and a correlation: no setting of these leaves the positive definite matrices."""
    first, *_, last = entries(quantity, 2)

    def assemble(values: Sequence[Any]) -> list[list[Any]]:
        a, d, rho = values
        between = rho * (a * d) ** 0.5
        return [[a, between], [between, d]]

    diagonal = [Slider(symbol, "", 0.1, 10, 1) for symbol in (first, last)]
    return Parameter(quantity, [*diagonal, Slider(r"\rho", "", -0.95, 0.95, 0.5)], assemble)


def _range(
    quantity: Quantity, printed: Printed, known: dict[Node, Array]
) -> tuple[float, float, float]:
    """The two ends and the start. A bound by an earlier parameter is taken at that one's start."""
    settled = frozenset[str]().union(*map(free_names, known))
    low, high, is_open = -np.inf, np.inf, False
    for bound in requirements_of(quantity.declared.name, printed.scope):
        other = bound.left if bound.right == quantity.node else bound.right
        if (
            bound.relation in ("<", "<=")
            and quantity.node in (bound.left, bound.right)
            and free_names(other) <= settled
        ):
            limit = Point(known, DOUBLES).value(other).item()
            low, high = (max(low, limit), high) if other is bound.left else (low, min(high, limit))
            is_open |= bound.relation == "<"
    if quantity.declared.integer:
        low = (low + is_open) if np.isfinite(low) else min(high, 25) - 50
        high = min(high - is_open, low + 50)
        return low, high, min(low + 10, high)
    if np.isfinite(high - low):
        inset = (high - low) / 100 * is_open
        return low + inset, high - inset, low + 0.3 * (high - low)
    if np.isfinite(low):
        return low + 0.2, low + 20, low + 3
    return (high - 20, high - 0.2, high - 3) if np.isfinite(high) else (-5, 5, 0)
