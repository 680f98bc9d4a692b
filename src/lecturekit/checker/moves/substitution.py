"""A change of variables in an integral: one dummy for another, or polar coordinates."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, permutations

from lecturekit.checker.exact import calculus
from lecturekit.checker.exact.domain import NEGATIVE, POSITIVE
from lecturekit.checker.exact.proofs import prove, with_translator
from lecturekit.checker.exact.ratio import NotProvedError
from lecturekit.checker.exact.translator import Translator
from lecturekit.checker.integrands import OPERATORS, Layers, inside
from lecturekit.checker.meaning.core import Gradient
from lecturekit.checker.meaning.expander import Expander
from lecturekit.checker.meaning.shapes import SCALAR, NoMeaningError
from lecturekit.checker.numeric.search import survey
from lecturekit.checker.numeric.structure import degree
from lecturekit.checker.setting import Equation, Setting
from lecturekit.notation import tree as t
from lecturekit.notation.layout import split
from lecturekit.notation.reader.names import whole_name
from lecturekit.notation.reader.parser import Parser
from lecturekit.notation.scope import Scope
from lecturekit.notation.tokens import tokenize
from lecturekit.notation.tree import INFINITY, MINUS_INFINITY, PI, ZERO, Node, Symbol
from lecturekit.notation.walking import children, free_names, substitute, swap, walk

_Range = tuple[Node, Node]
_WHOLE, _UPPER = (MINUS_INFINITY, INFINITY), (ZERO, INFINITY)
_QUARTER = t.Divide(PI, t.TWO)
# The ranges of x and y, and the ranges of the angle that cover them.
_POLAR_REGIONS: dict[tuple[_Range, _Range], list[_Range]] = {
    (_WHOLE, _WHOLE): [(ZERO, t.times(t.TWO, PI)), (t.Negate(PI), PI)],
    (_WHOLE, _UPPER): [(ZERO, PI)],
    (_UPPER, _WHOLE): [(t.Negate(_QUARTER), _QUARTER)],
    (_UPPER, _UPPER): [(ZERO, _QUARTER)],
}


@dataclass(frozen=True)
class Rewritten:
    """One side with the substitution carried out, beside the other as it is printed.

    It `is_exact` if the map was proved to take the one range onto the other.
    """

    expected: Node
    printed: Node
    is_exact: bool


def rewritings(equation: Equation, argument: str, scope: Scope) -> Iterator[Rewritten]:
    sides = equation.left, equation.right
    binders = [n for side in sides for n in walk(side) if isinstance(n, OPERATORS)]
    mapping = _read(argument, scope, binders)
    for old, new in permutations(sides):
        pairs = list(
            _polar(old, new, mapping)
            if len(mapping) > 1
            else _single(old, new, mapping, equation.setting)
        )
        for count in range(min(len(pairs), 3), 0, -1):
            for chosen in combinations(pairs[:6], count):
                expected = old
                for before, after, _ in chosen:
                    expected = swap(expected, before, after)
                yield Rewritten(expected, new, all(exact for _, _, exact in chosen))


def _read(
    argument: str, scope: Scope, binders: list[t.Integral | t.Over | t.Sum]
) -> dict[str, Node]:
    dummies = {
        b.variable.name: (b.size, t.ONE) if isinstance(b, t.Over) and b.size else SCALAR
        for b in binders
    }
    expander, mapping = Expander(scope), {}
    for part in split(tokenize(argument), ",", ";"):
        halves = split(part, "=")
        name = whole_name(halves[0]) if len(halves) == 2 else None
        if name is None or name.full not in dummies:
            raise NoMeaningError(
                "write a substitution as “x = ...”, with a dummy of this link on the left"
            )
        with expander.binding(dummies):
            mapping[name.full] = expander.whole(Parser(part, scope).read(halves[1], dummies))
    return mapping


def _enclosed(node: Node, around: Layers = ()) -> Iterator[tuple[t.Binder, Layers]]:
    """Each integral and sum, with those that stand around it."""
    if isinstance(node, OPERATORS):
        yield node, around
    for position, child in enumerate(children(node)):
        is_body = position == 0
        inner = (*around, node) if isinstance(node, OPERATORS) and is_body else around
        yield from _enclosed(child, inner)


def _single(
    old: Node, new: Node, mapping: dict[str, Node], setting: Setting
) -> Iterator[tuple[Node, Node, bool]]:
    ((name, image),) = mapping.items()
    for before, around in _enclosed(old):
        here = inside(setting, around)
        known = {variable.name for variable in here.variables} | dict(here.derived).keys()
        for target, _ in _enclosed(new):
            dummy = target.variable.name
            fits = type(before) is type(target) and before.variable.name == name
            is_new = dummy in free_names(image) and dummy not in free_names(before)
            if fits and is_new and free_names(replace(target, body=image)) <= known:
                after = replace(target, body=substitute(before.body, {name: image}))
                if found := _MAPS[type(before)](before, after, image, here):
                    yield before, *found


def _interval(
    before: t.Integral, after: t.Integral, image: Node, setting: Setting
) -> tuple[Node, bool] | None:
    dummy = after.variable
    if after.lower == INFINITY or after.upper == MINUS_INFINITY:
        after = replace(after, lower=after.upper, upper=after.lower)
    slope = t.Derivative(image, dummy)
    ends = [t.Limit(image, dummy, after.lower, 1), t.Limit(image, dummy, after.upper, -1)]
    for direction in (1, -1):
        wanted = (before.lower, before.upper)[::direction]
        if all(_agrees(Equation(*pair, setting)) for pair in zip(ends, wanted, strict=True)):
            after = replace(after, body=t.times(slope, after.body))
            return after if direction > 0 else t.Negate(after), _is_onto(
                after, slope, image, wanted, setting
            )
    return None


def _index(before: t.Sum, after: t.Sum, image: Node, setting: Setting) -> tuple[Node, bool] | None:
    """A shift or a reflection of the index."""
    name = after.variable.name

    def holds(left: Node, right: Node, where: Setting = setting) -> bool:
        return prove(Equation(left, right, where)).rules is not None

    def reaches(end: Node, wanted: Node, direction: int) -> bool:
        if INFINITY in (end, wanted):
            return end == wanted and direction > 0
        return holds(substitute(image, {name: end}), wanted)

    for direction in (1, -1):
        wanted = (before.lower, before.upper)[::direction]
        is_step = holds(
            t.Derivative(image, after.variable), t.number(direction), inside(setting, (after,))
        )
        if is_step and all(map(reaches, (after.lower, after.upper), wanted, [direction] * 2)):
            return after, True
    return None


def _space(
    before: t.Over, after: t.Over, image: Node, setting: Setting
) -> tuple[Node, bool] | None:
    """An affine map of the whole space, which scales volumes by its determinant."""
    dummy, size = after.variable, after.size or t.ONE
    if {before.region, after.region} != {"space"} or degree(image, frozenset([dummy.name])) != 1:
        raise NoMeaningError("a substitution for a vector must be linear, and over the whole space")
    volume = t.call("abs", t.call("det", Gradient(image, dummy, size, size, second=True)))

    def is_invertible(translator: Translator) -> bool:
        return translator.scalar(volume, translator.bindings).holds(POSITIVE)

    try:
        exact = with_translator(inside(setting, (after,)), is_invertible)
    except NotProvedError:
        exact = False
    return replace(after, body=t.times(volume, after.body)), exact


_MAPS: dict[type[Node], Callable[..., tuple[Node, bool] | None]] = {
    t.Integral: _interval,
    t.Sum: _index,
    t.Over: _space,
}


def _agrees(claim: Equation) -> bool:
    found = survey(claim, claim.left, claim.right, most=2)
    return bool(found.agreed) and found.counterexample is None


def _is_onto(
    after: t.Integral, slope: Node, image: Node, wanted: tuple[Node, ...], setting: Setting
) -> bool:
    """Proves that the map is smooth and monotonic, and takes the new limits to the old."""

    def job(translator: Translator) -> bool:
        bindings = translator.bindings
        within = bindings | {after.variable.name: calculus.interior(translator, after, bindings)}
        if translator.scalar(slope, within).signs() not in (POSITIVE, NEGATIVE):
            return False
        f = calculus.function(translator, replace(after, body=image), bindings)
        ends = [calculus.limit_of(translator, end, bindings) for end in (after.lower, after.upper)]
        for end, other, side, limit in zip(ends, ends[::-1], (1, -1), wanted, strict=True):
            reached, expected = (
                calculus.approach(translator, f, end, other, side),
                calculus.limit_of(translator, limit, bindings),
            )
            same = (
                reached == expected
                if isinstance(reached, int) or isinstance(expected, int)
                else (reached - expected).is_zero()
            )
            if not same:
                return False
        return True

    try:
        return with_translator(setting, job)
    except NotProvedError:
        return False


def _pairs(side: Node) -> Iterator[tuple[t.Integral, dict[str, tuple[Node, Node]], Node]]:
    """Each double integral, with the ranges of its two dummies and its integrand."""
    for node in walk(side):
        if isinstance(node, t.Integral) and isinstance(inner := node.body, t.Integral):
            yield node, {i.variable.name: (i.lower, i.upper) for i in (node, inner)}, inner.body


def _polar(old: Node, new: Node, mapping: dict[str, Node]) -> Iterator[tuple[Node, Node, bool]]:
    for (before, ranges, body), (target, polar, _) in (
        (a, b) for a in _pairs(old) for b in _pairs(new)
    ):
        for (x, y), (r, angle) in (
            (a, b) for a in permutations(ranges) for b in permutations(polar)
        ):
            wanted = {
                n: t.times(Symbol(r), t.call(f, Symbol(angle))) for n, f in ((x, "cos"), (y, "sin"))
            }
            covers = (
                polar[angle] in _POLAR_REGIONS.get((ranges[x], ranges[y]), [])
                and polar[r] == _UPPER
            )
            if mapping == wanted and covers and not {r, angle} & free_names(before):
                assert isinstance(target.body, t.Integral)
                inner = replace(target.body, body=t.times(substitute(body, mapping), Symbol(r)))
                yield before, replace(target, body=inner), True
