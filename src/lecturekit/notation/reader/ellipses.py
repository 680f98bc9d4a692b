r"""Reads `x_1 + \dots + x_n` and `x_1 \cdots x_n`, where only a subscript runs."""

import re
from collections.abc import Sequence

from lecturekit.notation.layout import split
from lecturekit.notation.reader.cursor import Cursor, spell
from lecturekit.notation.tokens import Token, tokenize

_LAST = re.compile(r"[A-Za-z](?:[-+]\d)?|\d+")
_DUMMY = "\\ell"
_Pattern = tuple[list[Token], list[list[Token]]]  # the tokens outside subscripts, and those inside


def written_out(tokens: list[Token]) -> list[Token]:
    """Puts a sum or product for each ellipsis whose pattern is plain. Others stay, unread."""
    pieces = split(tokens, "\\dots")
    if len(pieces) == 1 or any(token.is_(_DUMMY) for token in tokens):
        return tokens
    before, dots = pieces[0], tokens[len(pieces[0])]
    after = tokens[len(before) + 1 :]
    adds = bool(before and after) and before[-1].is_("+") and after[0].is_("+")
    if adds or (before and after and before[-1].is_("\\cdot") and after[0].is_("\\cdot")):
        before, after = before[:-1], after[1:]
    left, right = split(before, "+", "-")[-1], split(after, "+", "-")[0]
    if adds and len(left) < len(before) and before[-len(left) - 1].is_("-"):
        return tokens
    lengths = [(len(left), len(right))] if adds else _factor_lengths(left, right)
    for size, other in lengths:
        rest = before[: len(before) - size]
        found = _running(before[len(rest) :], after[:other], rest[: len(rest) - adds])
        if found is not None:
            body, first, last = found
            head = f"\\sum_{{{_DUMMY}={first}}}^{{{last}}}"
            head = head if adds else head.replace("\\sum", "\\prod")
            made = [*_at(dots, "(" + head + "("), *body, *_at(dots, "))")]
            made[0] = made[0]._replace(spaced=True)
            return written_out([*rest, *made, *after[other:]])
    return tokens


def _at(where: Token, latex: str) -> list[Token]:
    return [token._replace(start=where.start, end=where.end) for token in tokenize(latex)]


def _factor_lengths(left: list[Token], right: list[Token]) -> list[tuple[int, int]]:
    """Of a whole factor that ends `left` and one that starts `right`, the longest first."""

    def is_cut(tokens: list[Token], at: int) -> bool:
        depth = sum(token.nesting for token in tokens[:at])
        goes_on = at < len(tokens) and tokens[at].is_("_", "^", "!", "{", "(")
        return depth == 0 and not goes_on and not (at and tokens[at - 1].is_("_", "^"))

    starts = [len(left) - at for at in range(max(0, len(left) - 40), len(left)) if is_cut(left, at)]
    ends = [at for at in range(1, min(len(right), 40) + 1) if is_cut(right, at)]
    return [(size, other) for size in starts for other in ends]


def _pattern(tokens: Sequence[Token]) -> _Pattern:
    cursor = Cursor(tokens)
    outside: list[Token] = []
    subscripts: list[list[Token]] = []
    while not cursor.done:
        outside.append(cursor.take())
        if outside[-1].is_("_") and not cursor.done:
            subscripts.append(cursor.argument())
    return outside, subscripts


def _running(
    first: list[Token], last: list[Token], earlier: list[Token]
) -> tuple[list[Token], str, str] | None:
    """The general term and its limits. A like term just `earlier` must be the one before."""
    (outside, low), (other, high) = _pattern(first), _pattern(last)
    if spell(outside) != spell(other) or len(low) != len(high):
        return None
    runs = {(spell(a), spell(b)) for a, b in zip(low, high, strict=True) if spell(a) != spell(b)}
    if len(runs) != 1:
        return None
    ((start, stop),) = runs
    if not (start.isdecimal() and _LAST.fullmatch(stop)):
        return None
    previous, counts = _pattern(earlier[-len(first) :])
    if spell(previous) == spell(outside) and str(int(start) - 1) not in map(spell, counts):
        return None
    body: list[Token] = []
    pairs = iter(zip(low, high, strict=True))
    for token in outside:
        body.append(token)
        if token.is_("_"):
            mine, theirs = next(pairs)
            index = mine if spell(mine) == spell(theirs) else _at(token, _DUMMY)
            body += [*_at(token, "{"), *index, *_at(token, "}")]
    return body, start, stop
