"""Compares integrals and sums by their integrands, without working them out."""

from collections.abc import Hashable
from functools import reduce

from lecturekit.checker.differentiate import derivative
from lecturekit.checker.exact import integrals
from lecturekit.checker.exact.domain import NOT_NEGATIVE, NOT_POSITIVE, Atom
from lecturekit.checker.exact.parts import dummy
from lecturekit.checker.exact.ratio import NotProvedError
from lecturekit.checker.exact.translator import Bindings, Translator
from lecturekit.checker.exact.values import Value, interned
from lecturekit.notation import tree as t
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import contains


class Integrands:
    """Each integral becomes its integrand times an atom that stands for its measure.

    Dummies are matched by depth, or with `by_name` by their names. The order of integration then
    no longer shows, so a nested integrand must keep one sign (Tonelli).
    """

    def __init__(self, translator: Translator, by_name: bool) -> None:
        self.translator, self.by_name = translator, by_name

    def of(self, node: Node, bindings: Bindings, depth: int = 0) -> Value:
        def inner(part: Node) -> Value:
            return self.of(part, bindings, depth)

        scalar = self.translator.scalar
        if not contains(node, t.Integral, t.Bracket):
            return scalar(node, bindings)
        match node:
            case t.Add(terms):
                return reduce(Value.__add__, map(inner, terms))
            case t.Negate(operand):
                return -inner(operand)
            case t.Divide(top, bottom):
                return inner(top) / scalar(bottom, bindings)
            case t.Guarded(body):
                return inner(body)
            case t.Multiply(factors):
                return reduce(self._product, map(inner, factors))
            case t.Derivative():
                return inner(derivative(node))
            case t.Bracket(body, variable, lower, upper):
                return inner(t.Integral(t.Derivative(body, variable), variable, lower, upper))
            case t.Integral():
                return self._integral(node, bindings, depth)
        return scalar(node, bindings)

    def measures(self, value: Value) -> set[Hashable]:
        atoms = (self.translator.domain.atoms[i] for i in value.uses)
        return {atom.parts[0] for atom in atoms if atom.kind == "measure"}

    def _product(self, first: Value, second: Value) -> Value:
        if self.measures(first) & self.measures(second):
            raise NotProvedError("two integrals in a product share a variable")
        return first * second

    def _integral(self, node: t.Integral, bindings: Bindings, depth: int) -> Value:
        translator, domain = self.translator, self.translator.domain
        lower, upper = (translator.end(end, bindings) for end in (node.lower, node.upper))
        direction = 1 if integrals.is_ordered(lower, upper) else -1
        lower, upper = (lower, upper)[::direction]
        if not integrals.is_ordered(lower, upper):
            raise NotProvedError("the limits may be in either order")
        slot = node.variable.name if self.by_name else depth
        ends = [end if isinstance(end, Value) else None for end in (lower, upper)]
        key = ("integrand", slot, *(end and end.key for end in ends))
        x = interned(domain, key, lambda: dummy(domain, *ends))
        if isinstance(node.body, t.Derivative):  # an antiderivative may have no pole inside
            translator.scalar(
                node.body, bindings | {node.variable.name: translator.interior(node, bindings)}
            )
        body = self.of(node.body, bindings | {node.variable.name: x}, depth + 1)
        one_sign = body.holds(NOT_NEGATIVE) or body.holds(NOT_POSITIVE)
        if self.by_name and self.measures(body) and not one_sign:
            raise NotProvedError("the order of integration may matter")

        def create() -> Atom:
            atom = domain.new_atom("measure", parts=(slot,))
            atom.lowers.append((domain.number(0), True))
            return atom

        return self._product(body, interned(domain, ("measure", key), create)) * direction
