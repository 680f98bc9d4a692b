"""A family's moments and mode, range by range: derived from its density, or stated with it."""

from dataclasses import dataclass
from functools import cache

from lecturekit.distributions.family import Family, Lines, by_range, lines
from lecturekit.distributions.printed import Printed
from lecturekit.distributions.requirements import added_requirements
from lecturekit.notation.reading import read, read_side, scope_of
from lecturekit.notation.tree import Compare, Entry, Moment, Node
from lecturekit.notation.walking import free_names, substitute


@dataclass(frozen=True)
class Piece:
    """`latex` and `where` are what is printed, and `value` and `requirements` are read from it."""

    latex: str
    where: tuple[str, ...]
    value: Node
    requirements: tuple[Compare, ...]


@dataclass(frozen=True)
class Result:
    """`indices` declares those of a left side that is about an entry. A mode has no `moment`."""

    left: str
    pieces: tuple[Piece, ...]
    moment: Moment | None = None
    indices: tuple[str, ...] = ()


@cache
def moments(family: Family, printed: Printed) -> tuple[Result, ...]:
    stated = family.moments
    if not stated:
        # Only a derivation needs the checker, which is slow to load.
        from lecturekit.distributions.deriving import derive_moments

        stated = derive_moments(printed)
    results = []
    for left, ranges in stated.items():
        moment = read(left, f"{printed.density.conditions}\n{printed.law}", printed.catalogue)
        if not isinstance(moment, Moment):
            raise ValueError(f"{left} is not a mean, a variance or a covariance")
        pieces = (_piece(printed, lines(v)[0], where) for where, v in by_range(ranges).items())
        results.append(Result(left, tuple(pieces), moment, _indices(printed, moment)))
    return tuple(results)


@cache
def modes(family: Family, printed: Printed) -> tuple[Result, ...]:
    """One for each variable, or none."""
    ranges = by_range(family.mode).items()
    return tuple(
        Result(variable.latex, tuple(_piece(printed, lines(v)[i], where) for where, v in ranges))
        for i, variable in enumerate(printed.variables if ranges else ())
    )


def _piece(printed: Printed, latex: str, where: Lines) -> Piece:
    scope = scope_of("\n".join([printed.density.conditions, *lines(where)]), printed.catalogue)
    defined = {name: definition.body for name, definition in scope.definitions.items()}
    value = substitute(read_side(latex, scope).tree, defined)
    return Piece(latex, lines(where), value, added_requirements(printed.scope, scope))


def _indices(printed: Printed, moment: Moment) -> tuple[str, ...]:
    match moment.arguments:
        case (Entry(matrix, indices),):
            shape = next(v.declared.shape for v in printed.variables if v.node == matrix)
            return tuple(
                rf"{name} \in \{{1, \dots, {size_name}\}}"
                for index, size in zip(indices, shape, strict=True)
                for name in free_names(index)
                for size_name in free_names(size)
            )
    return ()
