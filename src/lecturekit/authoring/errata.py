"""An erratum: a line of the handout, what is wrong with it, and what is right."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lecturekit.authoring.declaring import Declaration, declare, named, required
from lecturekit.authoring.derivations import Step, step
from lecturekit.authoring.locating import Written, written
from lecturekit.notation.passage import Move, MoveKind

# The most serious first, as the errata page lists them: what one is called, and a group of them.
KINDS = {
    "wrong-result": ("Wrong result", "Wrong results"),
    "false-step": ("False step", "False steps"),
    "ill-formed": ("Ill-formed expression", "Ill-formed expressions"),
    "missing-condition": ("Missing condition", "Missing conditions"),
    "gap": ("Gap", "Gaps"),
    "notation": ("Slip of notation", "Slips of notation"),
}
_ALWAYS_REFUTED = ("wrong-result", "false-step")

Lines = str | Step | Sequence[str | Step]


@dataclass(frozen=True)
class Erratum(Declaration):
    """`quoted` is the printed line where it is shown unjudged. `wrong` must be refuted."""

    title: Written
    heading: Written
    kind: str
    explanation: Written
    given: Written
    quoted: Written | None
    wrong: tuple[Step, ...]
    needs: Written | None
    corrected: tuple[Step, ...]
    see: tuple[Written, ...]


def erratum(
    name: str,
    title: str,
    *,
    heading: str,
    kind: str,
    explanation: str,
    given: str = "",
    printed: str | Step = "",
    restated: Lines = (),
    refute: bool = False,
    needs: str = "",
    corrected: Lines = (),
    see: str | Sequence[str] = (),
) -> Erratum:
    """Declare an erratum, located by the handout's `heading`.

    The build must refute `restated` if there is one. Otherwise it must refute `printed`, for a
    wrong result, a false step, or with `refute`. Of several restated lines the last must be
    refuted, unless one is marked `wrong`. The build must confirm `corrected`, under `given` and
    the missing conditions in `needs`. `see` names the results that put the matter right.
    """
    if kind not in KINDS:
        raise ValueError(f"kind is one of {', '.join(KINDS)}, not {kind!r}")
    line, restatement = _steps(printed), _steps(restated)
    must_refute = bool(restatement) or refute or kind in _ALWAYS_REFUTED
    if must_refute and not (line and corrected):
        raise ValueError(f"{name} is to be refuted, so it needs both printed and corrected")
    is_quoted = bool(line and (restatement or not must_refute))
    if is_quoted and len(line) > 1:
        raise ValueError(f"printed is quoted in {name}, so it must be one line, not {len(line)}")
    return declare(
        Erratum(
            named(name),
            required(title, "a title"),
            required(heading, "the handout's heading"),
            kind,
            required(explanation, "an explanation"),
            written(given),
            quoted=line[0].latex if is_quoted else None,
            wrong=_marked_wrong(restatement or line) if must_refute else (),
            needs=written(needs) if needs else None,
            corrected=_steps(corrected),
            see=tuple(map(written, [see] if isinstance(see, str) else see)),
        )
    )


def _steps(lines: Lines) -> tuple[Step, ...]:
    listed = [lines] if isinstance(lines, str | Step) else lines
    return tuple(line if isinstance(line, Step) else step(line) for line in listed if line)


def _marked_wrong(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    if any(move.kind is MoveKind.WRONG for each in steps for move in each.moves):
        return steps
    return (*steps[:-1], replace(steps[-1], moves=(*steps[-1].moves, Move(MoveKind.WRONG))))
