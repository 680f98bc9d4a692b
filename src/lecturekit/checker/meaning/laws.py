"""Moments and probabilities, as integrals over the declared joint law."""

from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING

from lecturekit.checker.meaning import arrays, families
from lecturekit.checker.meaning.arrays import Shaped
from lecturekit.checker.meaning.core import Draw
from lecturekit.checker.meaning.families import Instance, around
from lecturekit.checker.meaning.shapes import SCALAR, NoMeaningError, Shape
from lecturekit.notation import tree as t
from lecturekit.notation.printer import latex
from lecturekit.notation.scope import Law, Scope
from lecturekit.notation.tree import ONE, ZERO, Node, Symbol
from lecturekit.notation.walking import free_names, substitute

if TYPE_CHECKING:
    from lecturekit.checker.meaning.expander import Expander

MAX_GENERATIONS = 12


class UnknownJointError(NoMeaningError):
    pass


def names_of(scope: Scope, law: Law) -> list[str]:
    return [part for name in law.variables for part in scope.stacked(name)]


def law_holding(scope: Scope, name: str) -> Law | None:
    return next((law for law in scope.laws if name in names_of(scope, law)), None)


def instance(expander: "Expander", law: Law) -> Instance:
    scope = expander.scope
    if free_names(law.density) & set(law.variables) or len(expander.open_laws) > MAX_GENERATIONS:
        raise NoMeaningError(f"the law of ${law.variables[0]}$ depends on itself")
    variables = [
        expander.expand(Symbol(name))[0] if name in scope.definitions else Symbol(name)
        for name in law.variables
    ]
    expander.open_laws.append(law)
    found = families.instantiate(expander, law.density, variables)
    expander.open_laws.pop()
    return found


def shape_over(expander: "Expander", region: t.Binder) -> Shape:
    if not isinstance(region, t.Over) or region.size is None:
        return SCALAR
    size = expander.scalar(region.size)
    return size, size if region.region == "definite" else ONE


def declared_region(expander: "Expander", node: t.Over) -> t.Binder:
    scope, name = expander.scope, node.variable.name
    if node.total is None:
        return _region(expander, name)
    sizes = [expander.declared_shape(name)[0]] if scope.is_array(name) else []
    sizes += [
        expander.declared_shape(other)[0]
        for other in sorted(free_names(node.body))
        if not sizes and scope.is_array(other) and other not in scope.definitions
    ]
    if len(set(sizes)) != 1:
        raise NoMeaningError(rf"declare the counts, as in ${name} \in \mathbb{{N}}^K$")
    return replace(node, size=sizes[0], total=expander.scalar(node.total))


def _region(expander: "Expander", name: str) -> t.Binder:
    scope = expander.scope
    law = scope.law_of(name)
    if law is not None:
        region = instance(expander, law).regions[law.variables.index(name)]
        return replace(region, variable=Symbol(name))
    if name not in scope.variables:
        raise NoMeaningError(f"print the limits of ${name}$")
    conditions = tuple(expander.whole(compare) for _, compare in scope.conditions)
    return families.region_of(scope, name, conditions)


class _Joint:
    """The laws of some random variables and of their ancestors, parents first."""

    def __init__(self, expander: "Expander", names: list[str]) -> None:
        self.expander, self.scope = expander, expander.scope
        self.instances: dict[Law, Instance] = {}
        self.ancestors: dict[Law, set[Law]] = {}
        for name in names:
            self._add(name, 0)
        for first, second in combinations(self.instances, 2):
            related = first in self.ancestors[second] or second in self.ancestors[first]
            pair = frozenset([first.variables[0], second.variables[0]])
            if not related and pair not in self.scope.independent:
                one, other = sorted(pair)
                raise UnknownJointError(
                    f"the joint law of ${one}$ and ${other}$ is not declared: "
                    rf"add ${one} \perp {other}$, or a conditional law"
                )

    def _add(self, name: str, generation: int) -> Law:
        law = law_holding(self.scope, name)
        if law is None:
            raise NoMeaningError(rf"${name}$ has no law: declare one with $\sim$")
        if generation > MAX_GENERATIONS:
            raise NoMeaningError(f"the law of ${name}$ depends on itself")
        if law not in self.instances:
            found = instance(self.expander, law)
            parents = {self._add(p, generation + 1) for p in sorted(_parents(self.expander, law))}
            self.ancestors[law] = parents.union(*(self.ancestors[parent] for parent in parents))
            self.instances[law] = found
        return law

    def average(self, body: Node, seen: list[str]) -> Node:
        """Of `body` over all but the variables `seen`, given those."""
        hidden = self._hidden(seen)
        involved = [
            law
            for law in self.instances
            if hidden & {*names_of(self.scope, law), *_parents(self.expander, law)}
        ]
        weighted = self._integral(body, involved, seen)
        if all(set(names_of(self.scope, law)) <= hidden for law in involved):
            return weighted
        return t.Divide(weighted, self._integral(ONE, involved, seen))

    def marginal(self, body: Node, seen: list[str]) -> Node:
        return self._integral(body, list(self.instances), seen)

    def _hidden(self, seen: list[str]) -> set[str]:
        return {name for law in self.instances for name in names_of(self.scope, law)} - set(seen)

    def _integral(self, body: Node, laws: list[Law], seen: list[str]) -> Node:
        for law in reversed(laws):
            found, names = self.instances[law], names_of(self.scope, law)
            if self.expander.simulate and not seen and len(names) == 1 and found.source.draw:
                body = Draw(body, Symbol(names[0]), found.source, found.parameters)
                continue
            weight = found.value(set(seen) & set(names))
            body = weight if body == ONE else t.times(weight, body)
            for name in names:  # of a Normal-Wishart's two, the mean is innermost
                if name not in seen:
                    body = around(_region(self.expander, name), name, body)
        return body


