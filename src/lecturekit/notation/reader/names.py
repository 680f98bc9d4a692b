"""Symbols: a letter with its font, accents and labels, and what a subscript on it means."""

from typing import TYPE_CHECKING, NamedTuple

from lecturekit.notation import spelling
from lecturekit.notation.layout import split
from lecturekit.notation.reader.cursor import Cursor, spell
from lecturekit.notation.tokens import Token
from lecturekit.notation.tree import ONE, Apply, Entry, Filled, Node, Symbol

if TYPE_CHECKING:
    from lecturekit.notation.reader.parser import Parser

_PLACEHOLDERS = (",", "\\bullet", "\\cdot", "*")
_FILLED = {"\\mathbf{I}": "identity", "\\mathbf{0}": "zeros", "\\mathbf{1}": "ones"}


class Name(NamedTuple):
    letter: str
    fonts: tuple[str, ...] = ()  # innermost first
    subscript: tuple[Token, ...] = ()
    raised_first: bool = False  # a power was typed before the subscript
    label: str = ""  # a star, or a bracketed superscript

    @property
    def base(self) -> str:
        if not self.fonts:
            return self.letter + self.label
        text = self.letter
        for font in sorted(self.fonts, key=lambda font: font != "\\mathbf"):
            text = f"{font}{{{text}}}"
        return text + self.label

    @property
    def full(self) -> str:
        return f"{self.base}_{{{spell(self.subscript)}}}" if self.subscript else self.base

    @property
    def bold(self) -> "Name":
        return self if "\\mathbf" in self.fonts else self._replace(fonts=("\\mathbf", *self.fonts))


def is_letter(token: Token) -> bool:
    if token.kind != "plain":
        return token.kind == "word"
    text = token.text
    return text in spelling.GREEK or text == "\\square" or (len(text) == 1 and text.isalpha())


def starts_name(token: Token) -> bool:
    return is_letter(token) or token.is_in(spelling.ACCENTS)


def take_name(cursor: Cursor) -> Name:
    """Takes a name with its subscript and labels. A power typed before the subscript stays."""
    name = _take_base(cursor)
    while cursor.peek().is_("_", "^"):
        start = cursor.at
        if not name.subscript and cursor.accept("_"):
            name = name._replace(subscript=tuple(cursor.argument()))
        elif cursor.accept("^"):
            script = cursor.argument()
            if label := _label(script):
                name = name._replace(label=f"^{{{label}}}")
            elif cursor.peek().is_("_") and not name.subscript:
                power = cursor.tokens[start : cursor.at]
                cursor.at += 1
                name = name._replace(subscript=tuple(cursor.argument()), raised_first=True)
                cursor.tokens = [*cursor.tokens[: cursor.at], *power, *cursor.tokens[cursor.at :]]
                return name
            else:
                cursor.at = start
                return name
        else:
            break
    return name


def whole_name(tokens: list[Token]) -> Name | None:
    """The name that the tokens spell, if they spell nothing more."""
    if not tokens or not starts_name(tokens[0]):
        return None
    cursor = Cursor(tokens)
    name = take_name(cursor)
    primes = ""
    while cursor.accept("'"):
        primes += "'"
    return name._replace(label=name.label + primes) if cursor.done else None


def _label(script: list[Token]) -> str:
    starred = len(script) == 1 and script[0].is_("*")
    counted = len(script) == 3 and script[0].is_("(") and script[2].is_(")")
    worded = len(script) == 1 and script[0].kind == "word" and len(script[0].text) > 1
    return spell(script) if starred or counted or worded else ""


def _take_base(cursor: Cursor) -> Name:
    token = cursor.take()
    if is_letter(token):
        return Name(spell([token]))
    if not token.is_in(spelling.ACCENTS):
        cursor.fail("a symbol should stand here", token)
    inner = Cursor(cursor.argument(), token.end)
    if len(inner.tokens) > 1 and all(t.text.isalpha() and t.kind == "plain" for t in inner.tokens):
        if not token.is_("\\mathcal", "\\mathbb"):
            cursor.fail("give each letter its own font or accent", token)
        return Name(spell(inner.tokens), (token.text,))
    name = Name(inner.take().text) if inner.peek().text.isdigit() else take_name(inner)
    if not inner.done:
        cursor.fail("a font or accent can stand on one symbol only", token)
    return name._replace(fonts=(*name.fonts, token.text))


def resolve(parser: "Parser", name: Name) -> Node:
    """A symbol, an entry of an array, a member of a family or a built-in matrix."""
    scope = parser.scope
    subscript = list(name.subscript)
    has_dummy = name.full not in parser.bound and any(
        spell([token]) in parser.bound for token in subscript
    )
    if parser.knows(name.full) and not has_dummy:
        return Symbol(name.full)
    if not parser.knows(name.base) and (filled := _filled(parser, name)):
        return filled
    if not subscript:
        return Symbol(name.full)
    family = scope.definitions.get(name.base + "_")
    if family is not None:
        return Apply(name.base + "_", indices(parser, subscript, len(family.parameters)), True)
    for array in (name.base, name.bold.base):
        if scope.is_array(array) or (array in parser.dummies and "\\mathbf" in array):
            variable = scope.variables.get(array)
            rank = len(variable.shape) if variable else None
            return Entry(Symbol(array), indices(parser, subscript, rank))
    if has_dummy:
        unknown = name.bold.base if parser.knows(name.base) else name.base
        if not all(is_letter(t) or t.text.isdigit() or t.is_(*_PLACEHOLDERS) for t in subscript):
            return Entry(Symbol(unknown), indices(parser, subscript, None))
        running = [t for t in subscript if spell([t]) in parser.bound]
        labels = spell([t._replace(text="\\square") if t in running else t for t in subscript])
        plain = len(running) == sum(not token.is_(",") for token in subscript)
        array = unknown if plain else f"{unknown}_{{{labels}}}"
        return Entry(Symbol(array), tuple(Symbol(spell([token])) for token in running))
    return Symbol(name.full)


def _filled(parser: "Parser", name: Name) -> Node | None:
    is_basis = name.base == "\\mathbf{e}" and bool(name.subscript)
    has_matrices = any(len(variable.shape) == 2 for variable in parser.scope.variables.values())
    sized = spell(name.subscript) in ("n", "p", "N", "D", "d") and not parser.bound
    kind = "identity" if name.base == "I" and (has_matrices or sized) else _FILLED.get(name.base)
    if not (kind or is_basis):
        return None
    script = parser.read(list(name.subscript)) if name.subscript else None
    if kind is None:
        return Filled("basis", None, ONE, script)
    if kind == "identity":
        return Filled(kind, script, script)
    return Filled(kind, script, ONE if script or kind == "ones" else None)


def indices(parser: "Parser", subscript: list[Token], count: int | None) -> tuple[Node, ...]:
    """`ij` and `12` are two indices unless only one is wanted."""
    parts = split(subscript, ",")
    is_pair = len(subscript) == 2 and all(t.text.isdigit() or is_letter(t) for t in subscript)
    if len(parts) == 1 and is_pair and count != 1:
        parts = [subscript[:1], subscript[1:]]
    if count is not None and len(parts) != count:
        parser.fail(f"this takes {count} {'index' if count == 1 else 'indices'}", subscript[0])
    return tuple(parser.read(part) for part in parts)
