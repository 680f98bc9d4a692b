"""The ways to prove an equation exactly, tried in turn."""

from collections.abc import Callable
from itertools import permutations
from typing import NamedTuple, TypeVar

from lecturekit.checker import infinities
from lecturekit.checker.exact import printing
from lecturekit.checker.exact.blocks import Blocks
from lecturekit.checker.exact.domain import Domain, OutOfAtomsError
from lecturekit.checker.exact.parts import DivergentError, polynomial_coefficients
from lecturekit.checker.exact.ratio import NotProvedError
from lecturekit.checker.exact.substitution import substitute
from lecturekit.checker.exact.translator import Translator
from lecturekit.checker.exact.values import Value, value_of
from lecturekit.checker.integrands import Peeler
from lecturekit.checker.meaning.shapes import SCALAR
from lecturekit.checker.numeric.outcomes import DivergesError
from lecturekit.checker.setting import Equation, Setting
from lecturekit.notation import tree as t
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import parts_of_kind

_ROOM = (64, 256)  # atoms: polynomials are quicker in the smaller ring, which is tried first
# What is learnt of matrices late in one pass can simplify the start of the next.
_PASSES = 3
_Result = TypeVar("_Result")


class Attempt(NamedTuple):
    """`rules` is None if no proof was found. A side's closed form holds on the whole domain."""

    rules: tuple[str, ...] | None
    obstacle: str = ""
    closed_forms: tuple[Node | None, Node | None] = (None, None)
    doubts: tuple[Node, ...] = ()  # the link may fail where one of these changes its sign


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
    regions = parts_of_kind(equation.left, t.Over) + parts_of_kind(equation.right, t.Over)
    sizes = [size for variable in equation.setting.variables for size in variable.shape]
    sizes += [part.size for part in regions if part.size]
    fixed_size = any(isinstance(size, t.Number | t.Add) for size in sizes)
    best = Attempt(None)
    for by_entries in (True, False) if fixed_size else (True,):
        try:
            attempt = with_translator(
                equation.setting, lambda tr: _prove(tr, equation), barred, by_entries
            )
        except NotProvedError as error:
            attempt = Attempt(None, str(error))
        if attempt.rules is not None:
            return attempt
        best = (
            attempt if attempt.closed_forms.count(None) <= best.closed_forms.count(None) else best
        )
    return _by_multiplying(equation, barred) or best


def _by_multiplying(equation: Equation, barred: frozenset[str]) -> Attempt | None:
    """X⁻¹ = Y if X Y = I."""
    for side, other in permutations((equation.left, equation.right)):
        is_inverse = isinstance(side, t.MatrixPower) and side.exponent == t.Negate(t.ONE)
        if is_inverse and isinstance(side, t.MatrixPower) and equation.shape != SCALAR:
            product, identity = t.times(side.base, other), t.Filled("identity", *equation.shape)
            attempt = prove(Equation(product, identity, equation.setting), barred)
            return attempt if attempt.rules is not None else None
    return None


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
    values: list[Value | Blocks | str] = []
    for attempt in range(_PASSES):
        translator.memo.clear()
        try:
            values = [_value_or_obstacle(translator, side) for side in (left, right)]
        except OutOfAtomsError:
            if not values or translator.domain.room < _ROOM[-1]:
                raise
            break
        obstacle = next((value for value in values if isinstance(value, str)), "")
        if not obstacle and is_zero(
            translator.translate(t.minus(left, right), translator.bindings)
        ):
            return _proved(translator)
        if not (translator.words.rewriter.rules or "determinant" in translator.domain.rules) or (
            attempt and obstacle
        ):
            break
    if (
        not obstacle
        and translator.domain.barred
        and _have_equal_integrands(equation, translator.domain.barred)
    ):
        return _proved(translator, "same-integrand")
    first, second = (None if isinstance(value, str) else _closed_form(value) for value in values)
    return Attempt(
        None, obstacle or "the normal forms differ", (first, second), _doubts(translator.domain)
    )


def _doubts(domain: Domain) -> tuple[Node, ...]:
    factors = dict.fromkeys(
        factor for ratio in domain.doubts[:6] for factor, _ in ratio.factors()[1]
    )
    return tuple(filter(None, (_closed_form(value_of(domain, factor)) for factor in factors)))


def _value_or_obstacle(translator: Translator, side: Node) -> Value | Blocks | str:
    try:
        return translator.translate(side, translator.bindings)
    except OutOfAtomsError:
        raise
    except NotProvedError as error:
        return str(error)


def _closed_form(value: Value | Blocks) -> Node | None:
    try:
        return printing.tree_of(value)
    except NotProvedError:
        return None


def is_zero(gap: Value | Blocks) -> bool:
    if isinstance(gap, Blocks):
        cells = (gap.words.normal(cell) for row in gap.cells for cell in row)
        return all(is_zero(value) for cell in cells for value in cell.terms.values())
    if gap.is_zero():
        return True
    atoms = gap.domain.atoms
    delta = next((atoms[i] for i in sorted(gap.uses) if atoms[i].kind == "delta"), None)
    if delta is None or not is_zero(substitute(gap, delta, gap.like(0))):
        return False
    index = atoms[max(delta.parts[0].variables)]
    offset, slope = polynomial_coefficients(delta.parts[0], index, gap.domain, 1)
    return slope.whole is not None and is_zero(substitute(gap, index, -offset / slope))


def _have_equal_integrands(equation: Equation, barred: frozenset[str]) -> bool:
    """A proof only if both sides converge. A change of order needs one sign (Tonelli)."""

    def holds(left: Node, right: Node, setting: Setting) -> bool:
        return prove(Equation(left, right, setting), barred).rules is not None

    def opens(bracket: Node, integral: Node) -> bool:
        return holds(bracket, integral, equation.setting)

    for by_name in (False, True):
        pairs = Peeler(equation.setting, by_name, opens).equations(equation.left, equation.right)
        if pairs is None:
            continue
        swapped = [e for layers, e in pairs if by_name and len(layers) > 1]
        signed = (holds(t.call("abs", e.left), e.left, e.setting) for e in swapped)
        if all(holds(e.left, e.right, e.setting) for _, e in pairs) and all(signed):
            return True
    return False


def _infinity(translator: Translator, node: Node) -> infinities.Infinity | None:
    def sign_of(part: Node) -> int | None:
        try:
            value = translator.translate(part, translator.bindings)
        except DivergentError as error:
            raise DivergesError(error.sign, error.source) from None
        return min(value.signs()) if isinstance(value, Value) and len(value.signs()) == 1 else None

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
        value = translator.translate(node, translator.bindings)
        # Of two margins that differ by a constant, the later is the stricter: it did not follow.
        margins = [margin / abs(margin.num.leading_coefficient()) for margin in domain.needed]
        needed = {margin - margin.offset: margin for margin in margins}.values()
        return printing.tree_of(value), [
            printing.tree_of(value_of(domain, margin)) for margin in needed
        ]

    return with_translator(setting, job)
