"""How a family of distributions is handed to the reader and the checker."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Density:
    r"""A density as it is printed.

    `call` is the left side, such as `\mathrm{Gam}(\lambda \mid a, b)`, and `formula` the right.
    `conditions` declares the parameters and `support` the variables, a declaration to a line.
    Two densities may share a name if one is of a scalar and the other of a vector.
    `draw(parameters, count, seed)` returns an array of `count` draws, for parameters that are
    floats or nested lists in the order of `call`.
    """

    call: str
    formula: str
    conditions: str
    support: str
    draw: Callable[[list[Any], int, int], Any] | None = field(default=None, compare=False)


Catalogue = tuple[Density, ...]
