"""The directives that a page may use, what each takes, and what is wrong with a bad one."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise

from lecturekit.authoring.declaring import NAME
from lecturekit.authoring.explorers import OF_FAMILY
from lecturekit.notation.passage import Formula, Given, Move
from lecturekit.notation.scanner import Directive, Page
from lecturekit.notation.source import Problem, Source

_ARGUMENTS = re.compile(r'(?P<name>[\w-]*)(?: +(?P<option>[a-z]+))?(?: +"(?P<title>.+)")? *')
_BRACED_WORD = re.compile(r"^[ \t>]*\{[{ ]*(\w+)[ }]*$", re.MULTILINE)


@dataclass(frozen=True)
class Form:
    """`names` is the kind of thing that the name must be, or "new" if the directive coins it."""

    names: str = ""
    option: str = ""
    title: str = ""  # "optional" or "required"
    inline: bool = False

    def usage(self, word: str) -> str:
        title = {"": "", "optional": '["TEXT"]', "required": '"TITLE"'}[self.title]
        parts = [word, self.names and "NAME", self.option and f"[{self.option}]", title]
        return "{{ " + " ".join(filter(None, parts)) + " }}"


FORMS = {
    "derivation": Form("derivation", option="reveal"),
    "result": Form("result", inline=True),
    "erratum": Form("erratum"),
    "wrong-step": Form("refuted erratum", option="answer"),
    "simulation": Form("simulation"),
    "figure": Form("figure"),
    "card": Form("family"),
    "explorer": Form("explorer"),
    "map": Form("map"),
    "value": Form("value", inline=True),
    "ref": Form("target", title="optional", inline=True),
    "label": Form("new", title="required"),
    "exercise": Form("new", title="required"),
    "graded": Form("gradable", title="optional"),
    "hint": Form(),
    "answer": Form(),
    "solution": Form(),
    "end": Form(),
    "errata": Form(),
    "formula-sheet": Form(),
    "marks": Form(),
    "verification": Form(),
}
# The directives that give their name a place, to which a reference can lead.
PLACING = (
    "derivation",
    "erratum",
    "simulation",
    "figure",
    "card",
    "label",
    "exercise",
    "explorer",
    "map",
)
EXERCISE_PARTS = ("exercise", "hint", "answer", "solution", "end")


@dataclass(frozen=True)
class Call:
    """A well-formed directive."""

    word: str
    name: str
    option: bool
    title: Source
    alone: bool

    def problem(self, message: str) -> Problem:
        return Problem(self.title.file, self.title.line, message)


@lru_cache(maxsize=8192)
def parse(directive: Directive) -> Call | Problem:
    word, place = directive.word, (directive.file, directive.line)
    if word not in FORMS:
        return Problem(*place, f"there is no directive {word}{suggestion(word, FORMS)}")
    form, found = FORMS[word], _ARGUMENTS.fullmatch(directive.arguments)
    if (
        not found
        or bool(found["name"]) != bool(form.names)
        or found["option"] not in (None, form.option)
        or form.title == ("" if found["title"] else "required")
    ):
        return Problem(*place, f"write this directive as {form.usage(word)}")
    if form.names == "new" and not NAME.fullmatch(found["name"]):
        return Problem(*place, f"a name is lower-case words joined by hyphens, not {found['name']}")
    if not (form.inline or directive.alone):
        return Problem(*place, f"{form.usage(word)} must stand on a line of its own")
    title = Source(found["title"] or "", *place)
    name = found["name"]
    if word == "explorer" and name[0].isupper():  # a family's own name belongs to its card
        name = name.removesuffix(OF_FAMILY) + OF_FAMILY
    return Call(word, name, bool(found["option"]), title, directive.alone)


def directives(page: Page) -> list[Directive]:
    return [piece.item for piece in page.pieces if isinstance(piece.item, Directive)]


def calls(page: Page) -> list[Call]:
    return [call for call in map(parse, directives(page)) if isinstance(call, Call)]


def faults(page: Page) -> Iterator[Problem]:
    """All that is wrong with a page's directives, whatever the course holds."""
    yield from (fault for fault in map(parse, directives(page)) if isinstance(fault, Problem))
    yield from _exercise_faults([call for call in calls(page) if call.word in EXERCISE_PARTS])
    yield from _misspelt_parts(page)
    items = [piece.item for piece in page.pieces if not isinstance(piece.item, Move | Given)]
    for item, following in zip(items, [*items[1:], None], strict=False):
        is_display = isinstance(following, Formula) and not following.inline
        if isinstance(item, Directive) and item.word == "label" and not is_display:
            yield Problem(item.file, item.line, "a label must stand just before a display")


def suggestion(name: str, known: Collection[str]) -> str:
    close = get_close_matches(name, known, n=1)
    return f"; did you mean {close[0]}?" if close else ""


def _misspelt_parts(page: Page) -> Iterator[Problem]:
    """Taken for prose, `{{ soluton }}` would make the solution a part of the question."""
    source, is_within = page.source, False
    for piece, following in pairwise(page.pieces):
        if isinstance(piece.item, Directive) and piece.item.word in ("exercise", "end"):
            is_within = piece.item.word == "exercise"
        between = (piece.span[1], following.span[0]) if is_within else (0, 0)
        for found in _BRACED_WORD.finditer(source.text, *between):
            if meant := get_close_matches(found[1].lower(), EXERCISE_PARTS[1:-1], 1, cutoff=0.75):
                message = (
                    f"{found[0].strip()} is no directive here; did you mean {{{{ {meant[0]} }}}}?"
                )
                yield Problem(source.file, source.line_at(found.start()), message)


def _exercise_faults(parts: Sequence[Call]) -> Iterator[Problem]:
    unclosed = "this exercise has no {{ end }}"
    opening, reached = None, 0
    for part in parts:
        position = EXERCISE_PARTS.index(part.word)
        if part.word == "exercise":
            if opening:
                yield opening.problem(unclosed)
            opening = part
        elif opening is None:
            yield part.problem(f"this {part.word} is outside any exercise")
        elif position <= reached:
            yield part.problem(
                "an exercise has one hint, one answer and one solution, in that order"
            )
        elif part.word == "end":
            opening = None
        reached = position
    if opening:
        yield opening.problem(unclosed)
