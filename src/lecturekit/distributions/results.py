"""A family's moments and mode, range by range: derived from its density, or stated with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from lecturekit.distributions.arithmetic import Array
from lecturekit.distributions.evaluation import Point
from lecturekit.distributions.family import Family, Lines, Ranges, by_range, lines
from lecturekit.distributions.printed import Printed, Quantity
from lecturekit.distributions.requirements import added_requirements
from lecturekit.notation.reading import read, read_side, scope_of
from lecturekit.notation.tree import ONE, Compare, Entry, Moment, Node, Symbol
from lecturekit.notation.walking import substitute


@dataclass(frozen=True)
class Piece:
    """`latex` and `where` are what is printed, and `value` and `requirements` are read from it."""

    latex: str
    where: tuple[str, ...]
    value: Node
    requirements: tuple[Compare, ...]


@dataclass(frozen=True)
class Result:
    """`kind` is `mode` or that of a moment. One about entries has `indices`, each with its size."""

    kind: str
    variable: Quantity
    pieces: tuple[Piece, ...]
    left: str = ""
    indices: tuple[tuple[Symbol, Node], ...] = ()

    def at(self, point: Point) -> Array:
        if not self.indices:
            return selected(self.pieces, point)
        grid = point
        for index, size in reversed(self.indices):
            grid = grid.over(index, ONE, size)
        rows = int(point.value(self.indices[0][1]).item())
        return selected(self.pieces, grid).reshape(rows, -1)


@np.errstate(all="ignore")  # a range that does not apply may divide by zero
def selected(pieces: Sequence[Piece], point: Point) -> Array:
    """The value of the first piece whose range holds."""
    cases = [x for p in pieces for x in (point.value(p.value), point.holds(p.requirements))]
    batch = np.broadcast_shapes(*(value.shape[:-2] for value in point.values.values()))
    chosen = point.arithmetic.functions["select"](*cases)
    return np.broadcast_to(chosen, batch + chosen.shape[-2:]).copy()


@cache
def moments(family: Family, printed: Printed) -> tuple[Result, ...]:
    stated = family.moments
    if not stated:
        # Only a derivation needs the checker, which is slow to load.
        from lecturekit.distributions.deriving import derive_moments

        stated = derive_moments(printed)
    return tuple(_moment(printed, left, ranges) for left, ranges in stated.items())


def _moment(printed: Printed, left: str, ranges: Ranges) -> Result:
    pieces = tuple(_piece(printed, lines(v)[0], where) for where, v in by_range(ranges).items())
    variables = {variable.node: variable for variable in printed.variables}
    match read(left, f"{printed.density.conditions}\n{printed.law}", printed.catalogue):
        case Moment(kind, (whole,)) if whole in variables:
            return Result(kind, variables[whole], pieces, left)
        case Moment(kind, (Entry(whole, indices),)) if whole in variables:
            sizes = zip(indices, variables[whole].declared.shape, strict=True)
            named = tuple((index, size) for index, size in sizes if isinstance(index, Symbol))
            return Result(kind, variables[whole], pieces, left, named)
    raise ValueError(f"{left} is not a moment of a variable of the family, or of its entries")


@cache
def modes(family: Family, printed: Printed) -> tuple[Result, ...]:
    """One for each variable, or none."""
    ranges = by_range(family.mode).items()
    return tuple(
        Result("mode", variable, tuple(_piece(printed, lines(v)[i], where) for where, v in ranges))
        for i, variable in enumerate(printed.variables if ranges else ())
    )


def _piece(printed: Printed, latex: str, where: Lines) -> Piece:
    scope = scope_of("\n".join([printed.density.conditions, *lines(where)]), printed.catalogue)
    defined = {name: definition.body for name, definition in scope.definitions.items()}
    value = substitute(read_side(latex, scope).tree, defined)
    return Piece(latex, lines(where), value, added_requirements(printed.scope, scope))
