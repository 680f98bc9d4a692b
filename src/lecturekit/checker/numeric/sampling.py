"""Seeded points of a setting: simple ones first, then generic ones, then every edge."""

import random
from collections.abc import Iterator
from enum import Enum, auto
from functools import partial

from flint import ctx, fmpq

from lecturekit.checker.meaning.families import total_of
from lecturekit.checker.numeric import matrices, scalars, structure
from lecturekit.checker.numeric.compiler import Compiler, Point
from lecturekit.checker.numeric.landmarks import roots
from lecturekit.checker.numeric.matrices import Value, multiply, tabulate, transpose
from lecturekit.checker.numeric.outcomes import NoValueError, Run
from lecturekit.checker.numeric.ranges import Range, rational, whole_ends
from lecturekit.checker.numeric.scalars import Scalar
from lecturekit.checker.setting import Equation
from lecturekit.notation import tree as t
from lecturekit.notation.scope import ENTRY, Variable
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import free_names

_ATTEMPTS = 30
_SIMPLE = (3, 2, 5, 4, 7, 6)
_SIMPLE_SHARES = (fmpq(1, 4), fmpq(2, 5), fmpq(7, 10), fmpq(1, 10), fmpq(4, 5))
# How far each size is above its least value, in turn. Unequal sizes expose a lost transpose.
_SIZES = ((1, 2, 3), (2, 1, 0), (1, 1, 1), (3, 0, 1), (0, 2, 1), (2, 2, 1))


class Mode(Enum):
    SIMPLE = auto()
    NEGATIVE = auto()
    GENERIC = auto()
    LOW = auto()
    HIGH = auto()
    SPECIAL = auto()


