"""Judges a link whose symbols are not all declared. It can be `checked` or `suspect` at most."""

from collections.abc import Callable
from dataclasses import replace

from lecturekit.checker.guesses import Guess, guesses, undeclared_names
from lecturekit.checker.meaning.shapes import NoMeaningError
from lecturekit.checker.moves.constants import symbols_of
from lecturekit.checker.verdicts import Judgement, Verdict
from lecturekit.notation import tree as t
from lecturekit.notation.claims import Claim, Declarations
from lecturekit.notation.declarations import declare
from lecturekit.notation.printer import latex
from lecturekit.notation.reading import Side, read_side
from lecturekit.notation.scope import Scope
from lecturekit.notation.source import UnreadableError
from lecturekit.notation.tree import Node, Symbol
from lecturekit.notation.walking import contains, free_names, rebuild, walk

Declared = Callable[[Claim, Side, Side], Judgement]


def is_abstract(node: Node, scope: Scope) -> bool:
    """Whether nothing in the declarations gives this part a value."""
    if isinstance(node, t.Moment | t.Probability):
        return not scope.laws
    if isinstance(node, t.Over):
        return node.region == "unspecified"
    return isinstance(node, t.Apply) and node.name not in scope.definitions


def needs_guess(left: Side, right: Side) -> bool:
    both = symbols_of(left.tree, right.tree, left.scope)
    return bool(undeclared_names(both, left.scope)) or any(
        is_abstract(n, left.scope) for n in walk(both)
    )


def guessed(claim: Claim, left: Side, right: Side, declared: Declared) -> Judgement:
    if claim.hints and (hinted := _under_hints(claim, left, right, declared)) is not None:
        return hinted
    scope, stand_ins = left.scope, dict[Node, Node]()
    first, second = (_concrete(side.tree, scope, stand_ins, ()) for side in (left, right))
    names = undeclared_names(symbols_of(first, second, scope), scope)
    for side, other, printed in ((first, second, left), (second, first, right)):
        if isinstance(side, Symbol) and side.name in names and side.name not in free_names(other):
            if printed.tree == side:
                raise NoMeaningError(
                    f"${side.name}$ is new here: define it with $:=$, or declare it"
                )
            raise NoMeaningError(f"nothing says what ${latex(printed.tree)}$ is")
    options = guesses(symbols_of(first, second, scope), names, scope)
    refutations: list[tuple[Judgement, Guess]] = []
    for guess in options:
        try:
            found = declared(claim, *_reread(left, right, guess.scope, stand_ins))
        except (NoMeaningError, UnreadableError):
            break
        if found.verdict.confirms:
            return Judgement(
                Verdict.CHECKED, f"Holds under a guess. {_advice(guess, stand_ins)}", guessed=True
            )
        if found.out_of_reach:
            break
        if found.verdict is Verdict.REFUTED:
            refutations.append((found, guess))
    if (
        len(refutations) == len(options)
        and not stand_ins
        and _looks_like_identity(first, second, scope)
    ):
        for found, guess in refutations:
            if found.counterexample and not found.misshapen:
                reason = f"False under every guess that was tried. {_advice(guess, stand_ins)}"
                return Judgement(Verdict.SUSPECT, reason, found.counterexample, guessed=True)
    if stand_ins:
        raise NoMeaningError(f"nothing says what ${latex(next(iter(stand_ins)))}$ is")
    return Judgement(
        Verdict.UNDECIDED, f"Its symbols are not declared. {_advice(options[0], stand_ins)}"
    )


def _advice(guess: Guess, stand_ins: dict[Node, Node]) -> str:
    lines = [line for line in guess.lines if not line.startswith("#")]
    abstract = " Each undefined function stands for any positive number." * bool(stand_ins)
    block = "; ".join(f"${line}$" for line in lines)
    return (
        f"To settle it, declare this or what is meant in a “given” block: {block}." if lines else ""
    ) + abstract


def _reread(
    left: Side, right: Side, scope: Scope, stand_ins: dict[Node, Node]
) -> tuple[Side, Side]:
    sides = [read_side(side.latex, scope, side.beside) for side in (left, right)]
    first, second = (replace(s, tree=_concrete(s.tree, scope, stand_ins, ())) for s in sides)
    if undeclared_names(symbols_of(first.tree, second.tree, scope), scope):
        raise NoMeaningError("the guess changes how the link is read")
    return (replace(first, doubts=()), replace(second, doubts=())) if stand_ins else (first, second)


def _concrete(
    node: Node, scope: Scope, stand_ins: dict[Node, Node], dummies: tuple[t.Binder, ...]
) -> Node:
    """Puts a new symbol for each abstract part. What holds for all their values holds for these."""
    if is_abstract(node, scope):
        holding = [b for b in dummies if b.variable.name in free_names(node)]
        if len(holding) > 2 or not all(isinstance(b, t.Sum | t.Product) for b in holding):
            raise NoMeaningError(f"nothing says what ${latex(node)}$ is")
        symbol = stand_ins.setdefault(node, Symbol(f"#{len(stand_ins)}"))
        return t.Entry(symbol, tuple(b.variable for b in holding)) if holding else symbol
    if isinstance(node, t.Derivative | t.Antiderivative):
        for part in (part for part in walk(node) if is_abstract(part, scope)):
            raise NoMeaningError(f"nothing says what ${latex(part)}$ is")
    inner = (*dummies, node) if isinstance(node, t.Binder) else dummies
    return rebuild(node, lambda child: _concrete(child, scope, stand_ins, inner))


def _looks_like_identity(left: Node, right: Node, scope: Scope) -> bool:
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
            given, used = (*given, Declarations("also", (line,))), [*used, f"${line}$"]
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
    reason = f"Holds if {'; '.join(used)}, as said earlier. Declare that in a “given” block."
    return Judgement(Verdict.CHECKED, reason, guessed=True) if found.verdict.confirms else None
