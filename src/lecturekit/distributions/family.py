"""The one definition of a family, from which all else about it is made."""

import ast
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

# One piece of LaTeX, or several.
Lines = str | tuple[str, ...]
# One formula, or several, each under the declarations of the range where it holds.
Ranges = str | Mapping[Lines, Lines]
NONEXISTENT = r"\text{does not exist}"


@dataclass(frozen=True, eq=False)
class Family:
    r"""A family as it is printed, and the library calls that match it.

    `call`, `formula`, `conditions` and `support` are those of a `Density`. `scipy` is a lambda of
    the SciPy package and the parameters, in the order of `call`, and gives the parameters their
    Python names. `numpy` is a lambda of a random generator and the same, and makes one draw.
    `moments` maps a left side such as `\mathbb{E}[\mathbf{x}]` to its value. A family of one
    variable leaves it out, since its moments are derived. A joint `mode` has a formula for each
    variable.
    """

    title: str
    call: str
    formula: str
    conditions: Lines
    support: Lines
    scipy: Callable[..., Any]
    numpy: Callable[..., Any] | None = None
    mode: Ranges = field(default_factory=dict)
    moments: Mapping[str, Ranges] = field(default_factory=dict)

    @property
    def parameters(self) -> tuple[str, ...]:
        return tuple(inspect.getfullargspec(self.scipy).args[1:])


def lines(declarations: Lines) -> tuple[str, ...]:
    return (declarations,) if isinstance(declarations, str) else declarations


def by_range(ranges: Ranges) -> Mapping[Lines, Lines]:
    return {(): ranges} if isinstance(ranges, str) else ranges


def body_text(function: Callable[..., Any]) -> str:
    """The body of a lambda that is an argument on lines of its own: what is shown is what runs."""
    arguments = ast.parse(f"call(\n{inspect.getsource(function)}\n)")
    found = next(node for node in ast.walk(arguments) if isinstance(node, ast.Lambda))
    return ast.unparse(found.body)
