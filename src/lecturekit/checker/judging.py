"""From a claim to its verdict: reads it, sets definitions aside, and picks the way to settle it."""

from dataclasses import replace
from itertools import product

from lecturekit.checker import guessing, infinities
from lecturekit.checker.meaning.shapes import NoMeaningError, ShapeError
from lecturekit.checker.moves import constants, steps
from lecturekit.checker.moves.solving import solved
from lecturekit.checker.numeric import display
from lecturekit.checker.numeric.search import survey
from lecturekit.checker.rules import RULES
from lecturekit.checker.setting import Equation, equation_of, setting_of
from lecturekit.checker.settling import settle, simulated
from lecturekit.checker.stack import room_to_recurse
from lecturekit.checker.verdicts import Judgement, Verdict
from lecturekit.notation import tree as t
from lecturekit.notation.claims import Claim, Declarations
from lecturekit.notation.declarations import declare
from lecturekit.notation.definitions import defines_name, introduces
from lecturekit.notation.densities import Catalogue
from lecturekit.notation.passage import MoveKind
from lecturekit.notation.reading import Side, read_side
from lecturekit.notation.scope import Scope
from lecturekit.notation.source import UnreadableError
from lecturekit.notation.tree import Node
from lecturekit.notation.walking import contains, free_names


def judge(claim: Claim, catalogue: Catalogue = ()) -> Judgement:
    """The verdict on one link. It is the same on every run and machine."""
    if (waiver := claim.argument(MoveKind.SKIP)) is not None:
        unwaived = replace(
            claim, moves=tuple(m for m in claim.moves if m.kind is not MoveKind.SKIP)
        )
        found = judge(unwaived, catalogue)
        return Judgement(
            Verdict.SKIPPED, waiver, needless_waiver=found.verdict.confirms and not found.guessed
        )
    try:
        with room_to_recurse():
            return _judge(claim, catalogue)
    except UnreadableError as error:
        return Judgement(Verdict.UNREAD, f"{str(error)[:1].upper()}{str(error)[1:]}.")
    except NoMeaningError as error:
        return Judgement(Verdict.UNDECIDED, f"{str(error)[:1].upper()}{str(error)[1:]}.")
    except ShapeError as error:
        return Judgement(Verdict.UNDECIDED, f"It would {error}.")
    except RecursionError:
        return Judgement(
            Verdict.UNDECIDED, "With its definitions written out, it nests too deeply."
        )


def read_claim(claim: Claim, catalogue: Catalogue) -> tuple[Side, Side]:
    declared = declare(claim.given, catalogue)
    sides = []
    for name, latex, beside in (
        ("left", claim.left, claim.right),
        ("right", claim.right, claim.left),
    ):
        if not latex:
            raise UnreadableError(f"there is nothing on the {name} of this sign")
        try:
            sides.append(read_side(latex, declared.scope, beside))
        except UnreadableError as error:
            token = latex[error.span[0] : error.span[1]]
            place = f"at “{token}” (character {error.span[0] + 1})" if token else "at its end"
            raise UnreadableError(f"the {name} side can't be read {place}: {error}") from None
    return sides[0], sides[1]


def _faults(blocks: tuple[Declarations, ...], catalogue: Catalogue) -> list[str]:
    faults = zip(blocks, declare(blocks, catalogue).faults, strict=True)
    return [
        f"“{block.lines[i]}” can't be read: {why}" for block, found in faults for i, why in found
    ]


def _judge(claim: Claim, catalogue: Catalogue) -> Judgement:
    if defines_name(claim, catalogue) or claim.argument(MoveKind.ASSUME) is not None:
        return _introduction(claim, catalogue)
    if claim.argument(MoveKind.SOLVE) is not None and claim.opens_chain:
        return solved(claim, catalogue, judge)
    left, right = read_claim(claim, catalogue)
    scope = left.scope
    if (why := _claims_nothing(claim, left.tree, right.tree, scope)) is not None:
        return Judgement(Verdict.DEFINITION, why)
    if guessing.needs_guess(left, right):
        found = guessing.guessed(claim, left, right, _declared)
    else:
        found = _declared(claim, left, right)
        if found.verdict is Verdict.REFUTED:
            found = guessing.unless_only_narrowed(found, claim, left, right)
    if found.verdict in (Verdict.REFUTED, Verdict.SUSPECT) and (
        faults := _faults(claim.given, catalogue)
    ):
        raise UnreadableError(f"it may rest on a condition, and {faults[-1]}")
    return found


def _introduction(claim: Claim, catalogue: Catalogue) -> Judgement:
    block = introduces(
        replace(claim, moves=tuple(m for m in claim.moves if m.kind is not MoveKind.WRONG)),
        catalogue,
    )
    assert block is not None
    for _, why in declare((*claim.given, block), catalogue).faults[-1]:
        raise UnreadableError(why)
    if block.kind == "assume":
        return Judgement(
            Verdict.DEFINITION,
            "Assumed: the links after it are judged where it holds.",
            assumed=True,
        )
    return Judgement(Verdict.DEFINITION, "Introduces a name.")


