"""A change of variables in an integral: one variable for another, or polar coordinates."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, permutations

from lecturekit.checker.exact.domain import NEGATIVE, POSITIVE
from lecturekit.checker.exact.proofs import with_translator
from lecturekit.checker.exact.ratio import NotProvedError
from lecturekit.checker.exact.translator import Translator
from lecturekit.checker.meaning.expander import Expander
from lecturekit.checker.meaning.shapes import SCALAR, NoMeaningError
from lecturekit.checker.numeric.search import survey
from lecturekit.checker.setting import Equation, Setting
from lecturekit.notation import tree as t
from lecturekit.notation.layout import split
from lecturekit.notation.reader.names import whole_name
from lecturekit.notation.reader.parser import Parser
from lecturekit.notation.scope import Scope, Variable
from lecturekit.notation.tokens import tokenize
from lecturekit.notation.tree import INFINITY, MINUS_INFINITY, PI, ZERO, Node, Symbol
from lecturekit.notation.walking import children, free_names, substitute, swap, walk

_WHOLE, _UPPER = (MINUS_INFINITY, INFINITY), (ZERO, INFINITY)
_QUARTER = t.Divide(PI, t.TWO)
# The ranges of x and y, and the ranges of the angle that cover them.
_POLAR_REGIONS = {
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
    binders = [
        n for side in sides for n in walk(side) if isinstance(n, t.Integral | t.Over | t.Sum)
    ]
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


def _enclosed(
    node: Node, around: tuple[t.Ranged, ...] = ()
) -> Iterator[tuple[t.Binder, tuple[t.Ranged, ...]]]:
    """Each integral and sum, with those that stand around it."""
    if isinstance(node, t.Integral | t.Over | t.Sum):
        yield node, around
    for child in children(node):
        inside = isinstance(node, t.Integral | t.Sum) and child is node.body
        yield from _enclosed(child, (*around, node) if inside else around)  # type: ignore[arg-type]


def _single(
    old: Node, new: Node, mapping: dict[str, Node], setting: Setting
) -> Iterator[tuple[Node, Node, bool]]:
    ((name, image),) = mapping.items()
    for before, around in _enclosed(old):
        outer = {binder.variable.name for binder in around}
        for target, _ in _enclosed(new):
            dummy = target.variable
            fresh = dummy.name not in outer and dummy.name not in free_names(before)
            if before.variable.name != name or dummy.name not in free_names(image) or not fresh:
                continue
            if type(before) is not type(target) or free_names(target) - free_names(before) - _names(
                setting
            ):
                continue
            body = substitute(before.body, {name: image})
            found = _mapped(before, target, body, image, _inside(setting, around))
            if found is not None:
                yield before, *found


def _names(setting: Setting) -> set[str]:
    return {variable.name for variable in setting.variables} | dict(setting.derived).keys()


def _inside(setting: Setting, around: tuple[t.Ranged, ...]) -> Setting:
    """The setting with the dummies of the enclosing integrals and sums as its variables."""
    for binder in around:
        dummy, relation = binder.variable, "<=" if isinstance(binder, t.Sum) else "<"
        pairs = ((binder.lower, dummy), (dummy, binder.upper))
        bounds = tuple(
            t.Compare(relation, *pair) for pair in pairs if INFINITY not in walk(t.Add(pair))
        )
        variables = tuple(v for v in setting.variables if v.name != dummy.name)
        conditions = tuple(c for c in setting.conditions if dummy.name not in free_names(c))
        variable = Variable(dummy.name, integer=isinstance(binder, t.Sum))
        setting = replace(setting, variables=(*variables, variable), conditions=conditions + bounds)
    return setting


def _mapped(
    before: t.Binder, target: t.Binder, body: Node, image: Node, setting: Setting
) -> tuple[Node, bool] | None:
    dummy = target.variable
    if not isinstance(before, t.Integral) or not isinstance(target, t.Integral):
        raise NoMeaningError("a substitution can be checked only in an integral over an interval")
    slope = t.Derivative(image, dummy)
    lower, upper = (
        (target.upper, target.lower)
        if target.lower == INFINITY or target.upper == MINUS_INFINITY
        else (target.lower, target.upper)
    )
    ends = [t.Limit(image, dummy, lower, 1), t.Limit(image, dummy, upper, -1)]
    for direction in (1, -1):
        wanted = (before.lower, before.upper)[::direction]
        claims = [Equation(end, limit, setting) for end, limit in zip(ends, wanted, strict=True)]
        if all(_agrees(claim) for claim in claims):
            after = t.Integral(t.times(body, slope), dummy, lower, upper)
            return (after if direction > 0 else t.Negate(after)), _is_onto(
                after, slope, image, wanted, setting
            )
    return None


def _agrees(claim: Equation) -> bool:
    found = survey(claim, claim.left, claim.right, most=2)
    return bool(found.agreed) and found.counterexample is None


def _is_onto(
    after: t.Integral, slope: Node, image: Node, wanted: tuple[Node, ...], setting: Setting
) -> bool:
    """Proves that the map is smooth and monotonic, and takes the new limits to the old."""

    def job(translator: Translator) -> bool:
        bindings = translator.bindings
        inside = bindings | {after.variable.name: translator.interior(after, bindings)}
        if translator.scalar(slope, inside).signs() not in (POSITIVE, NEGATIVE):
            return False
        f = translator.function(replace(after, body=image), bindings)
        ends = [translator.end(end, bindings) for end in (after.lower, after.upper)]
        for end, other, side, limit in zip(ends, ends[::-1], (1, -1), wanted, strict=True):
            reached, expected = (
                translator.approach(f, end, other, side),
                translator.end(limit, bindings),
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
