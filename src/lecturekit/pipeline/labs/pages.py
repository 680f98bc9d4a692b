"""A lab that has run, and the page of Markdown that it makes. This loads nothing of Jupyter."""

import re
from dataclasses import dataclass
from typing import Literal

from lecturekit.notation.scanner import Page, scan
from lecturekit.notation.source import Assembled

_STAND_IN = "<!-- lab-part {} -->"
STAND_IN = re.compile(_STAND_IN.format(r"(\d+)"))


class LabError(Exception):
    """A lab is at fault on this line."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


@dataclass(frozen=True)
class Part:
    """A cell, or one of its outputs. `line` is where its text, or else its cell, begins.

    Prose and mathematics are Markdown, which is checked like any page. A figure is SVG.
    """

    kind: Literal["prose", "mathematics", "html", "figure"]
    text: str
    line: int
    alt: str = ""


@dataclass(frozen=True)
class Lab:
    """`notebook` is the JSON of the notebook that readers download."""

    file: str
    parts: list[Part]
    notebook: str


def lab_page(lab: Lab) -> Page:
    """What is not Markdown leaves a stand-in, which holds its number among the parts."""
    blocks, lines = [], []
    for number, part in enumerate(lab.parts):
        is_markdown = part.kind in ("prose", "mathematics")
        blocks.append(f"{part.text if is_markdown else _STAND_IN.format(number)}\n\n")
        rows = range(blocks[-1].count("\n"))
        lines += [part.line + (row if part.kind == "prose" else 0) for row in rows]
    return scan(Assembled("".join(blocks), lab.file, 1, (*lines, max(lines, default=1))))