class Sampler:
    """With `gentle`, edges are approached less closely, as numerical integration needs.

    `marks` are the numbers printed in the equation, near which its sides may change character.
    """

    def __init__(self, equation: Equation, gentle: bool, marks: list[fmpq], run: Run) -> None:
        setting = equation.setting
        self.setting, self.gentle, self.marks = setting, gentle, marks
        self.compiler = Compiler(run)
        self.random = random.Random(0)
        self.sizes = equation.sizes
        order = [variable.name for variable in setting.variables]
        self.last_of: dict[str, list[Node]] = {name: [] for name in ["", *order]}
        for condition in setting.conditions:
            self.last_of[max(free_names(condition), key=order.index, default="")].append(condition)

    def points(self, extra: int) -> Iterator[Point]:
        """Each edge of each variable is visited, and then `extra` mixtures of them."""
        for turn, plan in enumerate(self._plans(extra)):
            if (point := self.point(plan, turn)) is not None:
                yield point

    def _plans(self, extra: int) -> Iterator[dict[str, Mode]]:
        names = [variable.name for variable in self.setting.variables]
        for mode in (Mode.SIMPLE, Mode.NEGATIVE, Mode.GENERIC, Mode.LOW, Mode.HIGH, Mode.GENERIC):
            yield dict.fromkeys(names, mode)
        for mode in (Mode.LOW, Mode.HIGH):
            yield from ({name: mode} for name in names if len(names) > 1)
        yield from ({v.name: Mode.SPECIAL} for v in self.setting.variables if v.shape)
        choose, mixed = random.Random(1).choice, list(Mode)[2:]
        for _ in range(extra):
            yield {name: choose(mixed) for name in names}

    def _value(self, node: Node, point: Point) -> Value:
        return self.compiler.compile(node)(point)

    def point(
        self, plan: dict[str, Mode], turn: int = 0, pinned: Point | None = None
    ) -> Point | None:
        """None if no values were found that meet the conditions."""
        for attempt in range(2 if pinned else _ATTEMPTS):
            try:
                with ctx.workprec(self.compiler.run.effort.bits):
                    if (point := self._attempt(plan, turn, attempt, pinned or {})) is not None:
                        return point
            except NoValueError:
                continue
        return None

    def _attempt(
        self, plan: dict[str, Mode], turn: int, attempt: int, pinned: Point
    ) -> Point | None:
        point: Point = {}
        if not all(self._value(condition, point) for condition in self.last_of[""]):
            return None
        for position, variable in enumerate(self.setting.variables):
            mode = plan.get(variable.name, Mode.GENERIC)
            if attempt and self.random.random() < attempt / 8:
                mode = self.random.choice(
                    [Mode.GENERIC, Mode.GENERIC, Mode.SIMPLE, Mode.HIGH, Mode.LOW]
                )
            conditions = self.last_of[variable.name]
            if variable.name in pinned:
                point[variable.name] = pinned[variable.name]
            elif variable.shape:
                point[variable.name] = self._array(variable, mode, point)
            else:
                bounds = self.range_of(variable.name, conditions, point)
                if variable.name in self.sizes:
                    point[variable.name] = self._size(bounds, position, turn + attempt)
                else:
                    point[variable.name] = self._scalar(
                        bounds, variable.integer, mode, position + attempt
                    )
            if not all(self._value(condition, point) for condition in conditions):
                return None
        for name, value in self.setting.derived:
            point[name] = self._value(value, point)
        return point

    def range_of(self, name: str, conditions: list[Node], point: Point) -> Range:
        """The bounds from the conditions that are linear in `name`. The rest are tested after."""
        bounds = Range()
        for condition in conditions:
            if isinstance(condition, t.Compare) and condition.relation in ("<", "<=", "="):
                gap = t.minus(condition.right, condition.left)
                degree = structure.degree(gap, frozenset([name]))
                if degree == 2 and condition.relation == "=":
                    found = roots(partial(self.compiler.of_dummy(gap, name), point))
                    bounds.lower = bounds.upper = self.random.choice(found[::2] or [fmpq(0)])
                elif degree == 1 and not _is_infinite(condition):
                    start, end = (self._value(gap, point | {name: fmpq(x)}) for x in (0, 1))
                    if not isinstance(start, matrices.MATRICES) and (
                        slope := scalars.sign_or_zero(end - start)
                    ):
                        bounds.narrow(condition.relation, start / (start - end), slope > 0)
        return bounds

    def _size(self, bounds: Range, position: int, turn: int) -> fmpq:
        least, most = whole_ends(bounds)
        pattern = _SIZES[turn % len(_SIZES)]
        step = pattern[position % 3] + (turn % 11 == 10 and not self.gentle) * 3
        size = (least or 1) + (min(step, 2) if self.gentle else step)
        return fmpq(size if most is None else min(size, most))

    def _scalar(self, bounds: Range, integer: bool, mode: Mode, position: int) -> Scalar:
        if integer:
            return fmpq(self._integer(*whole_ends(bounds), mode, position))
        lower, upper = bounds.lower, bounds.upper
        if lower is not None and upper is not None and scalars.sign_or_zero(upper - lower) <= 0:
            return lower
        if mode is Mode.SPECIAL:
            near = self.random.choice([fmpq(0), fmpq(1), *self.marks]) * self.random.choice(
                [1, 1, -1]
            )
            near += self.random.choice([0, 0, 1, -1]) * fmpq(1, 50)
            if (lower is None or near > lower) and (upper is None or near < upper):
                return near
        touches = self.random.random() < 0.5
        if mode is Mode.LOW and isinstance(lower, fmpq) and not bounds.open_below and touches:
            return lower
        if mode is Mode.HIGH and isinstance(upper, fmpq) and not bounds.open_above and touches:
            return upper
        if lower is not None and upper is not None:
            return rational(lower + (upper - lower) * self._share(mode, position))
        if lower is not None:
            return rational(lower + self._distance(mode, position))
        if upper is not None:
            mirrored = {Mode.LOW: Mode.HIGH, Mode.HIGH: Mode.LOW}.get(mode, mode)
            return rational(upper - self._distance(mirrored, position))
        negative = mode in (Mode.LOW, Mode.NEGATIVE) or (mode is Mode.GENERIC and touches)
        return self._distance(Mode.HIGH if mode is Mode.LOW else mode, position) * (
            -1 if negative else 1
        )

    def _distance(self, mode: Mode, position: int) -> fmpq:
        jitter = fmpq(self.random.randint(100, 199), 100)
        if mode is Mode.SIMPLE:
            return fmpq(_SIMPLE[position % len(_SIMPLE)])
        if mode is Mode.NEGATIVE:
            return fmpq((1, 3, 5, 7)[position % 4], 2)
        if mode is Mode.LOW:
            return jitter / (25 if self.gentle else self.random.choice([20, 1000]))
        if mode is Mode.HIGH:
            return jitter * (10 if self.gentle else self.random.choice([10, 100, 1000]))
        return fmpq(self.random.randint(200, 4500), 1000)

    def _share(self, mode: Mode, position: int) -> fmpq:
        if mode in (Mode.SIMPLE, Mode.NEGATIVE):
            share = _SIMPLE_SHARES[position % len(_SIMPLE_SHARES)]
            return share if mode is Mode.SIMPLE else 1 - share
        if mode in (Mode.LOW, Mode.HIGH):
            gap = self._distance(Mode.LOW, position) / 2
            return gap if mode is Mode.LOW else 1 - gap
        return fmpq(self.random.randint(50, 950), 1000)

    def _integer(self, least: int | None, most: int | None, mode: Mode, position: int) -> int:
        steps = {
            Mode.SIMPLE: _SIMPLE[position % len(_SIMPLE)],
            Mode.NEGATIVE: 1 + position % 2,
            Mode.GENERIC: self.random.randint(2, 7),
            Mode.LOW: 0,
            Mode.HIGH: self.random.randint(8, 13 if self.gentle or self.sizes else 45),
            Mode.SPECIAL: self.random.choice(
                [1, 1, 2, *(int(m.floor()) + 1 for m in self.marks if m < 60)]
            ),
        }
        if least is None and most is None:
            negative = mode in (Mode.NEGATIVE, Mode.LOW) or (
                mode is Mode.GENERIC and steps[mode] % 3 == 0
            )
            return steps[Mode.GENERIC if mode is Mode.LOW else mode] * (-1 if negative else 1) - (
                mode is Mode.SPECIAL
            )
        if least is None or most is None:
            return least + steps[mode] if least is not None else (most or 0) - steps[mode]
        if mode is Mode.HIGH or most <= least:
            return most
        return (
            self.random.randint(least, most)
            if mode is Mode.GENERIC
            else least + steps[mode] % (most - least + 1)
        )

    def _array(self, variable: Variable, mode: Mode, point: Point) -> Value:
        rows, columns = (*(matrices.size(self._value(size, point)) for size in variable.shape), 1)[
            :2
        ]
        simple = mode in (Mode.SIMPLE, Mode.NEGATIVE)
        stretch = 8 if self.gentle else 20
        scale = {Mode.LOW: fmpq(1, stretch), Mode.HIGH: fmpq(stretch)}.get(mode, fmpq(1))

        def free(i: int, j: int) -> fmpq:
            if simple:
                return fmpq(self.random.choice([-2, -1, 1, 2, 3]))
            if mode is Mode.SPECIAL and (i, j) == (0, 0):
                return fmpq(0)
            return fmpq(self.random.choice([-1, 1]) * self.random.randint(1, 29), 10) * scale

        if variable.structure in ("symmetric", "definite", "orthogonal"):
            return self._structured(variable.structure, tabulate(rows, columns, free), scale)
        if not (variable.entries or variable.integer or variable.structure):
            return tabulate(rows, columns, free)
        bounds = self.range_of(ENTRY, list(variable.entries), point)
        mode = Mode.GENERIC if mode in (Mode.HIGH, Mode.SPECIAL) else mode
        modes = [mode if i == 0 or simple else Mode.GENERIC for i in range(rows * columns)]
        cells = [self._scalar(bounds, variable.integer, m, i) for i, m in enumerate(modes)]
        total = total_of(variable.name, tuple(self.last_of[variable.name]))
        if total is not None or variable.structure == "simplex":
            cells = self._adding_up(cells, self._value(total or t.ONE, point), variable.integer)
        if not all(
            self._value(c, point | {ENTRY: cell}) for c in variable.entries for cell in cells
        ):
            raise NoValueError
        return matrices.build(rows, columns, cells)

    def _adding_up(self, cells: list[Scalar], total: Scalar, integer: bool) -> list[Scalar]:
        if integer:
            bins = [
                self.random.randrange(len(cells))
                for _ in range(min(scalars.whole(total) or 0, 500))
            ]
            return [fmpq(bins.count(i)) for i in range(len(cells))]
        if all(cell > 0 for cell in cells) and total > 0:
            return [cell * total / sum(cells, fmpq(0)) for cell in cells]
        return [*cells[:-1], total - sum(cells[:-1], fmpq(0))]

    def _structured(self, kind: str, free: Value, scale: fmpq) -> Value:
        count = matrices.shape(free)[0]
        identity = tabulate(count, count, lambda i, j: i == j)
        cells = matrices.rows_of(free)
        if kind == "symmetric":
            return tabulate(count, count, lambda i, j: cells[max(i, j)][min(i, j)])
        if kind == "definite":
            lower = tabulate(count, count, lambda i, j: cells[i][j] if j <= i else 0)
            return multiply(lower, transpose(lower)) + identity * scale**2
        skew = free - transpose(free)
        flip = self.random.choice([1, -1])  # both rotations and reflections
        mirror = tabulate(count, count, lambda i, j: (flip if i == 0 else 1) * (i == j))
        return multiply(multiply(identity - skew, matrices.inverse(identity + skew)), mirror)


def _is_infinite(condition: t.Compare) -> bool:
    return bool({condition.left, condition.right} & {t.INFINITY, t.MINUS_INFINITY})
