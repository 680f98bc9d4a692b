"""Holds a printed step against what its move should have given, integrand by integrand.

Equal values are too weak a test: `... = 0` survives a lost factor, and an odd integral a wrong
Jacobian.
"""

import contextlib
from dataclasses import replace

from lecturekit.checker.differentiate import NotDifferentiableError, derivative
from lecturekit.checker.exact.proofs import are_equal, have_equal_integrands, with_translator
from lecturekit.checker.exact.ratio import NotProvedError
from lecturekit.checker.exact.translator import Translator
from lecturekit.checker.numeric import display
from lecturekit.checker.numeric.search import survey
from lecturekit.checker.setting import Equation, Setting
from lecturekit.checker.verdicts import Counterexample
from lecturekit.notation import tree as t
from lecturekit.notation.scope import Variable
from lecturekit.notation.tree import Node, Symbol
from lecturekit.notation.walking import contains, free_names, fresh_symbol, substitute, walk

_Layers = tuple[tuple[Node, Node], ...]  # the limits of nested integrals, outermost first


def match_exactly(expected: Node, printed: Node, setting: Setting, barred: frozenset[str]) -> bool:
    """By their integrands if both are integrals, and otherwise by their values."""

    def job(translator: Translator) -> bool:
        if _layered(expected, []) and _layered(printed, []):
            return have_equal_integrands(translator, expected, printed)
        return are_equal(translator, expected, printed)

    try:
        return with_translator(setting, job, barred)
    except NotProvedError:
        return False


def _layered(node: Node, dummies: list[Symbol]) -> dict[_Layers, Node]:
    """The integrands of a linear combination of integrals, by their limits."""
    if not contains(node, t.Integral):
        return {}
    found: dict[_Layers, list[Node]] = {}
    _collect(node, (), t.ONE, found, dummies)
    return {layers: t.plus(*terms) for layers, terms in found.items()} if any(found) else {}


def _collect(
    node: Node,
    layers: _Layers,
    factor: Node,
    found: dict[_Layers, list[Node]],
    dummies: list[Symbol],
) -> None:
    def descend(part: Node, by: Node = t.ONE) -> None:
        _collect(part, layers, t.times(factor, by), found, dummies)

    parts = node.factors if isinstance(node, t.Multiply) else ()
    holding = [part for part in parts if contains(part, t.Integral)]
    if isinstance(node, t.Derivative) and contains(node, t.Integral):
        with contextlib.suppress(NotDifferentiableError):
            node = derivative(node)
    match node:
        case t.Add(terms):
            for term in terms:
                descend(term)
        case t.Negate(operand):
            descend(operand, t.Negate(t.ONE))
        case t.Guarded(body):
            descend(body)
        case t.Divide(top, bottom) if contains(top, t.Integral):
            descend(top, t.Divide(t.ONE, bottom))
        case t.Multiply() if len(holding) == 1:
            descend(holding[0], t.times(*(part for part in parts if part is not holding[0])))
        case t.Integral(body, variable, lower, upper):
            if lower == t.INFINITY or upper == t.MINUS_INFINITY:
                lower, upper, factor = upper, lower, t.Negate(factor)
            if len(dummies) <= len(layers):
                dummies.append(Symbol(f"{variable.name}#{len(layers)}"))
            inner = substitute(body, {variable.name: dummies[len(layers)]})
            _collect(inner, (*layers, (lower, upper)), factor, found, dummies)
        case _:
            found.setdefault(layers, []).append(t.times(factor, node))


def compare_numerically(expected: Node, printed: Node, setting: Setting) -> Counterexample | bool:
    """A counterexample, or whether the two were seen to agree everywhere."""
    dummies: list[Symbol] = []
    second, first = _layered(printed, dummies), _layered(expected, dummies)
    if not (first and second):
        first, second = {(): expected}, {(): printed}
    if {layers for layers in first if layers} != {layers for layers in second if layers}:
        return False
    taken = frozenset(variable.name for variable in setting.variables)
    names: dict[str, Node] = {}
    for dummy in dummies:
        names[dummy.name] = shown = fresh_symbol(dummy.name.split("#")[0], taken)
        taken |= {shown.name}
    for layers in dict.fromkeys([*first, *second]):
        bounds = [
            substitute(t.Compare("<", *pair), names)
            for dummy, (lower, upper) in zip(dummies, layers, strict=False)
            for pair in ((lower, dummy), (dummy, upper))
            if t.INFINITY not in walk(t.Add(pair))
        ]
        more = tuple(Variable(min(free_names(names[d.name]))) for d in dummies[: len(layers)])
        inside = replace(
            setting, variables=setting.variables + more, conditions=(*setting.conditions, *bounds)
        )
        left, right = (substitute(side.get(layers, t.ZERO), names) for side in (first, second))
        found = survey(Equation(left, right, inside), left, right)
        if found.counterexample is not None:
            return display.counterexample(found.counterexample)
        if not found.agreed or found.unsettled or found.over_budget:
            return False
    return True
