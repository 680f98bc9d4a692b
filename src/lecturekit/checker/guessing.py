"""Judges a link whose symbols are not all declared. It can be `checked` or `suspect` at most."""

from collections.abc import Callable
from dataclasses import replace

from lecturekit.checker.guesses import Guess, guesses, is_far_fetched, undeclared_names
from lecturekit.checker.meaning.shapes import NoMeaningError
from lecturekit.checker.moves.constants import symbols_of
from lecturekit.checker.stand_ins import StandIns, is_abstract
from lecturekit.checker.verdicts import Judgement, Verdict
from lecturekit.notation import tree as t
from lecturekit.notation.claims import Claim, Declarations
from lecturekit.notation.declarations import declare
from lecturekit.notation.printer import latex
from lecturekit.notation.reading import Side, read_side
from lecturekit.notation.scope import Scope
from lecturekit.notation.source import UnreadableError
from lecturekit.notation.tree import Node, Symbol
from lecturekit.notation.walking import contains, free_names, walk

Declared = Callable[[Claim, Side, Side], Judgement]


def needs_guess(left: Side, right: Side) -> bool:
    both = symbols_of(left.tree, right.tree, left.scope)
    if undeclared_names(both, left.scope):
        return True
    may_be_abstract = contains(both, t.Moment, t.Probability, t.Over, t.Apply)
    return may_be_abstract and any(is_abstract(part, left.scope) for part in walk(both))


def guessed(claim: Claim, left: Side, right: Side, declared: Declared) -> Judgement:
    if claim.hints and (hinted := _under_hints(claim, left, right, declared)) is not None:
        return hinted
    scope, stand_ins = left.scope, StandIns(left.scope)
    first, second = (stand_ins.of(side.tree) for side in (left, right))
    names = undeclared_names(symbols_of(first, second, scope), scope)
    for side, other, printed in ((first, second, left), (second, first, right)):
        if isinstance(side, Symbol) and side.name in names and side.name not in free_names(other):
            if printed.tree == side:
                raise NoMeaningError(
                    f"${side.name}$ is new here: define it with $:=$, or declare it"
                )
            raise NoMeaningError(f"nothing says what ${latex(printed.tree)}$ is")
    options = guesses(first, second, names, scope)
    refutations: list[tuple[Judgement, Guess]] = []
    for guess in options:
        try:
            found = declared(claim, *_reread(left, right, guess.scope, stand_ins))
        except (NoMeaningError, UnreadableError):
            continue
        if found.verdict.confirms:
            if refutations and is_far_fetched(guess, t.Add((first, second)), names):
                reason = f"False for matrices in general. {_advice(guess, stand_ins)}"
                return Judgement(Verdict.UNDECIDED, reason, suggested=guess.lines)
            return Judgement(
                Verdict.CHECKED,
                f"Holds under a guess. {_advice(guess, stand_ins)}",
                guessed=True,
                suggested=guess.lines,
            )
        if found.out_of_reach:
            break
        if found.verdict is Verdict.REFUTED and not found.misshapen:
            refutations.append((found, guess))
    if stand_ins.met:
        raise NoMeaningError(f"nothing says what ${latex(stand_ins.met[0])}$ is")
    if not options:
        raise NoMeaningError(
            "no guess at the shapes fits: declare " + ", ".join(f"${n}$" for n in names)
        )
    if len(refutations) == len(options) and looks_like_identity(first, second, scope):
        found, guess = refutations[0]
        reason = f"False under every guess that was tried. {_advice(guess, stand_ins)}"
        return Judgement(
            Verdict.SUSPECT, reason, found.counterexample, guessed=True, suggested=guess.lines
        )
    return Judgement(
        Verdict.UNDECIDED,
        f"Its symbols are not declared. {_advice(options[0], stand_ins)}",
        suggested=options[0].lines,
    )


def _advice(guess: Guess, stand_ins: StandIns) -> str:
    lines = guess.lines
    abstract = " What nothing defines was given arbitrary values." * bool(stand_ins.met)
    block = "; ".join(f"${line}$" for line in lines)
    return (
        f"To settle it, declare this or what is meant in a “given” block: {block}." if lines else ""
    ) + abstract


def _reread(left: Side, right: Side, scope: Scope, stand_ins: StandIns) -> tuple[Side, Side]:
    sides = [read_side(side.latex, scope, side.beside) for side in (left, right)]
    first, second = (replace(s, tree=stand_ins.of(s.tree)) for s in sides)
    if undeclared_names(symbols_of(first.tree, second.tree, scope), scope):
        raise NoMeaningError("the guess changes how the link is read")
    return (
        (replace(first, doubts=()), replace(second, doubts=()))
        if stand_ins.met
        else (first, second)
    )


def looks_like_identity(left: Node, right: Node, scope: Scope) -> bool:
    """A definition brings in a symbol, and a condition to solve equates unlike things."""
    both = symbols_of(left, right, scope)
    if Symbol("i") in walk(both) and "i" in undeclared_names(both, scope):
        return False  # it may be the imaginary unit
    if any(isinstance(side, Symbol | t.Number | t.Entry) for side in (left, right)):
        return False
    first, second = (set(undeclared_names(side, scope)) for side in (left, right))
    works_out = contains(left, t.Binder, t.Derivative) and second and second <= first
    return first == second or bool(works_out and not contains(left, t.Entry))


def _under_hints(claim: Claim, left: Side, right: Side, declared: Declared) -> Judgement | None:
    """Takes earlier statements, such as `X \\sim ...`, for declarations. They only ever confirm."""
    names = free_names(t.Add((left.tree, right.tree)))
    given, used = claim.given, list[str]()
    for line in claim.hints:
        before = declare(given, left.scope.catalogue).scope
        after = declare((*given, Declarations("also", (line,))), left.scope.catalogue)
        if not after.faults[-1] and any(
            after.scope.knows(n) and not before.knows(n) for n in names
        ):
            given, used = (*given, Declarations("also", (line,))), [*used, line]
    if not used:
        return None
    scope, narrowed = (
        declare(given, left.scope.catalogue).scope,
        replace(claim, given=given, hints=()),
    )
    try:
        first, second = (read_side(side.latex, scope, side.beside) for side in (left, right))
        found = (
            guessed(narrowed, first, second, declared)
            if needs_guess(first, second)
            else declared(narrowed, first, second)
        )
    except (NoMeaningError, UnreadableError):
        return None
    reason = f"Holds if ${'$; $'.join(used)}$, as said earlier. Declare that in a “given” block."
    return (
        Judgement(Verdict.CHECKED, reason, guessed=True, suggested=(*found.suggested, *used))
        if found.verdict.confirms
        else None
    )


def unless_only_narrowed(found: Judgement, claim: Claim, left: Side, right: Side) -> Judgement:
    """A condition beside a formula may not be all that its author demands of the symbols."""
    given = tuple(block for block in claim.given if block.kind != "beside")
    scope = declare(given, left.scope.catalogue).scope
    names = undeclared_names(symbols_of(left.tree, right.tree, scope), scope)
    if not names:
        return found
    advice = "declare " + ", ".join(f"${name}$" for name in names) + " in a “given” block"
    if not looks_like_identity(left.tree, right.tree, scope):
        raise NoMeaningError(advice)
    reason = f"False if the conditions beside it are all that hold: {advice}."
    return replace(found, verdict=Verdict.SUSPECT, reason=reason, guessed=True)
