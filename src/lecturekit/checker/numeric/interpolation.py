"""The mean of a polynomial in independent coordinates, from its values on a lattice."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from math import comb, factorial
from operator import itemgetter

from flint import fmpq, fmpz

from lecturekit.checker.numeric import matrices
from lecturekit.checker.numeric.matrices import Value, multiply
from lecturekit.checker.numeric.outcomes import UnsettledError
from lecturekit.checker.numeric.scalars import Scalar

Moments = Callable[[int], Scalar]
MAX_DEGREE = 24


class OtherWeightError(UnsettledError):
    pass


def lattice(dimension: int, degree: int) -> Iterator[tuple[int, ...]]:
    if dimension == 0:
        yield ()
        return
    for first in range(degree + 1):
        yield from ((first, *rest) for rest in lattice(dimension - 1, degree - first))


def polynomial_mean(
    f: Callable[[Sequence[fmpq]], Value], degree: int, moments: Sequence[Moments]
) -> Value:
    """The mean of a polynomial in independent coordinates, by Newton's interpolation."""
    if degree > MAX_DEGREE or comb(degree + len(moments), degree) > 5000:
        raise OtherWeightError("the polynomial's degree is too high")
    table = {z: f([fmpq(c) for c in z]) for z in lattice(len(moments), degree)}
    for axis in range(len(moments)):
        downward = sorted((z for z in table if z[axis]), key=itemgetter(axis), reverse=True)
        for order in range(1, degree + 1):
            for z in downward:
                if z[axis] < order:
                    break
                before = (*z[:axis], z[axis] - 1, *z[axis + 1 :])
                table[z] = matrices.add(table[z], -table[before])
    binomial_means = [[_binomial_mean(m, order) for order in range(degree + 1)] for m in moments]
    terms = (
        reduce(
            multiply, (means[order] for means, order in zip(binomial_means, z, strict=True)), value
        )
        for z, value in table.items()
    )
    return reduce(matrices.add, terms)


def _binomial_mean(moments: Moments, order: int) -> Scalar:
    powers = (fmpz.stirling_s1(order, power) * moments(power) for power in range(order + 1))
    mean: Scalar = sum(powers, fmpq(0)) / factorial(order)
    return mean


def normal_moment(power: int) -> Scalar:
    return (
        fmpq(0) if power % 2 else fmpq(factorial(power), factorial(power // 2) * 2 ** (power // 2))
    )