def _claims_nothing(claim: Claim, left: Node, right: Node, scope: Scope) -> str | None:
    if claim.relation != "=" or claim.argument(MoveKind.WRONG) is not None:
        return None
    for named, other in ((left, right), (right, left)):
        definition = (
            scope.definitions.get(named.name) if isinstance(named, t.Symbol | t.Apply) else None
        )
        if definition is not None and definition.body == other:
            arguments = named.arguments if isinstance(named, t.Apply) else ()
            if arguments == tuple(map(t.Symbol, definition.parameters)):
                return "Repeats a declaration."
    symbol = left.base if isinstance(left, t.Power) and left.exponent == t.TWO else left
    symbol = symbol.matrix if isinstance(symbol, t.Entry) else symbol
    if claim.inline and isinstance(symbol, t.Symbol) and symbol.name not in free_names(right):
        is_defined = symbol.name in scope.definitions
        if not is_defined or (
            not free_names(right) and free_names(scope.definitions[symbol.name].body)
        ):
            return "Gives a symbol a value, in passing."
    return None


def _declared(claim: Claim, left: Side, right: Side) -> Judgement:
    """Where the print can be read in several ways, it is refuted only if each is false."""
    found = _one_reading(claim, left.tree, right.tree, left.scope)
    if found.verdict is not Verdict.REFUTED:
        return found
    readings = [[(side.tree, ""), *side.other_readings()] for side in (left, right)]
    for (first, advice), (second, other_advice) in list(product(*readings))[1:]:
        try:
            if guessing.needs_guess(replace(left, tree=first), replace(right, tree=second)):
                continue
            other = _one_reading(claim, first, second, left.scope)
        except NoMeaningError:
            continue
        if other.verdict.confirms or other.out_of_reach:
            raise UnreadableError(
                f"it is false as usually read, but ambiguous: {advice or other_advice}"
            )
    return _with_advice(found, left.tree, right.tree)


def _with_advice(found: Judgement, left: Node, right: Node) -> Judgement:
    bare = any(isinstance(side, t.Symbol | t.Number) for side in (left, right))
    if (
        bare
        and not contains(t.Add((left, right)), t.Binder, t.Moment)
        and free_names(t.Add((left, right)))
    ):
        return replace(
            found,
            reason=f"{found.reason} If this is a condition and not an identity, mark it “assume”.",
        )
    return found


def _one_reading(claim: Claim, left: Node, right: Node, scope: Scope) -> Judgement:
    barred = frozenset((claim.argument(MoveKind.DERIVES) or "").replace(",", " ").split())
    if unknown := sorted(barred - RULES.keys()):
        raise NoMeaningError(f"“{unknown[0]}” is no built-in rule; they are {', '.join(RULES)}")
    try:
        equation = _equation(claim, left, right, scope)
    except ShapeError as error:
        return _misshapen(error, scope)
    if equation.setting.undeclared:
        raise NoMeaningError(f"declare ${equation.setting.undeclared[0]}$, which a condition uses")
    if (substitution := claim.argument(MoveKind.SUBSTITUTE)) is not None:
        return steps.substituted(equation, substitution, scope, barred)
    if any(claim.argument(kind) is not None for kind in (MoveKind.DIFFERENTIATE, MoveKind.APPLY)):

        def is_proved(earlier: Claim) -> bool:
            found = judge(earlier, scope.catalogue)
            return found.verdict in (
                Verdict.PROVED,
                Verdict.DEFINITION,
            ) and not barred.intersection(found.rules)

        return steps.on_both_sides(claim, equation, scope, barred, is_proved)
    found = settle(equation, barred)
    finite = infinities.claimed(left) is None and infinities.claimed(right) is None
    has_moment = found.out_of_reach and finite and contains(t.Add((left, right)), t.Moment)
    if has_moment and equation == equation_of(left, right, scope):
        return simulated(equation_of(left, right, scope, simulate=True)) or found
    return found


def _equation(claim: Claim, left: Node, right: Node, scope: Scope) -> Equation:
    if (variable := constants.antiderivative_variable(left, right)) is not None:
        left, right = (
            constants.without_integration_constant(side, scope) for side in (left, right)
        )
        return constants.differentiated(equation_of(left, right, scope), variable)
    match left:  # a variance exists just when the second moment does
        case t.Moment(kind, (argument,)) if kind != "mean" and right == infinities.NONEXISTENT:
            is_array = any(map(scope.is_array, free_names(argument)))
            outer = t.times(argument, t.call("transpose", argument))
            left = t.Moment("mean", (outer if is_array else t.Power(argument, t.TWO),), left.given)
    trimmed = [constants.without_constant(side) for side in (left, right)]
    equation = equation_of(trimmed[0] or left, trimmed[1] or right, scope)
    if claim.relation == "propto" or any(trimmed):
        return constants.at_two_values(
            equation, claim.argument(MoveKind.VARYING), scope, claim.relation == "propto"
        )
    return equation


def _misshapen(error: ShapeError, scope: Scope) -> Judgement:
    """Refuted if the declarations allow the two sizes to differ."""
    if any(name.startswith("?") for name in free_names(t.Add(error.sizes))):
        raise NoMeaningError(f"it would {error}")
    try:
        setting = setting_of(scope, t.Add(error.sizes))
    except ShapeError:
        raise NoMeaningError(f"a declaration would {error}") from None
    if setting.undeclared:
        raise NoMeaningError(f"it would {error}")
    found = survey(Equation(*error.sizes, setting), *error.sizes)
    if found.counterexample is None:
        raise NoMeaningError(f"it would {error}: use one symbol for sizes that are equal")
    sizes = display.counterexample(found.counterexample)
    shown = replace(sizes, left=f"a size of {sizes.left}", right=f"a size of {sizes.right}")
    return Judgement(
        Verdict.REFUTED, f"The shapes don't fit: it would {error}.", shown, misshapen=True
    )
