"""Which links introduce a name or an assumption, and so hold for the links after them."""

from lecturekit.notation.claims import Claim, Declarations
from lecturekit.notation.declarations import declare
from lecturekit.notation.densities import Catalogue
from lecturekit.notation.naming_forms import head_of_definition
from lecturekit.notation.passage import MoveKind
from lecturekit.notation.reading import read_side
from lecturekit.notation.source import UnreadableError
from lecturekit.notation.tokens import tokenize
from lecturekit.notation.tree import Call, Constant, DensityCall, Moment


def defines_name(claim: Claim, catalogue: Catalogue) -> bool:
    r"""Whether it is `name := ...`. With a meaning of its own, as `\Gamma(z)` has, it's a claim."""
    if claim.relation != ":=":
        return False
    try:
        if head_of_definition(list(tokenize(claim.left))) is None:
            return False
        left = read_side(claim.left, declare(claim.given, catalogue).scope).tree
    except UnreadableError:
        return True
    return not isinstance(left, Call | Constant | DensityCall | Moment)


def introduces(claim: Claim, catalogue: Catalogue) -> Declarations | None:
    if claim.relation != ":=" and not claim.moves:
        return None
    left, right = (" ".join(side.split()) for side in (claim.left, claim.right))
    if claim.argument(MoveKind.WRONG) is not None:
        return None
    if defines_name(claim, catalogue):
        return Declarations("solve", (f"{left} := {right}",))
    if claim.argument(MoveKind.ASSUME) is not None:
        return Declarations("assume", (f"{left} = {right}",))
    if claim.argument(MoveKind.SOLVE) is not None and claim.opens_chain:
        return Declarations("solve", (f"{left} = {right}",))
    return None