def random_names(scope: Scope, names: frozenset[str]) -> list[str]:
    return sorted(name for name in names if law_holding(scope, name))


def _observed(expander: "Expander", events: tuple[Node, ...]) -> tuple[dict[str, Node], list[Node]]:
    """The variables that the events fix, with their values, and the comparisons left over."""
    values: dict[str, Node] = {}
    tests: list[Node] = []
    for event in events:
        pinned = isinstance(event, t.Compare) and event.relation == "="
        if isinstance(event, Symbol):
            values |= {name: Symbol(name) for name in expander.scope.stacked(event.name)}
        elif not isinstance(event, t.Compare):
            raise NoMeaningError(f"${latex(event)}$ is neither a random variable nor a comparison")
        elif pinned and isinstance(event.left, Symbol) and expander.scope.law_of(event.left.name):
            (_, value), _ = arrays.alike(expander, [event.left, event.right], "equate {} with {}")
            if random_names(expander.scope, free_names(value)):
                tests.append(expander.scalar(event))
            else:
                values[event.left.name] = value
        else:
            tests.append(expander.scalar(event))
    return values, tests


def _indicator(tests: list[Node], body: Node = ONE) -> Node:
    return t.Cases((t.Case(body, tuple(tests)), t.Case(ZERO, ()))) if tests else body


def _mean(expander: "Expander", body: Node, seen: list[str]) -> Node:
    scope = expander.scope
    random = [name for name in random_names(scope, free_names(body)) if name not in seen]
    if not random:
        return body
    try:
        return _Joint(expander, random + seen).average(body, seen)
    except UnknownJointError:
        if isinstance(body, t.Negate):
            return t.Negate(_mean(expander, body.operand, seen))
        if not isinstance(body, t.Add):
            raise
        return t.Add(tuple(_mean(expander, term, seen) for term in body.terms))


def moment(expander: "Expander", node: t.Moment) -> Shaped:
    values, tests = _observed(expander, node.given)
    seen = [name for name in values if law_holding(expander.scope, name)]
    arguments = [expander.expand(argument) for argument in node.arguments]
    symbols = free_names(t.Add(tuple(argument for argument, _ in arguments)))
    if symbols and not expander.scope.laws:
        raise NoMeaningError(r"nothing in this moment has a law: declare one with $\sim$")
    if undeclared := [n for n in sorted(symbols) if not expander.knows(n) and n[0] != "?"]:
        raise NoMeaningError(f"declare whether ${undeclared[0]}$ is random")

    def mean(body: Node) -> Node:
        if not tests:
            return _mean(expander, body, seen)
        return t.Divide(*(_mean(expander, _indicator(tests, part), seen) for part in (body, ONE)))

    if node.kind == "mean":
        return substitute(mean(arguments[0][0]), values), arguments[0][1]
    centred = [(t.minus(argument, mean(argument)), shape) for argument, shape in arguments]
    (first, first_shape), (second, second_shape) = centred[0], centred[-1]
    for shape in (first_shape, second_shape):
        expander.sizes.require(shape[1], ONE, "take the variance of {}", shape)
    if not expander.sizes.is_scalar(second_shape):
        second = t.call("transpose", second)
    spread = t.Power(first, t.TWO) if first is second else t.times(first, second)
    return substitute(mean(spread), values), (first_shape[0], second_shape[0])


def probability(expander: "Expander", node: t.Probability) -> Node:
    values, tests = _observed(expander, node.events)
    given, given_tests = _observed(expander, node.given)
    scope = expander.scope
    given = {
        name: value
        for name, value in given.items()
        if law_holding(scope, name) or value != Symbol(name)
    }
    if values.keys() & given.keys():
        raise NoMeaningError("a variable stands on both sides of the bar")

    def marginal(fixed: dict[str, Node], conditions: list[Node]) -> Node:
        names = [*fixed, *random_names(scope, free_names(t.Add(tuple(conditions))))]
        if not names:
            raise NoMeaningError(r"nothing in this probability has a law: declare one with $\sim$")
        return _Joint(expander, names).marginal(_indicator(conditions), list(fixed))

    law = law_holding(scope, next(iter(values), ""))
    direct = (
        law is not None and not (tests or given_tests) and set(names_of(scope, law)) == set(values)
    )
    if law is not None and direct and _parents(expander, law) == set(given):
        result = instance(expander, law).value(set(values))
    else:
        result = marginal(values | given, tests + given_tests)
        if given or given_tests:
            result = t.Divide(result, marginal(given, given_tests))
    return substitute(result, values | given)


def _parents(expander: "Expander", law: Law) -> set[str]:
    used = free_names(t.Add(instance(expander, law).parameters))
    used |= {part for name in law.parents for part in expander.scope.stacked(name)}
    return set(random_names(expander.scope, used))
