"""What `check --explain` prints."""

from lecturekit.checker.judging import judge, read_claim
from lecturekit.checker.rules import RULES
from lecturekit.notation.claims import Claim
from lecturekit.notation.densities import Catalogue
from lecturekit.notation.printer import latex
from lecturekit.notation.source import UnreadableError


def explain(claim: Claim, catalogue: Catalogue = ()) -> str:
    """The declarations in force, how each side was read, and the evidence for the verdict."""
    lines = ["Declarations in force:"]
    lines += [f"  {line}   ({block.kind})" for block in claim.given for line in block.lines] or [
        "  none"
    ]
    lines += [f"Marked: {move.kind} {move.argument}".rstrip() for move in claim.moves]
    try:
        for name, side in zip(("Left", "Right"), read_claim(claim, catalogue), strict=True):
            lines += [f"{name} side, read as:", f"  {latex(side.tree)}"]
            lines += [f"  or, less usually: {latex(tree)}" for tree, _ in side.other_readings()]
    except UnreadableError as error:
        lines.append(f"Not read: {error}")
    found = judge(claim, catalogue)
    lines += [f"Verdict: {found.verdict}", f"  {found.reason}"]
    lines += [f"  {RULES[rule].title}: {RULES[rule].statement}" for rule in found.rules]
    if (wrong := found.counterexample) is not None:
        lines += [f"  {name} = {value}" for name, value in wrong.values.items()]
        lines += [f"  left:  {wrong.left}", f"  right: {wrong.right}"]
    return "\n".join(lines)
