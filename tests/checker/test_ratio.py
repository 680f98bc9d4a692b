"""The rational functions, held against FLINT's own printing and factoring."""

from flint import fmpq
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lecturekit.checker.exact import polynomials
from lecturekit.checker.exact.ratio import Ring

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)
ROOM = 12
terms = st.dictionaries(
    st.lists(st.integers(0, ROOM - 1), max_size=3).map(
        lambda factors: tuple(map(factors.count, range(ROOM)))
    ),
    st.builds(fmpq, st.integers(-3, 3), st.integers(1, 3)),
    max_size=4,
).map(polynomials.context(ROOM).from_dict)


@quick
@given(terms)
def test_a_polynomial_is_written_as_flint_writes_it(polynomial):
    assert polynomials.written(polynomial) == str(polynomial)


@quick
@given(terms, terms)
def test_factors_are_those_of_the_whole_ring(first, second):
    assume(not (product := first * second).is_constant())
    scale, factors = Ring(ROOM).of(product).factors()
    assert (scale, [(factor.num, power) for factor, power in factors]) == product.factor()


@quick
@given(terms, terms)
def test_equal_ratios_are_one_object(first, second):
    assume(not second.is_zero())
    ring = Ring(ROOM)
    a, b = ring.of(first), ring.of(second)
    assert (a / b + 1) * b is a + b
    assert (a == b) == (first == second)


def test_ratios_with_one_outline_stay_apart():
    ring = Ring(2)
    x, y = ring.variable(0), ring.variable(1)
    first, second = x**2 + 2 * y + 1, x + 3 * y + 1
    assert polynomials.outline(first.num) == polynomials.outline(second.num)
    assert first != second
    assert x / first != x / second
    assert first not in (None, 0, 1)
