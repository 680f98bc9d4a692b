"""Finds where in a course module a string was written, so that a finding points at its line."""

import ast
import inspect
import io
import linecache
import os
import tokenize
from bisect import bisect_left
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

from lecturekit.notation.macros import Expanded, Macros
from lecturekit.notation.source import Source

_PACKAGE = f"{Path(__file__).parent}{os.sep}"
# The definitions that the site shares with the module that is running.
SHARED_MACROS: ContextVar[str] = ContextVar("shared macros", default="")


@dataclass(frozen=True)
class Written(Source):
    """A Python string. Adjacent literals start new lines where the text itself has no line feed.

    `starts` holds the offset in the text, and the line in the file, of each literal.
    """

    starts: tuple[tuple[int, int], ...] = ()

    def line_at(self, offset: int) -> int:
        start, line = max((s for s in self.starts if s[0] <= offset), default=(0, self.line))
        return line + self.text.count("\n", start, offset)


def written(text: str) -> Written:
    """Locate an argument of the call that the course module is making now, and expand it."""
    typed = _located(text)
    macros = Macros(Source(SHARED_MACROS.get(), "", 1))
    full = macros.expand(typed)
    if macros.problems:
        raise ValueError(macros.problems[0].message)
    if not isinstance(full, Expanded):
        return typed
    origins = [start for start, _ in full.origins]
    starts = tuple((bisect_left(origins, start), line) for start, line in typed.starts)
    return Written(full.text, typed.file, typed.line, starts)


def _located(text: str) -> Written:
    if not isinstance(text, str):
        raise TypeError(f"expected a string, not {text!r}")
    frame = inspect.currentframe()
    while frame and frame.f_code.co_filename.startswith(_PACKAGE):
        frame = frame.f_back
    assert frame is not None
    file = frame.f_code.co_filename
    first, last, *_ = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
    call = range(first or frame.f_lineno, (last or frame.f_lineno) + 1)
    strings = _strings("".join(linecache.getlines(file)))
    constants = strings.constants.get(text, [])
    # A string that is not in the call itself may be a constant defined above it.
    spellings: list[ast.Constant | ast.JoinedStr] = [*constants, *strings.formatted]
    inside = [node for node in spellings if node.lineno in call and _spells(node, text)]
    above = [node for node in constants if node.lineno < call.start]
    node = min(inside, key=lambda node: node.lineno) if inside else above[-1] if above else None
    if node is None:
        return Written(text, file, call.start)
    return Written(text, file, node.lineno, _starts(strings.lines, node))


@dataclass(frozen=True)
class _Strings:
    """The strings of a file, in its order. `lines` are bytes, which a node's columns count."""

    constants: dict[object, list[ast.Constant]]
    formatted: list[ast.JoinedStr]
    lines: list[bytes]


@lru_cache(maxsize=16)
def _strings(code: str) -> _Strings:
    strings = _Strings({}, [], code.encode().splitlines(keepends=True))
    try:
        module = ast.parse(code)
    except SyntaxError:  # the code came from a file that is not Python, such as a page's example
        return strings
    nodes = (n for n in ast.walk(module) if isinstance(n, ast.Constant | ast.JoinedStr))
    for node in sorted(nodes, key=lambda node: node.lineno):
        if isinstance(node, ast.JoinedStr):
            strings.formatted.append(node)
        else:
            strings.constants.setdefault(node.value, []).append(node)
    return strings


def _spells(node: ast.Constant | ast.JoinedStr, text: str) -> bool:
    if isinstance(node, ast.Constant):
        return node.value == text
    return all(str(part.value) in text for part in node.values if isinstance(part, ast.Constant))


def _starts(lines: list[bytes], node: ast.Constant | ast.JoinedStr) -> tuple[tuple[int, int], ...]:
    if node.lineno == node.end_lineno or isinstance(node, ast.JoinedStr):
        return ()
    *others, last = lines[node.lineno - 1 : node.end_lineno]
    segment = b"".join([*others, last[: node.end_col_offset]])[node.col_offset :]
    literals = io.StringIO(f"({segment.decode()})")
    starts, offset = [], 0
    for token in tokenize.generate_tokens(literals.readline):
        if token.type == tokenize.STRING:
            starts.append((offset, node.lineno + token.start[0] - 1))
            offset += len(ast.literal_eval(token.string))
    return tuple(starts)
