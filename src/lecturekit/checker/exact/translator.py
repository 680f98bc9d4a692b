"""Translates a written-out tree into the normal form, under a setting's conditions."""

from collections.abc import Callable
from functools import partial, reduce

from flint import fmpq

from lecturekit.checker import differentiate
from lecturekit.checker.exact import arrays, functions, integrals, limits, sums
from lecturekit.checker.exact import domain as signs
from lecturekit.checker.exact.blocks import Blocks
from lecturekit.checker.exact.domain import Domain
from lecturekit.checker.exact.functions import UnknownSignError
from lecturekit.checker.exact.integrals import End
from lecturekit.checker.exact.parts import DivergentError, dummy
from lecturekit.checker.exact.ratio import NotProvedError
from lecturekit.checker.exact.values import Value, of_atom, value_of
from lecturekit.checker.exact.words import Words
from lecturekit.checker.meaning.core import Directional
from lecturekit.checker.setting import Setting
from lecturekit.notation import tree as t
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import contains, free_names, walk

Translated = Value | Blocks
Bindings = dict[str, Translated]
MAX_STEPS = 30_000
_SIGNS = {"<": signs.POSITIVE, "<=": signs.NOT_NEGATIVE, "!=": signs.NOT_ZERO, "=": signs.ZERO}


class _NotScalarError(NotProvedError):
    pass


