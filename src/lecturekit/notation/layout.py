"""Cuts a formula into statements, and a statement into sides, without reading the sides."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from lecturekit.notation import spelling
from lecturekit.notation.source import Span
from lecturekit.notation.tokens import Token, tokenize

EQUALITIES = frozenset(["=", ":=", "=:", "\\propto"])
RELATIONS = (
    EQUALITIES
    | {"<", ">"}
    | spelling.commands(
        "le ge ne approx sim simeq cong in notin ll gg to mapsto leftarrow gets subset subseteq "
        "supset supseteq succ succeq prec preceq perp lesssim gtrsim asymp doteq"
    )
)
_OPERATORS = frozenset(["+", "-", "\\cdot", "/", "\\pm", "\\mp", "*"])
_BINDING = _OPERATORS | RELATIONS
_GAPS = frozenset(["&", "\\quad"])
_IMPLYING = ("\\Rightarrow", "\\forall", ":")
_PUNCTUATION = (",", ".", ";")
_STRUCTURAL = RELATIONS | {*_GAPS, *_IMPLYING, *_PUNCTUATION}
_REASON = re.compile(r"\s*(?:\\q?quad\s*)?\\text\w*\{(.*)\}\s*", re.DOTALL)


class Relation(NamedTuple):
    text: str
    span: Span


class Statement(NamedTuple):
    """Sides with a relation between each two. A side that is not printed is None.

    `lead` is the prose just before, in lower case.
    """

    sides: tuple[Span | None, ...]
    relations: tuple[Relation, ...]
    span: Span
    lead: str = ""

    @property
    def is_condition(self) -> bool:
        return self.lead.strip("(, ").split(" ")[0] in spelling.CONDITIONAL_WORDS


class Row(NamedTuple):
    r"""A printed line of a chain. `reason` is the text of a trailing `&& \text{...}`."""

    span: Span
    reason: str | None = None


class Layout(NamedTuple):
    rows: tuple[Row, ...]
    statements: tuple[Statement, ...]


@lru_cache(maxsize=16_384)
def layout(latex: str) -> Layout:
    """Raises `UnreadableError` if the formula is too long or a command's brace is not closed."""
    rows: list[Row] = []
    builder = _Statements()
    for span, tokens in _rows(latex):
        row = Row(span)
        if (cut := _reason_column(tokens)) is not None:
            reason = _REASON.fullmatch(latex, tokens[cut + 1].end, span[1])
            row = Row((span[0], tokens[cut].start), reason[1].strip() if reason else None)
            if reason is None:
                row = Row(span)
            elif len(tokens) == cut + 3:
                tokens = tokens[:cut]
        rows.append(row)
        builder.add_row(tokens)
    return Layout(tuple(rows), builder.finish())


def split(tokens: Sequence[Token], *separators: str) -> list[list[Token]]:
    """Cuts at the separators that stand outside every bracket."""
    if not any(token.text in separators for token in tokens):
        return [list(tokens)]
    parts: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        if depth == 0 and token.is_in(separators):
            parts.append([])
        else:
            parts[-1].append(token)
            depth += token.nesting
    return parts


def _rows(latex: str) -> list[tuple[Span, list[Token]]]:
    tokens = _unboxed(list(tokenize(latex)))
    rows: list[tuple[Span, list[Token]]] = []
    row: list[Token] = []
    start = environments = braces = 0
    for token in tokens:
        if token.kind == "plain" and token.text not in ("{", "}", "\\\\"):
            row.append(token)
            continue
        outside = environments == 0 and braces == 0
        is_chain = token.kind in ("begin", "end") and token.text in spelling.CHAIN_ENVIRONMENTS
        if outside and (is_chain or token.is_("\\\\")):
            rows.append(((start, token.start), row))
            row, start = [], token.end
        else:
            row.append(token)
            environments += (token.kind == "begin") - (token.kind == "end")
            braces += token.is_("{") - token.is_("}")
    rows.append(((start, len(latex)), row))
    return [entry for entry in rows if entry[1]]


def _unboxed(tokens: list[Token]) -> list[Token]:
    """Opens a box or bare group that holds a relation, so that no equation hides in one."""
    opened: list[tuple[int, bool]] = []
    dropped: set[int] = set()
    for index, token in enumerate(tokens):
        nesting = token.nesting
        if nesting > 0:
            opened.append((index, False))
        elif nesting < 0 and opened:
            start, has_relation = opened.pop()
            before = tokens[start - 1] if start else None
            bare = before is None or before.is_("\\boxed", "&", "\\\\", *RELATIONS)
            if has_relation and tokens[start].is_("{") and bare:
                dropped |= {start, index}
                if before is not None and before.is_("\\boxed"):
                    dropped.add(start - 1)
        elif opened and token.is_in(RELATIONS):
            opened[-1] = (opened[-1][0], True)
    return [token for index, token in enumerate(tokens) if index not in dropped]


