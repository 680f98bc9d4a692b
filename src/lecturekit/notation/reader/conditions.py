"""Comparisons, as they stand in declarations, cases and probabilities."""

from itertools import combinations
from typing import TYPE_CHECKING

from lecturekit.notation.layout import split
from lecturekit.notation.reader.cursor import spell
from lecturekit.notation.reader.sets import read_set
from lecturekit.notation.tokens import Token
from lecturekit.notation.tree import ZERO, Apply, Compare, Symbol

if TYPE_CHECKING:
    from lecturekit.notation.reader.parser import Parser

COMPARISONS = ("<", ">", "\\le", "\\ge", "=", "\\ne")
_RELATIONS = {"<": "<", ">": "<", "\\le": "<=", "\\ge": "<=", "=": "=", "\\ne": "!="}


def cut(tokens: list[Token]) -> tuple[list[list[Token]], list[Token]]:
    """The members of a chain of comparisons, and the relations between them."""
    members = split(tokens, *COMPARISONS)
    relations, at = [], 0
    for member in members[:-1]:
        at += len(member) + 1
        relations.append(tokens[at - 1])
    return members, relations


def chain(parser: "Parser", tokens: list[Token]) -> tuple[Compare, ...]:
    """`0 < a, b < 1` bounds each of a and b. What a chain implies is listed too."""
    members, relations = cut(tokens)
    if not relations and len(halves := split(tokens, "\\in", "\\notin")) == 2:
        return _membership(parser, halves[0], tokens[len(halves[0])].text, halves[1])
    if not relations:
        parser.fail("a comparison should stand here", tokens[0] if tokens else None)
    lists = [[parser.read(item) for item in split(member, ",")] for member in members]
    found = []
    for first, last in combinations(range(len(lists)), 2):
        between = {token.text for token in relations[first:last]}
        falling = between <= {">", "\\ge"}
        if last - first > 1 and not (falling or between <= {"<", "\\le"}):
            continue
        relation = min(_RELATIONS[text] for text in between)
        pairs = [(left, right) for left in lists[first] for right in lists[last]]
        found += [Compare(relation, *(pair[::-1] if falling else pair)) for pair in pairs]
    return tuple(found)


def _membership(
    parser: "Parser", left: list[Token], relation: str, right: list[Token]
) -> tuple[Compare, ...]:
    member, found = parser.read(left), read_set(parser, right)
    if found is None or found.shape or relation != "\\in":
        whole = Symbol(spell(right)) if found else parser.read(right)
        return (Compare("!=", Apply(relation, (member, whole)), ZERO),)
    return (*[Compare("integer", member, ZERO)] * found.integer, *found.bounds(member))


def clauses(tokens: list[Token]) -> list[list[Token]]:
    """Cuts `a, b > 0, c < 1 and d > 2` after each finished comparison."""
    parts: list[list[Token]] = [[]]
    worded = [Token(";", *t.span) if t.kind == "prose" and t.text == "and" else t for t in tokens]
    for sentence in split(worded, ";", "\\land", "\\wedge", "\\quad"):
        pieces = split(sentence, ",")
        related = [len(split(piece, *COMPARISONS, "\\in", "\\sim", ":=")) > 1 for piece in pieces]
        is_open = False
        for index, piece in enumerate(pieces):
            if is_open and any(related[index:]) and not _is_between(parts[-1], pieces[index:]):
                parts.append([])
                is_open = False
            if parts[-1] and piece:
                parts[-1].append(Token(",", piece[0].start, piece[0].start))
            parts[-1] += piece
            is_open |= related[index]
        parts.append([])
    return [part for part in parts if part]


def _is_between(so_far: list[Token], rest: list[list[Token]]) -> bool:
    """Whether `0 < a` goes on as `0 < a, b < 1`: a number below, and the same way up."""
    members, relations = cut(so_far)
    following = next(cut(piece)[1] for piece in [*rest, so_far] if cut(piece)[1] or piece is so_far)
    rising = all(token.is_("<", "\\le") for token in relations + following)
    numeric = all(token.text.isdigit() or token.is_("-", ".") for token in members[0])
    named = bool(rest[0]) and not rest[0][0].text.isdigit()
    return len(relations) == 1 and len(following) == 1 and rising and numeric and named


def conjunction(parser: "Parser", tokens: list[Token]) -> tuple[Compare, ...]:
    if not tokens:
        parser.fail("a condition is missing")
    return tuple(found for clause in clauses(tokens) for found in chain(parser, clause))
