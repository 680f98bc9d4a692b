"""Translates derivatives, sums, products, integrals and limits."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from flint import fmpq

from lecturekit.checker import differentiate
from lecturekit.checker.exact import arrays, functions, integrals, limits, sums
from lecturekit.checker.exact.domain import SIGNS_OF
from lecturekit.checker.exact.functions import UnknownSignError
from lecturekit.checker.exact.integrals import End
from lecturekit.checker.exact.parts import DivergentError, borrowed_dummy, dummy
from lecturekit.checker.exact.probes import entrywise
from lecturekit.checker.exact.ratio import NotProvedError, NotScalarError
from lecturekit.checker.exact.substitution import substitute
from lecturekit.checker.exact.values import Value, of_atom
from lecturekit.checker.meaning.core import Directional
from lecturekit.notation import tree as t
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import contains, free_names, walk

if TYPE_CHECKING:
    from lecturekit.checker.exact.translator import Bindings, Translated, Translator


def derivative(
    translator: "Translator", node: t.Derivative | Directional, bindings: "Bindings"
) -> "Translated":
    name = min(free_names(node.wrt if isinstance(node, Directional) else node.variable))
    if not contains(node.body, t.Antiderivative):  # it must exist, and converge, all around
        translator.translate(node.body, bindings | {name: _around(bindings[name])})
    tests = (c for part in walk(node.body) if isinstance(part, t.Case) for c in part.conditions)
    if any(
        isinstance(c, t.Compare)
        and c.relation != "<"
        and name in free_names(c)
        and not _is_strict(translator, c, bindings)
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
    translator.domain.use("derivative")
    return translator.translate(slope, bindings)


def _around(place: "Translated") -> "Translated":
    """A real symbol stands for its neighbours too. A number or an integer does not."""
    if not isinstance(place, Value):
        return place
    atoms = (place.domain.atoms[i] for i in place.uses)
    if any(
        atom.kind in ("symbol", "dummy", "entry", "word") and not atom.integer for atom in atoms
    ):
        return place
    reach = place.like(fmpq(1, 10**9))
    return place + dummy(place.domain, -reach, reach).ratio


def _is_strict(translator: "Translator", condition: t.Compare, bindings: "Bindings") -> bool:
    free = free_names(condition) <= bindings.keys() and condition.relation in SIGNS_OF
    return free and translator.decide(t.Compare("!=", condition.left, condition.right), bindings)


def limit_of(translator: "Translator", node: Node, bindings: "Bindings") -> End:
    if node in (t.INFINITY, t.MINUS_INFINITY):
        return 1 if node == t.INFINITY else -1
    return translator.scalar(node, bindings)


def function(
    translator: "Translator", node: t.Binder, bindings: "Bindings"
) -> Callable[[Value], Value]:
    return lambda x: translator.scalar(node.body, bindings | {node.variable.name: x})


def sum_or_product(
    translator: "Translator", node: t.Sum | t.Product, bindings: "Bindings"
) -> "Translated":
    lower, name = translator.scalar(node.lower, bindings), node.variable.name
    upper = None if node.upper == t.INFINITY else translator.scalar(node.upper, bindings)
    is_sum = isinstance(node, t.Sum)

    def each(k: Value) -> "Translated":
        value = translator.translate(node.body, bindings | {name: k})
        return value if is_sum or not isinstance(value, Value) else functions.log(value)

    if (indices := sums.written_out(lower, upper)) is not None:
        parts = [translator.translate(node.body, bindings | {name: k}) for k in indices]
        return (
            (arrays.add(parts) if parts else lower.like(0))
            if is_sum
            else arrays.multiply(translator, parts)
        )
    if not is_sum and name not in free_names(node.body) and upper is not None:
        return functions.power(translator.scalar(node.body, bindings), upper - lower + 1)
    found = (
        _over_whole_arrays(translator, each, lower, upper)
        if contains(node.body, t.Entry, t.Filled)
        else None
    )
    if found is None:
        found = _added(translator, each, lower, upper)
    return found if is_sum or not isinstance(found, Value) else functions.exp(found)


def _added(
    translator: "Translator",
    each: Callable[[Value], "Translated"],
    lower: Value,
    upper: Value | None,
    cuts: int = 0,
) -> "Translated":
    if (indices := sums.written_out(lower, upper)) is not None:
        return arrays.add([lower.like(0), *map(each, indices)])
    with borrowed_dummy(translator.domain, lower, upper, integer=True) as k:
        translator.domain.indices.add(k.index)
        try:
            summand = each(of_atom(translator.domain, k))
        except UnknownSignError as error:
            place = (
                integrals.zero_of(error.value, k, of_atom(translator.domain, k))
                if cuts < 2
                else None
            )
            if (
                place is None
                or not place.is_integer
                or not integrals.is_inside(place, lower, upper or 1)
            ):
                raise
            pieces = [(lower, place - 1), (place + 1, upper)]
            return arrays.add(
                [each(place), *(_added(translator, each, *ends, cuts + 1) for ends in pieces)]
            )
        return entrywise(summand, lambda value: sums.over(translator.words, value, k, lower, upper))


def _over_whole_arrays(
    translator: "Translator",
    each: Callable[[Value], "Translated"],
    lower: Value,
    upper: Value | None,
) -> "Translated | None":
    """A sum from 2 to K - 1 is that from 1 to K less two terms, if those exist."""
    if upper is None or lower.whole is None or not 1 <= lower.whole <= 3:
        return None
    short = -int(upper.flat().offset) if -3 <= upper.flat().offset < 0 else 0
    extra = [*map(lower.like, range(1, lower.whole)), *(upper + i + 1 for i in range(short))]
    try:
        less = [arrays.multiply(translator, [each(k), lower.like(-1)]) for k in extra]
        return (
            arrays.add([_added(translator, each, lower.like(1), upper + short), *less])
            if extra
            else None
        )
    except NotProvedError:
        return None


def analysis(
    translator: "Translator", node: t.Integral | t.Bracket | t.Limit, bindings: "Bindings"
) -> "Translated":
    domain, f = translator.domain, function(translator, node, bindings)
    if isinstance(node, t.Limit):
        target = limit_of(translator, node.target, bindings)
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
    lower, upper = (
        limit_of(translator, node.lower, bindings),
        limit_of(translator, node.upper, bindings),
    )
    if isinstance(node, t.Bracket):
        top, bottom = (
            approach(translator, f, upper, lower, -1),
            approach(translator, f, lower, upper, 1),
        )
        if isinstance(top, int) or isinstance(bottom, int):
            raise NotProvedError("the bracket is infinite at an end")
        return top - bottom
    if isinstance(node.body, t.Derivative) and node.body.variable == node.variable:
        try:
            return _fundamental(translator, node, node.body.body, bindings)
        except NotProvedError:
            pass
    try:
        return integrals.integrate(domain, f, lower, upper)
    except NotScalarError:
        x = interior(translator, node, bindings)
    atom = domain.atoms[max(x.uses)]

    def integrated(entry: Value) -> Value:
        return integrals.integrate(domain, partial(substitute, entry, atom), lower, upper)

    return entrywise(
        translator.translate(node.body, bindings | {node.variable.name: x}), integrated
    )


def approach(
    translator: "Translator", f: Callable[[Value], Value], end: End, other: End, side: int
) -> End:
    """The value of f at one end of a range, or its limit from inside."""
    try:
        if isinstance(end, Value):
            return f(end)
    except NotProvedError:
        pass
    try:
        return limits.limit(translator.domain, f, end, side, other)
    except DivergentError as error:
        if not error.sign or error.source is not None:
            raise NotProvedError("no rule takes this limit") from None
        return error.sign


def interior(translator: "Translator", node: t.Ranged, bindings: "Bindings") -> Value:
    """A dummy strictly between the limits, at which no divisor may vanish."""
    ends = [limit_of(translator, end, bindings) for end in (node.lower, node.upper)]
    if not integrals.is_ordered(*ends):
        raise NotProvedError("the limits may be in either order")
    lower, upper = (end if isinstance(end, Value) else None for end in ends)
    x = dummy(translator.domain, lower, upper)
    translator.domain.indices.add(x.index)
    return of_atom(translator.domain, x)


def _fundamental(
    translator: "Translator", node: t.Integral, antiderivative: Node, bindings: "Bindings"
) -> "Translated":
    """∫ F' = [F], if F and F' exist all through the range."""
    translator.scalar(
        node.body, bindings | {node.variable.name: interior(translator, node, bindings)}
    )
    translator.domain.use("fundamental-theorem")
    return translator.translate(
        t.Bracket(antiderivative, node.variable, node.lower, node.upper), bindings
    )
