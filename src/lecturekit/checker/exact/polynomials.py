"""What the rational functions ask of FLINT's polynomials.

Nothing here calls `str` on one: python-flint 0.9 never frees that text, some 400 bytes a term.
"""

from collections.abc import Hashable
from functools import cache
from itertools import compress, count
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

Polynomial = Any  # an fmpq_mpoly


@cache
def context(room: int) -> Any:
    return fmpq_mpoly_ctx.get(("a", room), "lex")


def outline(polynomial: Polynomial) -> tuple[frozenset[int], Hashable]:
    """Its variables, and a few numbers. Equal polynomials share them, and few others do."""
    terms = len(polynomial)
    if not terms:
        return frozenset(), None
    first, last = polynomial.coefficient(0), polynomial.coefficient(terms - 1)
    variables = frozenset(compress(count(), polynomial.degrees()))
    return variables, (terms, int(first.p), int(first.q), int(last.p))


def factored(
    polynomial: Polynomial, variables: frozenset[int]
) -> tuple[fmpq, list[tuple[Polynomial, int]]]:
    """Factors in a ring of its own variables, since FLINT pays for each one, used or not."""
    used = dict(enumerate(sorted(variables)))
    places = {index: place for place, index in used.items()}
    scale, factors = polynomial.project_to_context(context(len(used)), places).factor()
    home = polynomial.context()
    return scale, [(factor.project_to_context(home, used), int(n)) for factor, n in factors]


def written(polynomial: Polynomial) -> str:
    """Its terms, the highest first.

    >>> x, y = context(2).gens()
    >>> written(1 - x**2 * y / 3 - y)
    '-1/3*a0^2*a1 - a1 + 1'
    """
    terms = []
    for powers, coefficient in polynomial.terms():
        factors = [f"a{i}" if n == 1 else f"a{i}^{n}" for i, n in enumerate(powers) if n]
        if abs(coefficient) != 1 or not factors:
            factors.insert(0, str(abs(coefficient)))
        terms.append("-" * (coefficient < 0) + "*".join(factors))
    return " + ".join(terms).replace("+ -", "- ") or "0"
