"""Translates a written-out tree into the normal form, under a setting's conditions."""

from flint import fmpq

from lecturekit.checker.exact import arrays, calculus, functions, regions, sums
from lecturekit.checker.exact import domain as signs
from lecturekit.checker.exact.blocks import Blocks
from lecturekit.checker.exact.domain import SIGNS_OF, Domain, OutOfAtomsError
from lecturekit.checker.exact.elementary import FUNCTIONS
from lecturekit.checker.exact.functions import UnknownSignError
from lecturekit.checker.exact.parts import DivergentError, dummy
from lecturekit.checker.exact.ratio import NotProvedError, NotScalarError
from lecturekit.checker.exact.substitution import substitute
from lecturekit.checker.exact.values import Value, of_atom, value_of
from lecturekit.checker.exact.words import Words
from lecturekit.checker.meaning.core import Directional, Gradient, Provided
from lecturekit.checker.setting import Setting
from lecturekit.notation import tree as t
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import free_names

Translated = Value | Blocks
Bindings = dict[str, Translated]
MAX_STEPS = 30_000


class Translator:
    """With `by_entries`, arrays are partitioned: by the terms of their sizes, or entry by entry."""

    def __init__(self, setting: Setting, domain: Domain, by_entries: bool = True) -> None:
        self.domain, self.by_entries = domain, by_entries
        self.words = Words(domain)
        self.memo: dict[tuple[object, ...], tuple[Translated, tuple[Translated, ...]]] = {}
        self.steps = 0
        self.bindings: Bindings = {}
        pending = list(setting.conditions)
        for variable in setting.variables:
            if variable.shape:
                self.bindings[variable.name] = arrays.declare(self, variable, self.bindings)
            else:
                atom = domain.new_atom("symbol", parts=(variable.name,), integer=variable.integer)
                self.bindings[variable.name] = of_atom(domain, atom)
            for condition in [c for c in pending if free_names(c) <= self.bindings.keys()]:
                pending.remove(condition)
                self.assume(condition, self.bindings)
        if any(atom.known is not None for atom in domain.atoms):
            self.bindings = {name: self._resolved(value) for name, value in self.bindings.items()}
            for condition in setting.conditions:
                self.assume(condition, self.bindings)
        for name, value in setting.derived:
            self.bindings[name] = self.translate(value, self.bindings)

    def _resolved(self, value: Translated) -> Translated:
        if isinstance(value, Blocks):
            return value.map(
                lambda cell: cell.changed(self._with_known) if cell.is_scalar else cell
            )
        return self._with_known(value)

    def _with_known(self, value: Value) -> Value:
        for atom in reversed(self.domain.atoms):
            if atom.known is not None and atom.index in value.uses:
                value = substitute(value, atom, atom.known)
        return value

    def assume(self, condition: Node, bindings: Bindings, with_consequences: bool = True) -> None:
        """A condition that can't be used is left out, which only makes the domain larger."""
        try:
            if isinstance(condition, t.Compare) and condition.relation == "definite":
                arrays.as_blocks(self, self.translate(condition.left, bindings)).declare_definite()
            elif isinstance(condition, t.Compare) and condition.relation in SIGNS_OF:
                gap = self.scalar(t.minus(condition.right, condition.left), bindings)
                if condition.relation == "=":
                    self.equate(gap)
                else:
                    self.domain.assume(gap.flat(), SIGNS_OF[condition.relation], with_consequences)
        except NotProvedError:
            return

    def equate(self, zero: Value) -> None:
        """Solves for the latest atom in which the equation is linear."""
        ratio = self._with_known(zero).flat().numerator
        for index in sorted(ratio.variables, reverse=True):
            coefficients = ratio.coefficients(index)
            alone = not any(index in self.domain.uses(c) for c in coefficients)
            if (
                len(coefficients) == 2
                and alone
                and self.domain.holds(coefficients[1], signs.NOT_ZERO)
            ):
                self.domain.atoms[index].known = zero.like(
                    -coefficients[0] / coefficients[1]
                ).unwrapped()
                self.memo.clear()
                return

    def decide(self, condition: Node, bindings: Bindings) -> bool:
        """Whether it holds everywhere (True) or nowhere (False)."""
        if isinstance(condition, t.ForAll):
            lower, upper = (
                self.scalar(end, bindings) for end in (condition.lower, condition.upper)
            )
            indices = sums.written_out(lower, upper) or [
                of_atom(self.domain, dummy(self.domain, lower, upper, True))
            ]
            return all(
                self.decide(condition.body, bindings | {condition.variable.name: k})
                for k in indices
            )
        assert isinstance(condition, t.Compare)
        if condition.relation == "definite":
            if arrays.as_blocks(self, self.translate(condition.left, bindings)).is_definite():
                return True
            raise NotProvedError("a matrix was not shown to be positive definite")
        if condition.relation == "integer":
            if self.scalar(condition.left, bindings).is_integer:
                return True
            raise NotProvedError("a number was not shown to be whole")
        gap = self.scalar(t.minus(condition.right, condition.left), bindings)
        found, wanted = signs.ZERO if gap.is_zero() else gap.signs(), SIGNS_OF[condition.relation]
        if not gap.is_real or (found & wanted and found - wanted):
            raise UnknownSignError(gap, "a condition holds on only a part of the domain")
        return found <= wanted

    def scalar(self, node: Node, bindings: Bindings) -> Value:
        value = self.translate(node, bindings)
        if not isinstance(value, Value):
            raise NotScalarError("no rule does this to a matrix")
        return value

    def translate(self, node: Node, bindings: Bindings) -> Translated:
        if isinstance(node, t.Symbol):
            return bindings[node.name]
        inputs = tuple(map(bindings.__getitem__, node.free_names))
        key = (node, *map(id, inputs))
        if (known := self.memo.get(key)) is None:
            self.steps += 1
            if self.steps > MAX_STEPS:
                raise NotProvedError("the proof takes too long")
            try:
                # The inputs are kept alive for their ids.
                known = self.memo[key] = self._translate(node, bindings), inputs
            except DivergentError as error:
                raise DivergentError(error.sign, error.source or node) from None
        return known[0]

    def _translate(self, node: Node, bindings: Bindings) -> Translated:
        domain = self.domain
        match node:
            case t.Number(fraction):
                return value_of(domain, fmpq(fraction.numerator, fraction.denominator))
            case t.Constant("pi"):
                return functions.pi(domain)
            case t.Constant("e"):
                return functions.exp(value_of(domain, 1))
            case t.Constant():
                raise NotProvedError("infinity is not a number")
            case t.Add(terms):
                return arrays.add([self.translate(term, bindings) for term in terms])
            case t.Negate(operand):
                return arrays.multiply(
                    self, [self.translate(operand, bindings), value_of(domain, -1)]
                )
            case t.Multiply(factors):
                return arrays.multiply(
                    self, [self.translate(factor, bindings) for factor in factors]
                )
            case t.Divide(top, bottom):
                inverse = functions.divide(value_of(domain, 1), self.scalar(bottom, bindings))
                return arrays.multiply(self, [self.translate(top, bindings), inverse])
            case t.Power(base, exponent):
                return functions.power(self.scalar(base, bindings), self.scalar(exponent, bindings))
            case t.Call(function, arguments) if function in FUNCTIONS:
                return FUNCTIONS[function](*(self.scalar(a, bindings) for a in arguments))
            case t.Guarded(body, conditions):
                if not all(self.decide(condition, bindings) for condition in conditions):
                    raise NotProvedError(f"{node.what} has no meaning there")
                return self.translate(body, bindings)
            case Provided():
                return self._provided(node, bindings)
            case t.Cases(cases):
                for case in cases:
                    if self._all_hold(case.conditions, bindings):
                        return self.translate(case.value, bindings)
                raise NotProvedError("no case holds")
            case t.Derivative() | Directional():
                return calculus.derivative(self, node, bindings)
            case t.Over():
                return regions.over(self, node, bindings)
            case Gradient():
                return regions.gradient(self, node, bindings)
            case t.At(body, variable, value):
                return self.translate(
                    body, bindings | {variable.name: self.translate(value, bindings)}
                )
            case t.Sum() | t.Product():
                return calculus.sum_or_product(self, node, bindings)
            case t.Integral() | t.Bracket() | t.Limit():
                return calculus.analysis(self, node, bindings)
        return arrays.translate(self, node, bindings)

    def _provided(self, node: Provided, bindings: Bindings) -> Translated:
        value = self.translate(node.body, bindings)
        for witness in node.witnesses:
            try:
                self.translate(witness, bindings)
            except OutOfAtomsError:
                raise
            except NotProvedError as error:
                if (
                    isinstance(error, DivergentError)
                    and node.decisive
                    and witness is node.witnesses[0]
                ):
                    raise DivergentError(None) from None
            else:
                return value
        raise NotProvedError("the mean was not shown to converge absolutely")

    def _all_hold(self, conditions: tuple[Node, ...], bindings: Bindings) -> bool:
        """One that fails everywhere settles it, whatever the others do."""
        doubts = []
        for condition in conditions:
            try:
                if not self.decide(condition, bindings):
                    return False
            except NotProvedError as error:
                doubts.append(error)
        if doubts:
            raise doubts[0]
        return True
