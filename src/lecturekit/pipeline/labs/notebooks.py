"""Reads a lab's file as cells that know their lines, and writes the notebook to download."""

# mypy: allow-untyped-calls

import re
from dataclasses import dataclass

import jupytext
import nbformat

from lecturekit.notation.scanner import Directive, scan
from lecturekit.notation.source import Source
from lecturekit.pipeline.labs.pages import LabError

_MARKER = re.compile(r"^[ \t]*# ?%%(?=\s|$).*\n?(?P<quotes>r?(?:\"{3}|'{3})\n)?", re.M)
_LINK_WITHIN_SITE = re.compile(
    r"(?<![!\w\]])\[([^\]\[]+)\]\((?![a-z]+:)[^)\s]+\.(?:md|py)\b[^)]*\)"
)
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


@dataclass(frozen=True)
class Cell:
    """`line` is that of the first line of its text. `alt` describes the pictures that it shows."""

    is_code: bool
    text: str
    line: int
    alt: str


def read_cells(text: str) -> list[Cell]:
    found = jupytext.reads(text, fmt="py:percent").cells
    markers = list(_MARKER.finditer(text))
    if not markers or len(markers) != len(found):
        raise LabError(1, "each cell of a lab, and nothing else, must begin with a line `# %%`")
    cells = []
    for marker, each in zip(markers, found, strict=True):
        line, is_code = text.count("\n", 0, marker.start()) + 1, each.cell_type == "code"
        if each.cell_type == "raw" or "incorrectly_encoded_metadata" in each.metadata:
            raise LabError(line, 'a cell begins `# %%`, `# %% alt="…"` or `# %% [markdown]`')
        line += 1 + bool(marker["quotes"] and not is_code)
        cells.append(Cell(is_code, each.source, line, str(each.metadata.get("alt", ""))))
        for piece in () if is_code else scan(Source(each.source, "", line)).pieces:
            if isinstance(piece.item, Directive):
                message = f"Jupyter can't show the directive {piece.item.word}, so a lab has none"
                raise LabError(piece.item.line, message)
    return [cell for cell in cells if cell.text.strip()]


def for_download(cells: list[Cell]) -> str:
    """Not yet run. A link to another page would lead nowhere, so only its text is kept."""
    made = [
        nbformat.v4.new_code_cell(cell.text, id=f"cell-{number}")
        if cell.is_code
        else nbformat.v4.new_markdown_cell(
            _LINK_WITHIN_SITE.sub(r"\1", cell.text), id=f"cell-{number}"
        )
        for number, cell in enumerate(cells)
    ]
    notebook = nbformat.v4.new_notebook(cells=made, metadata={"kernelspec": _KERNEL})
    return str(nbformat.writes(notebook))
