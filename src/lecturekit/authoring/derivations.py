"""A derivation: declarations, then steps, each with its reason."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from lecturekit.authoring.declaring import Declaration, declare, named, required
from lecturekit.authoring.locating import Written, written
from lecturekit.notation.layout import layout
from lecturekit.notation.passage import Move, MoveKind

if TYPE_CHECKING:
    import sympy

# A move's argument, True for a move that takes none, or either of these by the number of a link.
MoveArgument = str | bool | Mapping[int, str | bool]


@dataclass(frozen=True)
class Step:
    latex: Written
    reason: Written
    uses: tuple[Written, ...] = ()
    also: Written | None = None
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Derivation(Declaration):
    """Made by `derivation`. It displays itself in Jupyter."""

    title: Written
    given: Written
    steps: tuple[Step, ...]
    sheet: bool = True

    @property
    def ends(self) -> tuple[str, str] | None:
        """The two ends of the last chain, if only equalities stand between them."""
        ends: tuple[str, str] | None = None
        for each in self.steps:
            latex = each.latex.text
            is_claimed = all(move.kind is not MoveKind.WRONG for move in each.moves)
            for statement in layout(latex).statements:
                sides = [latex[slice(*side)] if side else "" for side in statement.sides]
                first = sides[0] or (ends[0] if ends else "")
                relations = {relation.text for relation in statement.relations}
                equates = relations and relations <= {"=", ":="} and not statement.is_condition
                is_whole = first and sides[-1] and not first.startswith(("+", r"\times", r"\cdot"))
                ends = (first, sides[-1]) if equates and is_whole and is_claimed else None
        return ends

    def at(self, **values: Any) -> Any:
        """The value of the result's right side, as printed and checked, at these numbers."""
        from lecturekit.authoring.evaluating import evaluate

        if self.ends is None:
            raise ValueError(f"{self.name.text} does not end in a chain of equalities")
        narrowings = [step.also.text for step in self.steps if step.also]
        return evaluate(self.ends[1], "\n".join([self.given.text, *narrowings]), values)

    def _repr_markdown_(self) -> str:
        def conditions(block: Written | None) -> list[str]:
            lines = (
                [f"${line.strip()}$" for line in block.text.strip().splitlines()] if block else []
            )
            return [f"Given {'; '.join(lines)}."] if lines else []

        parts = [f"**{self.title.text}**", *conditions(self.given)]
        for number, each in enumerate(self.steps, 1):
            parts += conditions(each.also)
            parts += [f"$${each.latex.text.strip()}$$", f"({number}) {each.reason.text}"]
        return "\n\n".join(parts)


def step(
    latex: "str | sympy.Basic",
    reason: str = "",
    *,
    uses: str | Sequence[str] = (),
    also: str = "",
    **moves: MoveArgument,
) -> Step:
    r"""One line of a derivation. A line that begins with `=` continues the one before.

    A SymPy expression is printed after `=`, and a `sympy.Eq` as it stands. `uses` names the
    results that the step rests on, and `also` narrows the declarations from here on. The other
    keywords are moves: `substitute="z = -t"`, `assume=True`, `skip={2: "reason"}`.
    """
    return Step(
        required(latex if isinstance(latex, str) else _printed(latex), "a step"),
        written(reason),
        tuple(map(written, [uses] if isinstance(uses, str) else uses)),
        written(also) if also else None,
        tuple(move for word, argument in moves.items() for move in _moves(word, argument)),
    )


def derivation(
    name: str,
    title: str,
    *,
    given: str = "",
    steps: Sequence[Step],
    derives: str = "",
    sheet: bool = True,
) -> Derivation:
    r"""Declare a derivation. `derives` names a built-in rule that its proof may not use.

    Its result goes on the formula sheet, unless `sheet` is false or it solves an exercise.

    >>> square = derivation(
    ...     "square",
    ...     "The square of a sum",
    ...     given=r"x \in \mathbb{R}",
    ...     steps=[
    ...         step("(x + 1)^2 = (x + 1)(x + 1)", "Write out the power."),
    ...         step("= x^2 + 2x + 1", "Multiply out."),
    ...     ],
    ... )
    >>> square.ends
    ('(x + 1)^2', 'x^2 + 2x + 1')
    >>> square.at(x=2)
    9.0
    """
    if not isinstance(steps, Sequence) or not steps:
        raise ValueError(f"the steps of {name} must be a list of one or more, not {steps!r}")
    for each in steps:
        if not isinstance(each, Step):
            raise ValueError(f"each step of {name} must be a step(...), not {each!r}")
    barred = tuple(_moves("derives", derives or False))
    steps = [replace(each, moves=each.moves + barred) for each in steps]
    return declare(
        Derivation(named(name), required(title, "a title"), written(given), tuple(steps), sheet)
    )


def _moves(word: str, argument: MoveArgument) -> list[Move]:
    if word not in list(MoveKind):
        raise TypeError(f"{word!r} is not a move; the moves are {', '.join(MoveKind)}")
    if isinstance(argument, Mapping) and not all(isinstance(link, int) for link in argument):
        raise TypeError(f"the keys of {word} must be numbers of links, not {list(argument)}")
    by_link = argument.items() if isinstance(argument, Mapping) else [(None, argument)]
    return [
        Move(MoveKind(word), "" if said is True else written(said).text, link)
        for link, said in by_link
        if said is not False
    ]


def _printed(expression: "sympy.Basic") -> str:
    import sympy

    if not isinstance(expression, sympy.Basic | sympy.MatrixBase):
        raise TypeError(f"a step is LaTeX or a SymPy expression, not {expression!r}")
    latex: str = sympy.latex(expression)
    return latex if isinstance(expression, sympy.Eq) else f"= {latex}"
