"""Expectations that no rule reaches, as averages over seeded draws."""

from typing import TYPE_CHECKING, Any

from flint import arb, fmpq

from lecturekit.checker.meaning.core import Draw
from lecturekit.checker.numeric import matrices
from lecturekit.checker.numeric.matrices import Value
from lecturekit.checker.numeric.outcomes import UnsettledError
from lecturekit.checker.numeric.scalars import Scalar, ball
from lecturekit.notation import tree as t
from lecturekit.notation.walking import free_names

if TYPE_CHECKING:
    from lecturekit.checker.numeric.compiler import Compiler, Function, Point

DRAWS = 20_000
STANDARD_ERRORS = 5  # the half-width of the interval that a simulation gives
# A tail so heavy that one draw carries this share of the spread makes the error meaningless.
_HEAVIEST_SHARE = 0.2


def average(compiler: "Compiler", node: Draw) -> "Function":
    chain = [node]
    while isinstance(chain[-1].body, Draw):
        chain.append(chain[-1].body)
    names = [draw.variable.name for draw in chain]
    dependent = any(free_names(t.Add(draw.parameters)) & set(names) for draw in chain)
    inner = type(compiler)(compiler.run, names[0] if len(names) == 1 else None)
    body = inner.compile(chain[-1].body)
    parameters = [[compiler.compile(part) for part in draw.parameters] for draw in chain]

    def value(point: "Point") -> Value:
        if dependent:
            raise UnsettledError("a law that depends on another can't be simulated")
        columns = []
        for seed, (draw, parts) in enumerate(zip(chain, parameters, strict=True)):
            assert draw.density.draw is not None
            drawn = draw.density.draw(
                [_plain(part(point), rank) for part, rank in zip(parts, draw.ranks, strict=True)],
                DRAWS,
                seed + 1,
            )
            columns.append([_value(row) for row in drawn.tolist()])
        compiler.run.spend(DRAWS * 5)
        samples = [
            body(point | dict(zip(names, row, strict=True))) for row in zip(*columns, strict=True)
        ]
        by_entry = zip(*map(matrices.entries, samples), strict=True)
        return matrices.build(
            *matrices.shape(samples[0]), [_mean(compiler, list(c)) for c in by_entry]
        )

    return value


def _plain(value: Value, rank: int) -> Any:
    rows = [[float(ball(cell)) for cell in row] for row in matrices.rows_of(value)]
    if rank == 2:
        return rows
    return [row[0] for row in rows] if rank else rows[0][0]


def _value(drawn: Any) -> Value:
    if not isinstance(drawn, list):
        return fmpq(drawn) if isinstance(drawn, int) else arb(drawn)
    return matrices.assemble(
        [[_value(c) for c in row] if isinstance(row, list) else [_value(row)] for row in drawn]
    )


def _mean(compiler: "Compiler", cells: list[Scalar]) -> arb:
    numbers = [float(ball(cell)) for cell in cells]
    mean = sum(numbers) / len(numbers)
    squares = [(number - mean) ** 2 for number in numbers]
    if not max(squares) <= _HEAVIEST_SHARE * sum(squares):
        raise UnsettledError("the tails are too heavy for a simulation")
    error = (sum(squares) / (len(numbers) - 1) / len(numbers)) ** 0.5
    compiler.run.standard_error = max(compiler.run.standard_error, error)
    return compiler.run.estimated(
        arb(mean), arb(STANDARD_ERRORS * error + 1e-12 * abs(mean)), arb(mean)
    )
