"""The lines of a card, each with the claim that lets the checker judge it."""

from collections.abc import Iterator

from lecturekit.distributions.cards import Fact
from lecturekit.distributions.deriving import normalisation
from lecturekit.distributions.family import NONEXISTENT, Family, lines
from lecturekit.distributions.printed import Printed, Quantity, listed
from lecturekit.distributions.results import Piece, modes, moments
from lecturekit.notation.printer import latex
from lecturekit.notation.tree import Constant


def facts(family: Family, printed: Printed) -> Iterator[Fact]:
    conditions = tuple(printed.density.conditions.splitlines())
    total = normalisation(printed) if printed.is_univariate else _total(family, printed)
    yield Fact("Normalisation", f"{total} = 1", "", f"{total} = 1", conditions)
    for result in moments(family, printed):
        indices = [rf"{i.name} \in \{{1, \dots, {latex(size)}\}}" for i, size in result.indices]
        for piece in result.pieces:
            claim = f"{result.left} = {piece.latex}"
            exists = piece.value != Constant("nonexistent")
            shown = claim if exists else rf"{result.left} \ {NONEXISTENT}"
            given = (*conditions, *indices, *piece.where, printed.law)
            yield Fact(result.kind.title(), shown, _where(piece), claim, given)
    for pieces in zip(*(result.pieces for result in modes(family, printed)), strict=True):
        value = ", ".join(piece.latex for piece in pieces)
        value = rf"\left({value}\right)" if len(pieces) > 1 else value
        shown = rf"\operatorname{{mode}}[{listed(printed.variables)}] = {value}"
        given = (*conditions, *lines(family.support), *pieces[0].where)
        yield Fact("Mode", shown, _where(pieces[0]), _level_at(printed, pieces[0]), given)


def _where(piece: Piece) -> str:
    return r", \quad ".join(piece.where)


def _total(family: Family, printed: Printed) -> str:
    total = printed.density.call
    for variable in printed.variables:
        if variable.declared.integer:
            (count,) = (bound.right for bound in printed.support if bound.relation == "=")
            total = rf"\sum_{{|{variable.latex}| = {latex(count)}}} {total}"
        else:
            total = rf"\int_{{{_region(family, variable)}}} {total} \, d{variable.latex}"
    return total


def _region(family: Family, variable: Quantity) -> str:
    opening = rf"{variable.latex} \in "
    return next(s.removeprefix(opening) for s in lines(family.support) if s.startswith(opening))


def _level_at(printed: Printed, mode: Piece) -> str:
    """That the density is level at the mode, or nothing where the variable can't move freely."""
    variable, *others = printed.variables
    edges = [side for b in printed.support if b.relation[0] == "<" for side in (b.left, b.right)]
    if others or variable.declared.integer or variable.declared.structure or mode.value in edges:
        return ""
    slope = rf"\frac{{\partial}}{{\partial {variable.latex}}} {printed.density.call}"
    zero = r"\mathbf{0}" if variable.declared.shape else "0"
    return rf"\left. {slope} \right|_{{{variable.latex} = {mode.latex}}} = {zero}"
