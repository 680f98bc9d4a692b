"""Cuts answers and solutions out of a page's text, before anything renders it."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from lecturekit.notation.scanner import Directive, Page, scan_bytes
from lecturekit.pipeline.directives import EXERCISE_PARTS

# Of a footnote or a link. Markdown prints a footnote even if nothing refers to it.
_DEFINITION = re.compile(
    r"""^\ {0,3}(?:
        (?P<footnote>\[\^[^\]\n]+\]):.*
            (?:\n(?!\ {0,3}(?:\[.+\]:|\#|\{\{)).*\S.*  # its next line
            | \n\s*\n(?:\ {4}|\t).*)*               # its next paragraph
        | (?P<link>\[[^\]\n]+\]):.*
    )""",
    re.M | re.X,
)


@dataclass(frozen=True)
class Cut:
    """What is left of a page, and what was taken from each exercise. Lines keep their numbers."""

    left: Page
    taken: dict[str, str]


def parts(page: Page) -> Iterator[tuple[int, str, str]]:
    """For each piece within an exercise: its number, the exercise, and the part that it is in."""
    exercise, part = "", "end"
    for number, item in enumerate(piece.item for piece in page.pieces):
        if isinstance(item, Directive) and item.word in EXERCISE_PARTS:
            part = item.word
            exercise = item.arguments.partition(" ")[0] if part == "exercise" else exercise
        if exercise:
            yield number, exercise, part
        exercise = "" if part == "end" else exercise


def cut(page: Page, private: Collection[str]) -> Cut:
    text, taken = page.source.text, {}
    for name, (start, end) in reversed(_spans(page, private).items()):
        taken[name] = text[start:end]
        text = _blanked(text, start, end)
    if not taken:
        return Cut(page, {})
    while orphan := next(_orphans(text, taken), None):
        name, found = orphan
        taken[name] += f"\n{found[0]}\n"
        text = _blanked(text, *found.span())
    return Cut(scan_bytes(text.encode(), page.source.file), taken)


def _spans(page: Page, private: Collection[str]) -> dict[str, tuple[int, int]]:
    """Whole lines, from an exercise's answer or solution to its end, or else to the page's."""
    text, spans = page.source.text, dict[str, tuple[int, int]]()
    for number, name, part in parts(page):
        line_start = text.rfind("\n", 0, page.pieces[number].span[0]) + 1
        if name in private and part in ("answer", "solution"):
            spans.setdefault(name, (line_start, len(text)))
        elif name in spans and part == "end":
            spans[name] = (spans[name][0], line_start)
    return spans


def _orphans(text: str, taken: dict[str, str]) -> Iterator[tuple[str, re.Match[str]]]:
    """The definitions that only a solution refers to, each with its exercise."""
    for found in _DEFINITION.finditer(text):
        label = (found["footnote"] or found["link"]).lower()
        if text.lower().count(label) == 1:
            yield from ((name, found) for name in taken if label in taken[name].lower())


def _blanked(text: str, start: int, end: int) -> str:
    return text[:start] + "\n" * text.count("\n", start, end) + text[end:]
