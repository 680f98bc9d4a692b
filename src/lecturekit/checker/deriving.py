"""Closed forms, worked out by the same engine that proves."""

from dataclasses import dataclass

from lecturekit.checker.exact.proofs import closed_form
from lecturekit.checker.exact.ratio import NotProvedError
from lecturekit.checker.meaning.expander import Expander
from lecturekit.checker.meaning.shapes import NoMeaningError, ShapeError
from lecturekit.checker.setting import setting_of
from lecturekit.notation import tree as t
from lecturekit.notation.densities import Catalogue
from lecturekit.notation.reading import read_side, scope_of
from lecturekit.notation.tree import Node


class NotDerivableError(Exception):
    """No closed form was found. The message says what was lacking."""


@dataclass(frozen=True)
class Derived:
    """`value` holds where `conditions` do, besides the declarations."""

    value: Node
    conditions: tuple[t.Compare, ...]


def derive(latex: str, given: str = "", catalogue: Catalogue = ()) -> Derived:
    r"""The closed form of a scalar expression, or infinity where it was shown to diverge.

    >>> from lecturekit.notation.printer import latex
    >>> found = derive(r"\int_1^\infty x^{-a} \, dx", r"a \in \mathbb{R}")
    >>> print(latex(found.value), "if", latex(found.conditions[0]))
    \frac{1}{a - 1} if 1 < a
    """
    scope = scope_of(given, catalogue)
    try:
        node = Expander(scope).whole(read_side(latex, scope).tree)
        setting = setting_of(scope, node)
        if setting.undeclared:
            raise NoMeaningError(f"{setting.undeclared[0]} is not declared")
        value, margins = closed_form(setting, node)
    except (NotProvedError, NoMeaningError, ShapeError) as error:
        raise NotDerivableError(f"can't derive {latex}: {error}") from None
    return Derived(value, tuple(map(_as_order, margins)))


def _as_order(positive: Node) -> t.Compare:
    if isinstance(positive, t.Divide) and isinstance(positive.denominator, t.Number):
        positive = positive.numerator
    terms = positive.terms if isinstance(positive, t.Add) else (positive,)
    below = [term.operand for term in terms if isinstance(term, t.Negate)]
    return t.Compare(
        "<", t.plus(*below), t.plus(*(x for x in terms if not isinstance(x, t.Negate)))
    )
