"""Points where an identity is apt to fail though it holds almost everywhere."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from flint import ctx, fmpq

from lecturekit.checker.numeric import scalars, structure
from lecturekit.checker.numeric.compiler import Point
from lecturekit.checker.numeric.landmarks import crossings, roots
from lecturekit.checker.numeric.outcomes import FULL, NoValueError
from lecturekit.checker.numeric.ranges import Range, rational, whole_ends
from lecturekit.checker.numeric.sampling import Mode, Sampler
from lecturekit.notation import tree as t
from lecturekit.notation.scope import Variable
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import free_names

_LARGEST_MARK = 200


def exceptional_points(sampler: Sampler, both: Node, doubts: tuple[Node, ...]) -> Iterator[Point]:
    """One scalar at a time goes to 0, ±1, its closed ends, and the zeros of what may change sign.

    `doubts` are the quantities whose signs the exact engine needed and could not find.
    """
    scalar = [v for v in sampler.setting.variables if not v.shape and v.name not in sampler.sizes]
    pinned: list[dict[str, fmpq]] = [
        dict.fromkeys((v.name for v in scalar), fmpq(n)) for n in (0, 1)
    ]
    for mode in (
        (Mode.SIMPLE, Mode.HIGH) if structure.is_piecewise(both) or doubts else (Mode.SIMPLE,)
    ):
        plan = dict.fromkeys((v.name for v in sampler.setting.variables), mode)
        if (base := sampler.point(plan)) is None:
            continue
        for variable in scalar:
            with ctx.workprec(FULL.bits):
                found = list(_values(sampler, variable, base, both, doubts, mode is Mode.SIMPLE))
            pinned += [base | {variable.name: value} for value in found]
    for values in pinned:
        if (point := sampler.point(dict.fromkeys(values, Mode.SIMPLE), pinned=values)) is not None:
            yield point


def _values(
    sampler: Sampler,
    variable: Variable,
    base: Point,
    both: Node,
    doubts: tuple[Node, ...],
    plain: bool,
) -> Iterator[fmpq]:
    bounds = sampler.range_of(variable.name, sampler.last_of[variable.name], base)
    zeros = _zeros(sampler, variable.name, base, bounds, [*doubts, *_kinks(both, variable.name)])
    ends = [rational(end) for end in (bounds.lower, bounds.upper) if end is not None]
    places = sorted({*zeros, *ends})
    found = [*zeros, *((a + b) / 2 for a, b in pairwise(places) if zeros)]
    found += [place + step for place, step in zip(zeros[:1] + zeros[-1:], (-1, 1), strict=False)]
    if plain:
        exact = (end for end in (bounds.lower, bounds.upper) if isinstance(end, fmpq))
        found += [fmpq(0), fmpq(1), fmpq(-1), *exact]
    if plain and variable.integer:
        least, _ = whole_ends(bounds)
        others = (base[v.name] for v in sampler.setting.variables if v.integer and not v.shape)
        marks = [mark for mark in sampler.marks if 6 < mark <= _LARGEST_MARK]
        found += [
            fmpq((least or 0) + 1),
            fmpq((least or 0) + 2),
            *marks,
            *(mark + 1 for mark in marks),
        ]
        found += [sign * other for other in others for sign in (1, -1)]
    whole = (fmpq(value.floor()) for value in found if abs(value) < 10 * _LARGEST_MARK)
    yield from dict.fromkeys(whole if variable.integer else found)


def _kinks(node: Node, name: str) -> list[Node]:
    is_cheap = not structure.is_approximate(node)
    return structure.critical(node, name) if is_cheap or structure.is_piecewise(node) else []


def _zeros(
    sampler: Sampler, name: str, base: Point, bounds: Range, nodes: list[Node]
) -> list[fmpq]:
    found: set[fmpq] = set()
    start, stop = (
        side * float("inf") if end is None else end
        for end, side in ((bounds.lower, -1), (bounds.upper, 1))
    )
    for node in nodes[:12]:
        if name in free_names(node) and free_names(node) <= base.keys() and isinstance(node, t.Add):
            f = partial(sampler.compiler.of_dummy(node, name), base)
            try:
                is_quadratic = structure.degree(node, frozenset([name])) in (1, 2)
                zeros = roots(f) if is_quadratic else crossings(f, start, stop)
            except NoValueError:
                continue
            found |= {rational(zero) for zero in zeros if scalars.ball(zero).is_finite()}
    return sorted(found)
