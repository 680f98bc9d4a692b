"""Moments and probabilities, as integrals over the declared joint law."""

from dataclasses import replace
from typing import TYPE_CHECKING

from lecturekit.checker.meaning import arrays
from lecturekit.checker.meaning.arrays import Shaped
from lecturekit.checker.meaning.joint import (
    Joint,
    UnknownJointError,
    instance,
    law_holding,
    names_of,
    parents_of,
    random_names,
    region_of_name,
)
from lecturekit.checker.meaning.shapes import SCALAR, NoMeaningError, Shape
from lecturekit.notation import tree as t
from lecturekit.notation.printer import latex
from lecturekit.notation.tree import ONE, ZERO, Node, Symbol
from lecturekit.notation.walking import free_names, substitute

if TYPE_CHECKING:
    from lecturekit.checker.meaning.expander import Expander


def shape_over(expander: "Expander", region: t.Binder) -> Shape:
    if not isinstance(region, t.Over) or region.size is None:
        return SCALAR
    size = expander.scalar(region.size)
    return size, size if region.region == "definite" else ONE


def declared_region(expander: "Expander", node: t.Over) -> t.Binder:
    scope, name = expander.scope, node.variable.name
    if node.total is None:
        return region_of_name(expander, name)
    sizes = [expander.declared_shape(name)[0]] if scope.is_array(name) else []
    sizes += [
        expander.declared_shape(other)[0]
        for other in sorted(free_names(node.body))
        if not sizes and scope.is_array(other) and other not in scope.definitions
    ]
    if len(set(sizes)) != 1:
        raise NoMeaningError(rf"declare the counts, as in ${name} \in \mathbb{{N}}^K$")
    return replace(node, size=sizes[0], total=expander.scalar(node.total))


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
            if event.left.name in values:
                raise NoMeaningError(f"${event.left.name}$ is given two values")
            if random_names(expander.scope, free_names(value)):
                tests.append(expander.scalar(event))
            else:
                values[event.left.name] = value
        else:
            tests.append(expander.scalar(event))
    return values, tests


def _indicator(tests: list[Node], body: Node = ONE) -> Node:
    return t.Cases((t.Case(body, tuple(tests)), t.Case(ZERO, ()))) if tests else body


def _mean(expander: "Expander", body: Node, shape: Shape, seen: list[str]) -> Node:
    scope = expander.scope
    random = [name for name in random_names(scope, free_names(body)) if name not in seen]
    if not random:
        return body
    try:
        return Joint(expander, random + seen).average(body, shape, seen)
    except UnknownJointError:
        if isinstance(body, t.Negate):
            return t.Negate(_mean(expander, body.operand, shape, seen))
        if not isinstance(body, t.Add):
            raise
        return t.Add(tuple(_mean(expander, term, shape, seen) for term in body.terms))


def moment(expander: "Expander", node: t.Moment) -> Shaped:
    values, tests = _observed(expander, node.given)
    seen = [name for name in values if law_holding(expander.scope, name)]
    arguments = [expander.expand(argument) for argument in node.arguments]
    symbols = free_names(t.Add(tuple(argument for argument, _ in arguments)))
    if symbols and not expander.scope.laws:
        raise NoMeaningError(r"nothing in this moment has a law: declare one with $\sim$")
    if undeclared := [n for n in sorted(symbols) if not expander.knows(n) and n[0] != "?"]:
        raise NoMeaningError(f"declare whether ${undeclared[0]}$ is random")

    def mean(body: Node, shape: Shape) -> Node:
        rows, columns = map(expander.sizes.resolve, shape)
        weighted = _mean(expander, _indicator(tests, body), (rows, columns), seen)
        return (
            t.Divide(weighted, _mean(expander, _indicator(tests), SCALAR, seen))
            if tests
            else weighted
        )

    if node.kind == "mean":
        return substitute(mean(*arguments[0]), values), arguments[0][1]
    centred = [(t.minus(argument, mean(argument, shape)), shape) for argument, shape in arguments]
    (first, first_shape), (second, second_shape) = centred[0], centred[-1]
    for shape in (first_shape, second_shape):
        expander.sizes.require(shape[1], ONE, "take the variance of {}", shape)
    if not expander.sizes.is_scalar(second_shape):
        second = t.call("transpose", second)
    is_square = len(centred) == 1 and first == second
    spread = t.Power(first, t.TWO) if is_square else t.times(first, second)
    shape = first_shape[0], second_shape[0]
    return substitute(mean(spread, shape), values), shape


def probability(expander: "Expander", node: t.Probability) -> Node:
    values, tests = _observed(expander, node.events)
    given, given_tests = _observed(expander, node.given)
    scope = expander.scope
    given = {
        name: value
        for name, value in given.items()
        if law_holding(scope, name) or value != Symbol(name)
    }
    pinned = [name for name, value in values.items() if value != Symbol(name)]
    regions = (region_of_name(expander, name) for name in pinned * (not node.is_density))
    if any(not isinstance(r, t.Sum) and getattr(r, "region", "") != "counts" for r in regions):
        raise NoMeaningError(
            "a continuous variable takes no one value: write its density with a small $p$"
        )
    if values.keys() & given.keys():
        raise NoMeaningError("a variable stands on both sides of the bar")

    def marginal(fixed: dict[str, Node], conditions: list[Node]) -> Node:
        names = [*fixed, *random_names(scope, free_names(t.Add(tuple(conditions))))]
        if not names:
            raise NoMeaningError(r"nothing in this probability has a law: declare one with $\sim$")
        return Joint(expander, names).marginal(_indicator(conditions), list(fixed))

    law = law_holding(scope, next(iter(values), ""))
    direct = (
        law is not None and not (tests or given_tests) and set(names_of(scope, law)) == set(values)
    )
    if law is not None and direct and parents_of(expander, law) == set(given):
        result = instance(expander, law).value(set(values))
    else:
        result = marginal(values | given, tests + given_tests)
        if given or given_tests:
            result = t.Divide(result, marginal(given, given_tests))
    return substitute(result, values | given)
