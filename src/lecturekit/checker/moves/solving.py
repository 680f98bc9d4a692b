"""A solution is checked by substituting it back into what was assumed."""

from collections.abc import Callable
from dataclasses import replace

from lecturekit.checker.meaning.shapes import NoMeaningError
from lecturekit.checker.moves import constants
from lecturekit.checker.verdicts import Judgement, Verdict, worst
from lecturekit.notation.claims import Claim, Declarations
from lecturekit.notation.declarations import declare
from lecturekit.notation.densities import Catalogue
from lecturekit.notation.layout import layout
from lecturekit.notation.passage import MoveKind
from lecturekit.notation.reading import read_side
from lecturekit.notation.source import UnreadableError
from lecturekit.notation.walking import free_names


def solved(
    claim: Claim, catalogue: Catalogue, judge: Callable[[Claim, Catalogue], Judgement]
) -> Judgement:
    """Substitutes the solutions back into each assumed equation that holds an unknown."""
    unknowns = set(constants.listed_names(claim.argument(MoveKind.SOLVE) or ""))
    kept = tuple(
        b for b in claim.given if not (b.kind == "solve" and set(b.lines) <= set(claim.solutions))
    )
    scope = declare(kept, catalogue).scope
    named = {
        name for line in claim.solutions for name in constants.listed_names(line.split(" = ")[0])
    }
    if not named <= unknowns:
        raise NoMeaningError("each solution should begin with one of the unknowns")
    equations = {}
    for block in kept:
        if block.kind == "assume":
            (statement,) = layout(block.lines[0]).statements
            sides = [block.lines[0][slice(*side)] for side in statement.sides if side]
            if any(free_names(read_side(side, scope).tree) & named for side in sides):
                equations[block] = sides
    if not equations:
        raise NoMeaningError("no assumed equation before it holds these unknowns")
    given = (*(b for b in kept if b not in equations), Declarations("solve", claim.solutions))
    for _, why in declare(given, catalogue).faults[-1]:
        raise UnreadableError(why)
    moves = tuple(move for move in claim.moves if move.kind is MoveKind.VARYING)
    found = [
        judge(Claim(left, right, given=given, moves=moves), catalogue)
        for left, right in equations.values()
    ]
    least = worst(found)
    verdict = Verdict.PROVED if least.verdict is Verdict.DEFINITION else least.verdict
    evidence = "The two sides differ." if least.counterexample else least.reason
    reason = f"Substituted back into what was assumed. {evidence}"
    return replace(least, verdict=verdict, reason=reason)
