"""The Markdown cells of a Jupyter notebook, each line with its place in the JSON file."""

import json
import re
from collections.abc import Iterator

from lecturekit.notation.source import Assembled, Source, UnreadableError

_JSON_TOKEN = re.compile(r'(?P<string>"(?:[^"\\]|\\.)*+")(?P<colon>\s*:)?|[][{}]')
_SOURCE_OF_A_CELL = ["cells", "", "source"]


def markdown_cells(notebook: Source) -> list[Source]:
    """Raises `UnreadableError` if it is no notebook."""
    try:
        content = json.loads(notebook.text)
    except json.JSONDecodeError as error:
        message = f"this notebook is not valid JSON: {error.msg}"
        raise UnreadableError(message, (error.pos, error.pos)) from None
    except RecursionError:
        raise UnreadableError("this notebook's JSON is nested too deeply") from None
    cells = content.get("cells") if isinstance(content, dict) else None
    if not (isinstance(cells, list) and all(isinstance(cell, dict) for cell in cells)):
        raise UnreadableError("this is not a notebook of format 4: it has no list of cells")
    strings: dict[int, list[tuple[str, int]]] = {}
    for number, text, line in _source_strings(notebook.text):
        strings.setdefault(number, []).append((re.sub(r"\r\n?", "\n", text), line))
    return [
        _cell(strings[number], notebook.file)
        for number, cell in enumerate(cells)
        if cell.get("cell_type") == "markdown" and number in strings
    ]


def _source_strings(text: str) -> Iterator[tuple[int, str, int]]:
    """Each string of a cell's source, with the cell's number and its line, which `json` forgets."""
    keys: list[str] = []  # for each open bracket, the key that was read last in it
    number, line, position = -1, 1, 0
    for token in _JSON_TOKEN.finditer(text):
        if token["colon"]:
            keys[-1] = json.loads(token["string"])
        elif token["string"]:
            if keys[:3] == _SOURCE_OF_A_CELL:
                line, position = line + text.count("\n", position, token.start()), token.start()
                yield number, json.loads(token["string"]), line
        elif token[0] in "[{":
            number += keys == _SOURCE_OF_A_CELL[:2]
            keys.append("")
        else:
            keys.pop()


def _cell(strings: list[tuple[str, int]], file: str) -> Source:
    lines, at_line_start = [], True
    for text, line in strings:
        if text:
            lines += [line] * (at_line_start + text.count("\n", 0, -1))
            at_line_start = text.endswith("\n")
    lines += [strings[-1][1]] * at_line_start
    return Assembled("".join(text for text, _ in strings), file, lines[0], tuple(lines))
