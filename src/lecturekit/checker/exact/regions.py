"""Translates integrals and sums over arrays, and gradients."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from lecturekit.checker.exact import (
    array_kernels,
    simplex_kernels,
)
from lecturekit.checker.exact.arrays import as_blocks, collapsed, declare, sum_of_entries
from lecturekit.checker.exact.blocks import Blocks
from lecturekit.checker.exact.domain import NOT_NEGATIVE, Atom
from lecturekit.checker.exact.integrals import add_up
from lecturekit.checker.exact.probes import acting_on, coefficient_of, entrywise
from lecturekit.checker.exact.ratio import NotProvedError
from lecturekit.checker.exact.values import Value
from lecturekit.checker.meaning.core import Directional, Gradient
from lecturekit.notation import tree as t
from lecturekit.notation.scope import ENTRY, Variable
from lecturekit.notation.walking import free_names, fresh_symbol

if TYPE_CHECKING:
    from lecturekit.checker.exact.translator import Bindings, Translated, Translator


_LEAST_ENTRY = {"simplex": "<", "counts": "<="}  # how zero compares with each entry
_KERNELS: dict[str, Callable[..., Value]] = {
    "space": array_kernels.space,
    "definite": array_kernels.definite,
    "simplex": simplex_kernels.simplex,
    "counts": simplex_kernels.counts,
}


def over(translator: "Translator", node: t.Over, bindings: "Bindings") -> "Translated":
    words, domain = translator.words, translator.domain
    size = translator.scalar(node.size or t.ONE, bindings)
    totals = [translator.scalar(node.total, bindings)] if node.total is not None else []
    kind = node.region, node.size, size.key, *(total.key for total in totals)
    with domain.borrow(kind, lambda: _array_dummy(translator, node, totals, bindings)) as (
        x,
        marker,
    ):

        def integrate(body: Value) -> Value:
            kernel, terms = _KERNELS[node.region], body.unwrapped().each_term()
            return add_up(
                [partial(kernel, words, s, x.only, marker, *totals) for s in terms], domain
            )

        body = translator.translate(node.body, bindings | {node.variable.name: x})
        return entrywise(body, integrate, indexed=node.region in _LEAST_ENTRY)


def _array_dummy(
    translator: "Translator", node: t.Over, totals: list[Value], bindings: "Bindings"
) -> tuple[Blocks, Atom]:
    size, marker = node.size or t.ONE, translator.domain.new_atom("dummy")
    least = _LEAST_ENTRY.get(node.region)
    variable = Variable(
        node.variable.name,
        (size, size) if node.region == "definite" else (size,),
        integer=node.region == "counts",
        structure=node.region if node.region in ("simplex", "definite") else "",
        entries=(t.Compare(least, t.ZERO, t.Symbol(ENTRY)),) if least else (),
    )
    x = as_blocks(translator, declare(translator, variable, bindings, marker))
    if x.only.is_scalar:
        raise NotProvedError("no kernel has this form")
    for number in totals:
        if not (number.is_integer and number.holds(NOT_NEGATIVE)):
            raise NotProvedError("the total of the counts may not be a natural number")
        translator.equate(sum_of_entries(translator, x) - number)
        translator.domain.indices.add(marker.index)
    return x, marker


def gradient(translator: "Translator", node: Gradient, bindings: "Bindings") -> "Translated":
    """Reads G off the derivative in a new direction V, which is tr(GᵀV), or G V for a Hessian."""
    domain = translator.domain
    heading, marker = fresh_symbol("direction", free_names(node)), domain.new_atom("dummy")
    shape = (node.rows,) if node.second else (node.rows, node.columns)
    direction = as_blocks(
        translator, declare(translator, Variable(heading.name, shape), bindings, marker)
    )
    slope = translator.translate(
        Directional(node.body, node.wrt, heading), bindings | {heading.name: collapsed(direction)}
    )
    if isinstance(slope, Value):
        return collapsed(direction.map(lambda cell: coefficient_of(slope, cell, marker)))
    return Blocks(
        [[acting_on(cell, part, marker) for (part,) in direction.cells] for (cell,) in slope.cells]
    )