class Translator:
    """With `by_entries`, an array of a small fixed size is written out entry by entry."""

    def __init__(self, setting: Setting, domain: Domain, by_entries: bool = True) -> None:
        self.domain, self.by_entries = domain, by_entries
        self.words = Words(domain)
        self.memo: dict[tuple[object, ...], tuple[Translated, list[Translated]]] = {}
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
                value = functions.substitute(value, atom, atom.known)
        return value

    def assume(self, condition: Node, bindings: Bindings, with_consequences: bool = True) -> None:
        """A condition that can't be used is left out, which only makes the domain larger."""
        try:
            if isinstance(condition, t.Compare) and condition.relation == "definite":
                arrays.as_blocks(self, self.translate(condition.left, bindings)).declare_definite()
            elif isinstance(condition, t.Compare) and condition.relation in _SIGNS:
                gap = self.scalar(t.minus(condition.right, condition.left), bindings)
                if condition.relation == "=":
                    self.equate(gap)
                else:
                    self.domain.assume(gap.flat(), _SIGNS[condition.relation], with_consequences)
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
        found, wanted = signs.ZERO if gap.is_zero() else gap.signs(), _SIGNS[condition.relation]
        if not gap.is_real or (found & wanted and found - wanted):
            raise UnknownSignError(gap, "a condition holds on only a part of the domain")
        return found <= wanted

    def scalar(self, node: Node, bindings: Bindings) -> Value:
        value = self.translate(node, bindings)
        if not isinstance(value, Value):
            raise _NotScalarError("no rule does this to a matrix")
        return value

    def translate(self, node: Node, bindings: Bindings) -> Translated:
        if isinstance(node, t.Symbol):
            return bindings[node.name]
        inputs = [bindings[name] for name in free_names(node)]
        key = (node, *sorted(zip(free_names(node), map(id, inputs), strict=True)))
        if key not in self.memo:
            self.steps += 1
            if self.steps > MAX_STEPS:
                raise NotProvedError("the proof takes too long")
            try:
                self.memo[key] = self._translate(node, bindings), inputs  # kept alive for their ids
            except DivergentError as error:
                raise DivergentError(error.sign, error.source or node) from None
        return self.memo[key][0]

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
                return add([self.translate(term, bindings) for term in terms])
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
            case t.Call(function, arguments) if function in functions.FUNCTIONS:
                return functions.FUNCTIONS[function](*(self.scalar(a, bindings) for a in arguments))
            case t.Guarded(body, conditions):
                if not all(self.decide(condition, bindings) for condition in conditions):
                    raise NotProvedError(f"{node.what} has no meaning there")
                return self.translate(body, bindings)
            case t.Cases(cases):
                for case in cases:
                    if self._all_hold(case.conditions, bindings):
                        return self.translate(case.value, bindings)
                raise NotProvedError("no case holds")
            case t.Derivative() | Directional():
                return self._derivative(node, bindings)
            case t.At(body, variable, value):
                return self.translate(
                    body, bindings | {variable.name: self.translate(value, bindings)}
                )
            case t.Sum() | t.Product():
                return self._sum_or_product(node, bindings)
            case t.Integral() | t.Bracket() | t.Limit():
                return self._analysis(node, bindings)
        return arrays.translate(self, node, bindings)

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

    def _derivative(self, node: t.Derivative | Directional, bindings: Bindings) -> Translated:
        if not contains(node.body, t.Antiderivative):
            self.translate(node.body, bindings)  # it must exist, and converge, to have a derivative
        name = min(free_names(node.wrt if isinstance(node, Directional) else node.variable))
        tests = (c for part in walk(node.body) if isinstance(part, t.Case) for c in part.conditions)
        if any(
            isinstance(c, t.Compare)
            and c.relation != "<"
            and name in free_names(c)
            and not self._is_strict(c, bindings)
            for c in tests
        ):
            raise NotProvedError("the function may jump")
        try:
            if isinstance(node, Directional):
                slope = differentiate.along(node.body, name, node.direction)
            else:
                slope = differentiate.derivative(node)
        except differentiate.NotDifferentiableError as error:
            raise NotProvedError(str(error)) from None
        self.domain.use("derivative")
        return self.translate(slope, bindings)

    def _is_strict(self, condition: t.Compare, bindings: Bindings) -> bool:
        free = free_names(condition) <= bindings.keys() and condition.relation in _SIGNS
        return free and self.decide(t.Compare("!=", condition.left, condition.right), bindings)

    def end(self, node: Node, bindings: Bindings) -> End:
        if node in (t.INFINITY, t.MINUS_INFINITY):
            return 1 if node == t.INFINITY else -1
        return self.scalar(node, bindings)

    def function(self, node: t.Binder, bindings: Bindings) -> Callable[[Value], Value]:
        return lambda x: self.scalar(node.body, bindings | {node.variable.name: x})

    def _sum_or_product(self, node: t.Sum | t.Product, bindings: Bindings) -> Translated:
        lower, name = self.scalar(node.lower, bindings), node.variable.name
        upper = None if node.upper == t.INFINITY else self.scalar(node.upper, bindings)
        is_sum = isinstance(node, t.Sum)

        def each(k: Value) -> Translated:
            value = self.translate(node.body, bindings | {name: k})
            return value if is_sum or not isinstance(value, Value) else functions.log(value)

        if (indices := sums.written_out(lower, upper)) is not None:
            parts = [self.translate(node.body, bindings | {name: k}) for k in indices]
            return (
                (add(parts) if parts else lower.like(0)) if is_sum else arrays.multiply(self, parts)
            )
        if not is_sum and name not in free_names(node.body) and upper is not None:
            return functions.power(self.scalar(node.body, bindings), upper - lower + 1)
        found = (
            self._over_whole_arrays(each, lower, upper)
            if contains(node.body, t.Entry, t.Filled)
            else None
        )
        if found is None:
            found = self._added(each, lower, upper)
        return found if is_sum or not isinstance(found, Value) else functions.exp(found)

    def _added(
        self, each: Callable[[Value], Translated], lower: Value, upper: Value | None, cuts: int = 0) -> Translated:
        if (indices := sums.written_out(lower, upper)) is not None:
            return add([lower.like(0), *map(each, indices)])
        k = dummy(self.domain, lower, upper, integer=True)
        self.domain.indices.add(k.index)
        try:
            summand = each(of_atom(self.domain, k))
        except UnknownSignError as error:
            place = integrals.zero_of(error.value, k, of_atom(self.domain, k)) if cuts < 2 else None
            if place is None or not place.is_integer or not integrals.is_inside(place, lower, upper or 1):
                raise
            pieces = [(lower, place - 1), (place + 1, upper)]
            return add([each(place), *(self._added(each, *ends, cuts + 1) for ends in pieces)])
        return arrays.entrywise(
            summand, lambda value: sums.over(self.words, value, k, lower, upper)
        )

    def _over_whole_arrays(
        self, each: Callable[[Value], Translated], lower: Value, upper: Value | None
    ) -> Translated | None:
        """A sum from 2 to K - 1 is that from 1 to K less two terms, if those exist."""
        if upper is None or lower.whole is None or not 1 <= lower.whole <= 3:
            return None
        short = -int(upper.flat().offset) if -3 <= upper.flat().offset < 0 else 0
        extra = [*map(lower.like, range(1, lower.whole)), *(upper + i + 1 for i in range(short))]
        try:
            less = [arrays.multiply(self, [each(k), lower.like(-1)]) for k in extra]
            return add([self._added(each, lower.like(1), upper + short), *less]) if extra else None
        except NotProvedError:
            return None

    def _analysis(self, node: t.Integral | t.Bracket | t.Limit, bindings: Bindings) -> Translated:
        domain, f = self.domain, self.function(node, bindings)
        if isinstance(node, t.Limit):
            target = self.end(node.target, bindings)
            sides = [node.side or 1] if node.side or isinstance(target, int) else [1, -1]
            try:
                first, *others = (limits.limit(domain, f, target, side) for side in sides)
            except DivergentError:
                if len(sides) > 1:
                    raise NotProvedError("no rule takes this limit") from None
                raise
            if not all((first - other).is_zero() for other in others):
                raise NotProvedError("the two one-sided limits differ")
            return first
        lower, upper = self.end(node.lower, bindings), self.end(node.upper, bindings)
        if isinstance(node, t.Bracket):
            top, bottom = self.approach(f, upper, lower, -1), self.approach(f, lower, upper, 1)
            if isinstance(top, int) or isinstance(bottom, int):
                raise NotProvedError("the bracket is infinite at an end")
            return top - bottom
        if isinstance(node.body, t.Derivative) and node.body.variable == node.variable:
            try:
                return self._fundamental(node, node.body.body, bindings)
            except NotProvedError:
                pass
        try:
            return integrals.integrate(domain, f, lower, upper)
        except _NotScalarError:
            x = self.interior(node, bindings)
        atom = domain.atoms[max(x.uses)]

        def integrated(entry: Value) -> Value:
            return integrals.integrate(
                domain, partial(functions.substitute, entry, atom), lower, upper
            )

        return arrays.entrywise(
            self.translate(node.body, bindings | {node.variable.name: x}), integrated
        )

    def approach(self, f: Callable[[Value], Value], end: End, other: End, side: int) -> End:
        """The value of f at one end of a range, or its limit from inside."""
        try:
            if isinstance(end, Value):
                return f(end)
        except NotProvedError:
            pass
        try:
            return limits.limit(self.domain, f, end, side, other)
        except DivergentError as error:
            if not error.sign or error.source is not None:
                raise NotProvedError("no rule takes this limit") from None
            return error.sign

    def interior(self, node: t.Ranged, bindings: Bindings) -> Value:
        """A dummy strictly between the limits, at which no divisor may vanish."""
        ends = [self.end(end, bindings) for end in (node.lower, node.upper)]
        if not integrals.is_ordered(*ends):
            raise NotProvedError("the limits may be in either order")
        x = dummy(self.domain, *(end if isinstance(end, Value) else None for end in ends))
        self.domain.indices.add(x.index)
        return of_atom(self.domain, x)

    def _fundamental(
        self, node: t.Integral, antiderivative: Node, bindings: Bindings
    ) -> Translated:
        """∫ F' = [F], if F and F' exist all through the range."""
        self.scalar(node.body, bindings | {node.variable.name: self.interior(node, bindings)})
        self.domain.use("fundamental-theorem")
        return self.translate(
            t.Bracket(antiderivative, node.variable, node.lower, node.upper), bindings
        )


def add(terms: list[Translated]) -> Translated:
    matrices = [term for term in terms if isinstance(term, Blocks)]
    numbers = [term for term in terms if isinstance(term, Value)]
    if matrices and not all(number.is_zero() for number in numbers):  # an empty sum is a plain 0
        raise NotProvedError("two partitions differ")
    return arrays.add(matrices) if matrices else reduce(Value.__add__, numbers)
