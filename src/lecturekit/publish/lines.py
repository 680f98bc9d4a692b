"""Cuts a display into printed lines, and each line at its relations, where it may wrap."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from lecturekit.notation.layout import layout
from lecturekit.notation.source import Source, Span, UnreadableError
from lecturekit.notation.tokens import Token, tokenize
from lecturekit.pipeline.report import Finding
from lecturekit.publish.katex import Typesetter

# These reach beyond the piece in which they stand.
_SWITCHES = re.compile(r"\\(?:color|def|newcommand|renewcommand)\b")
# A row that carries on the side above it.
_CONTINUATION = re.compile(r"\s*(?:&\s*-|&?\s*(?:\+|\\times|\\cdot\b))")
_WRAPS_BEFORE = (r"\int", r"\sum", r"\prod", r"\exp")
_LONGEST_UNBROKEN_BRACKET = 70  # in characters of LaTeX


@dataclass(frozen=True)
class Line:
    """`left` stands before the line's first relation, and each of `pieces` begins with one."""

    left: str
    pieces: tuple[str, ...]
    findings: tuple[Finding, ...]
    reason: Source | None = None


def lines(
    source: Source, findings: Sequence[Finding], typesetter: Typesetter, by_link: bool = False
) -> list[Line]:
    """With `by_link` no line holds two links. What can't be cut safely stays whole."""
    whole = [Line("", (source.text,), tuple(findings))]
    try:
        cut = _cut(source, findings, by_link)
    except UnreadableError:
        return whole
    is_safe = not any(typesetter.typeset(part, display=True).error for part in _parts(cut))
    keeps_marks = sum(len(line.findings) for line in cut) == len(findings)
    return cut if cut and is_safe and keeps_marks and not _SWITCHES.search(source.text) else whole


def likely_parts(source: Source) -> list[str]:
    """What `lines` will have typeset."""
    try:
        return _parts(_cut(source, (), by_link=False))
    except UnreadableError:
        return []


def _parts(cut: Sequence[Line]) -> list[str]:
    return [part for line in cut for part in (line.left, *line.pieces) if part]


def _cut(source: Source, findings: Sequence[Finding], by_link: bool) -> list[Line]:
    latex, shape = source.text, layout(source.text)
    spans = (relation.span for statement in shape.statements for relation in statement.relations)
    # A relation of no width is implied by words, as in "does not exist".
    relations = {start: end for start, end in spans if start < end}
    result: list[Line] = []
    for row in shape.rows:
        start, end = row.span
        edits = _edits(latex, row.span, frozenset(relations))
        links = [f.link.span[0] for f in findings if start <= f.link.span[0] < end]
        for first, last in pairwise([start, *(links[1:] if by_link else []), end]):
            cuts = [first, *(at for at in relations if first <= at < last), last]
            left, *pieces = (_edited(latex, span, edits) for span in pairwise(cuts))
            pieces = [f"{{}}{piece}" for piece in pieces]
            if result and _CONTINUATION.match(latex, first):
                left, pieces = "", [rf"\quad {{}}{left}", *pieces]
            elif not pieces:
                left, pieces = "", [left]
            own = tuple(f for f in findings if first <= f.link.span[0] < last)
            reason = Source(row.reason, source.file, source.line_at(end)) if row.reason else None
            result.append(Line(left, tuple(pieces), own, reason if last == end else None))
    return result


@lru_cache(maxsize=4096)
def _edits(latex: str, row: Span, relations: frozenset[int]) -> dict[Span, str]:
    """Drop the row's alignment marks, and say where a piece may wrap and where it may not."""
    edits: dict[Span, str] = {}
    environments = brackets = marks = 0
    follows_factor = False
    tokens = [token for token in tokenize(latex) if row[0] <= token.start < row[1]]
    for token in tokens:
        environments += (token.kind == "begin") - (token.kind == "end")
        brackets += token.nesting
        if environments == 0 and token.is_("&"):
            marks += 1
            edits[token.span] = " " if marks % 2 else r"\qquad "  # every second one parts columns
        elif token.start in relations:
            edits[token.span] = rf"{latex[token.start : token.end]}\nobreak "
        elif brackets == 0 and follows_factor and token.is_(*_WRAPS_BEFORE):
            edits[token.span] = rf"\allowbreak {latex[token.start : token.end]}"
        follows_factor = token.start not in relations and not token.is_(
            "&", "+", "-", *_WRAPS_BEFORE
        )
    for sign in _signs_in_short_brackets(tokens):
        edits[sign.span] = rf"{latex[sign.start : sign.end]}\nobreak "
    return dict(sorted(edits.items()))


def _signs_in_short_brackets(tokens: Sequence[Token]) -> Iterator[Token]:
    """KaTeX would wrap after any sign outside braces, even within `(x - y)`."""
    groups: list[list[Token]] = []  # each holds its opening bracket, and then its own signs
    for token in tokens:
        if token.nesting > 0:
            groups.append([token])
        elif groups and token.is_("+", "-"):
            groups[-1].append(token)
        elif groups and token.nesting < 0:
            wraps = all(group[0].is_("(", "[") for group in groups)
            opening, *signs = groups.pop()
            if wraps and token.end - opening.start <= _LONGEST_UNBROKEN_BRACKET:
                yield from signs


def _edited(latex: str, part: Span, edits: Mapping[Span, str]) -> str:
    text, position = "", part[0]
    for (start, end), replacement in edits.items():
        if position <= start and end <= part[1]:
            text, position = text + latex[position:start] + replacement, end
    return re.sub(r"(?<!\\)\s+\Z", "", text + latex[position : part[1]]).lstrip()