def _reason_column(tokens: list[Token]) -> int | None:
    for index in range(len(tokens) - 3, -1, -1):
        if tokens[index].is_("&") and tokens[index + 1].is_("&"):
            return index if tokens[index + 2].kind in ("prose", "word") else None
    return None


def _binds(token: Token | None) -> bool:
    """Whether the token needs an operand on each side."""
    return token is not None and token.is_in(_BINDING)


@dataclass
class _Statements:
    done: list[Statement] = field(default_factory=list)
    sides: list[list[Token]] = field(default_factory=lambda: [[]])
    relations: list[Token] = field(default_factory=list)
    lead: str = ""
    depth: int = 0
    last: Token | None = None

    def add_row(self, tokens: list[Token]) -> None:
        printed = [token for token in tokens if not token.is_in(_GAPS)]
        if not printed:
            return
        if self.depth == 0 and self.last is not None and self._starts_statement(tokens, printed[0]):
            self._close()
        columns = 0
        for index, token in enumerate(tokens):
            nesting = token.nesting
            if self.depth or nesting or (token.kind != "prose" and token.text not in _STRUCTURAL):
                self.depth = max(0, self.depth + nesting)
                self._append(token)
                continue
            ahead = tokens[index + 1 : index + 6]
            following = next((t for t in ahead if not t.is_in(_GAPS)), None)
            if token.is_in(_GAPS):
                columns += token.is_("&")
                separates = token.is_("\\quad") or columns % 2 == 0
                mid_row = token.start > printed[0].start and following is not None
                if separates and mid_row and not _binds(self.last) and not _binds(following):
                    self._close()
            else:
                self._add(token, following, ahead)

    def _starts_statement(self, tokens: list[Token], first: Token) -> bool:
        if _binds(self.last) or first.is_in(RELATIONS):
            return False
        has_relation = len(split(tokens, *RELATIONS)) > 1
        aligned = len(split(tokens, "&")) > 1
        before_mark = aligned and not tokens[0].is_in(_GAPS)
        if first.is_in(_OPERATORS):
            return first.is_("-") and has_relation and not tokens[0].is_in(_GAPS)
        return has_relation or before_mark

    def _add(self, token: Token, following: Token | None, ahead: list[Token]) -> None:
        if token.is_in(RELATIONS):
            self._relate(token)
        elif token.kind == "prose" and token.text in spelling.NONEXISTENT:
            if not _binds(self.last):
                self._relate(Token("=", token.start, token.start))
            self._append(token)
        elif token.kind == "prose" and not self._is_operand(token, following):
            inherited = self.lead if token.text == "and" else ""
            self._close()
            self.lead = inherited or token.text.lower()
        elif token.is_in(_IMPLYING):
            self._close()
            self.lead = "for" if token.is_("\\forall") else ""
        elif token.is_(*_PUNCTUATION) and not self._inside_number(token, following):
            if token.is_(",") and following is not None and self._goes_on(ahead):
                self._append(token)  # a list of symbols, or a range, in a condition
            elif following is not None and not following.is_in(RELATIONS):
                self._close()
        else:
            self._append(token)

    def _goes_on(self, ahead: list[Token]) -> bool:
        """Whether the comma is inside a list such as `1, 2, \\dots, n`."""
        if self.lead or (self.last is not None and self.last.is_("\\dots")):
            return True
        items = takewhile(lambda token: not token.is_("\\dots"), ahead)
        listed = [token.text.isdigit() or token.is_(",") for token in items]
        return all(listed) and len(listed) < len(ahead)

    def _is_operand(self, prose: Token, following: Token | None) -> bool:
        if prose.text.lower() in spelling.JOINING_WORDS:
            return False
        signed = following is not None and following.is_("-") and not self.sides[-1]
        return _binds(self.last) or (_binds(following) and not signed)

    def _inside_number(self, token: Token, following: Token | None) -> bool:
        if following is None or not following.text.isdigit() or following.start != token.end:
            return False
        return token.is_(".") or (self.last is not None and self.last.text.isdigit())

    def _append(self, token: Token) -> None:
        self.sides[-1].append(token)
        self.last = token

    def _relate(self, token: Token) -> None:
        if not (self.last is not None and self.last.is_("=") and token.is_("=")):
            self.relations.append(token)
            self.sides.append([])
        self.last = token

    def _close(self) -> None:
        printed = [token for side in self.sides for token in side] + self.relations
        if printed:
            sides = tuple((side[0].start, side[-1].end) if side else None for side in self.sides)
            span = min(t.start for t in printed), max(t.end for t in printed)
            relations = tuple(Relation(token.text, token.span) for token in self.relations)
            self.done.append(Statement(sides, relations, span, self.lead))
            self.lead = ""
        self.sides, self.relations, self.last = [[]], [], None

    def finish(self) -> tuple[Statement, ...]:
        self._close()
        if self.lead and self.done:  # words at the very end, such as "for large samples"
            end = self.done[-1].span[1]
            self.done.append(Statement((None,), (), (end, end), self.lead))
        return tuple(self.done)
