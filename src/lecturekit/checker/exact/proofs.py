"""The ways to prove an equation exactly, tried in turn."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from lecturekit.checker import infinities
from lecturekit.checker.differentiate import NotDifferentiableError
from lecturekit.checker.exact import functions, printing
from lecturekit.checker.exact.blocks import Blocks
from lecturekit.checker.exact.domain import Domain, OutOfAtomsError
from lecturekit.checker.exact.integrands import Integrands
from lecturekit.checker.exact.parts import DivergentError, polynomial_coefficients
from lecturekit.checker.exact.ratio import NotProvedError
from lecturekit.checker.exact.translator import Translator
from lecturekit.checker.exact.values import Value
from lecturekit.checker.numeric.outcomes import DivergesError
from lecturekit.checker.setting import Equation, Setting
from lecturekit.notation import tree as t
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import contains

_ROOM = (32, 160)  # atoms: polynomials are quicker in the smaller ring, which is tried first
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Attempt:
    """`rules` is None if no proof was found. A side's closed form holds on the whole domain."""

    rules: tuple[str, ...] | None
    obstacle: str = ""
    closed_forms: tuple[Node | None, Node | None] = (None, None)


def with_translator(
    setting: Setting,
    job: Callable[[Translator], _Result],
    barred: frozenset[str] = frozenset(),
    by_entries: bool = True,
) -> _Result:
    try:
        return job(Translator(setting, Domain(_ROOM[0], barred), by_entries))
    except OutOfAtomsError:
        return job(Translator(setting, Domain(_ROOM[1], barred), by_entries))


def prove(equation: Equation, barred: frozenset[str] = frozenset()) -> Attempt:
    fixed_size = any(isinstance(n, t.Number) for v in equation.setting.variables for n in v.shape)
    attempt = Attempt(None)
    for by_entries in (True, False) if fixed_size else (True,):
        try:
            attempt = with_translator(
                equation.setting, lambda tr: _prove(tr, equation), barred, by_entries
            )
        except NotProvedError as error:
            attempt = Attempt(None, str(error))
        if attempt.rules is not None:
            break
    return attempt


def _proved(translator: Translator, *rules: str) -> Attempt:
    return Attempt(tuple(sorted(translator.domain.rules.union(rules))) or ("algebra",))


def _prove(translator: Translator, equation: Equation) -> Attempt:
    left, right = equation.left, equation.right
    if infinities.claimed(left) is not None:
        left, right = right, left
    if infinities.claimed(right) is not None:
        if infinities.fits(infinities.claimed(right), _infinity(translator, left)):
            return _proved(translator, "divergence")
        return Attempt(None, "it was not shown to diverge")
    closed: list[Node | None] = []
    obstacle = ""
    for side in (left, right):
        try:
            value = translator.translate(side, translator.bindings)
            closed.append(_closed_form(value))
        except OutOfAtomsError:
            raise
        except NotProvedError as error:
            closed.append(None)
            obstacle = str(error)
    if not obstacle:
        if are_equal(translator, left, right):
            return _proved(translator)
        if contains(t.minus(left, right), t.Integral) and have_equal_integrands(
            translator, left, right
        ):
            return _proved(translator, "same-integrand")
    return Attempt(None, obstacle or "the normal forms differ", (closed[0], closed[1]))


def _closed_form(value: Value | Blocks) -> Node | None:
    try:
        return printing.tree_of(value) if isinstance(value, Value) else None
    except NotProvedError:
        return None


def are_equal(translator: Translator, left: Node, right: Node) -> bool:
    """What is learnt of matrices late in one pass can simplify the start of the next."""
    for _ in range(3 if translator.words.letters else 1):
        gap = translator.translate(t.minus(left, right), translator.bindings)
        if is_zero(gap):
            return True
        translator.memo.clear()
    return False


def is_zero(gap: Value | Blocks) -> bool:
    if isinstance(gap, Blocks):
        cells = (gap.words.normal(cell) for row in gap.cells for cell in row)
        return all(is_zero(value) for cell in cells for value in cell.terms.values())
    if gap.is_zero():
        return True
    atoms = gap.domain.atoms
    delta = next((atoms[i] for i in sorted(gap.uses) if atoms[i].kind == "delta"), None)
    if delta is None or not is_zero(functions.substitute(gap, delta, gap.like(0))):
        return False
    index = atoms[max(delta.parts[0].variables)]
    offset, slope = polynomial_coefficients(delta.parts[0], index, gap.domain, 1)
    return slope.whole is not None and is_zero(functions.substitute(gap, index, -offset / slope))


def have_equal_integrands(translator: Translator, left: Node, right: Node) -> bool:
    """A proof only together with the convergence of both sides."""
    for by_name in (False, True):
        try:
            if (
                Integrands(translator, by_name)
                .of(t.minus(left, right), translator.bindings)
                .is_zero()
            ):
                return True
        except OutOfAtomsError:
            raise
        except (NotProvedError, NotDifferentiableError):
            continue
    return False


def _infinity(translator: Translator, node: Node) -> infinities.Infinity | None:
    def sign_of(part: Node) -> int | None:
        try:
            found = translator.scalar(part, translator.bindings).signs()
        except DivergentError as error:
            raise DivergesError(error.sign, error.source) from None
        return min(found) if len(found) == 1 else None

    return infinities.of(node, sign_of)


def closed_form(setting: Setting, node: Node) -> tuple[Node, list[Node]]:
    """The value of `node`, and what must be positive for it to converge."""

    def job(translator: Translator) -> tuple[Node, list[Node]]:
        domain = translator.domain
        domain.needed = []
        if (infinity := _infinity(translator, node)) is not None:
            if domain.needed or infinity.is_doubtful:
                raise NotProvedError("whether it diverges depends on the parameters")
            return infinity.node, []
        value = translator.scalar(node, translator.bindings)
        # Of two margins that differ by a constant, the later is the stricter: it did not follow.
        margins = [margin / abs(margin.num.leading_coefficient()) for margin in domain.needed]
        needed = {margin - margin.offset: margin for margin in margins}.values()
        return printing.tree_of(value), [printing.tree_of(value.like(margin)) for margin in needed]

    return with_translator(setting, job)
