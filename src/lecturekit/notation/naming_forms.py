"""The declarations that give a name to an expression, or names to the blocks of an array."""

from dataclasses import replace

from lecturekit.notation.forms import Form, Reading, Tokens, squared
from lecturekit.notation.layout import split
from lecturekit.notation.reader.cursor import Cursor, spell
from lecturekit.notation.reader.names import Name, starts_name, take_name, whole_name
from lecturekit.notation.reader.parser import Parser
from lecturekit.notation.scope import Definition, Scope
from lecturekit.notation.source import UnreadableError
from lecturekit.notation.tree import (
    HALF,
    ZERO,
    Add,
    Apply,
    Block,
    Entry,
    Filled,
    Matrix,
    Node,
    Power,
    Symbol,
)
from lecturekit.notation.walking import children, free_names, walk

_INDEXED = (Entry, Filled, Apply)


class Defining(Form):
    r"""`M := ...`, `f(x) := ...`, or `y_i := ...` with an index that is not declared."""

    rank = 1

    def __init__(self, left: Tokens, right: Tokens, scope: Scope) -> None:
        head = head_of_definition(left)
        if head is None:
            raise UnreadableError("a name or a function such as f(x) should stand before :=")
        name, self.parameters = head
        self.right, self.indexed = right, False
        self.squared = not self.parameters and whole_name(left) is None
        letters = [spell([token]) for token in name.subscript if not token.is_(",")]
        if letters and all(_is_free_index(letter, right, scope) for letter in letters):
            self.parameters, self.indexed = tuple(letters), True
        self.subjects = (name.base + "_" if self.indexed else name.full,)

    def name(self, reading: Reading) -> None:
        if self.subjects[0] in reading.scope.variables:
            if not reading.narrows:
                raise UnreadableError(f"{self.subjects[0]} is both declared and defined")
            del reading.scope.variables[self.subjects[0]]
        self._define(reading, ZERO)

    def mean(self, reading: Reading) -> None:
        try:
            body = reading.parser(self.right).read(self.right, self.parameters)
        except UnreadableError:
            del reading.scope.definitions[self.subjects[0]]
            raise
        self._define(reading, Power(body, HALF) if self.squared else body)

    def _define(self, reading: Reading, body: Node) -> None:
        definition = Definition(body, self.parameters, self.indexed)
        reading.scope.definitions[self.subjects[0]] = definition


def _is_free_index(letter: str, body: Tokens, scope: Scope) -> bool:
    """Whether the letter is used as a subscript by itself, and is an index by custom."""
    if letter not in tuple("ijklmn"):
        return False
    try:
        tree = Parser(body, scope).read(body, [letter])
    except UnreadableError:
        return False
    subscripts = (
        part for node in walk(tree) for part in children(node) if isinstance(node, _INDEXED)
    )
    return letter in free_names(tree) and (not scope.knows(letter) or Symbol(letter) in subscripts)


def head_of_definition(tokens: Tokens) -> tuple[Name, tuple[str, ...]] | None:
    if name := whole_name(tokens) or squared(tokens):
        return name, ()
    if not tokens or not starts_name(tokens[0]):
        return None
    cursor = Cursor(tokens)
    name = take_name(cursor)
    if not cursor.peek().is_("("):
        return None
    parameters = [whole_name(part) for part in split(cursor.group(), ",", ";", "\\mid")]
    if not cursor.done or None in parameters:
        return None
    return name, tuple(parameter.full for parameter in parameters if parameter is not None)


class Partition(Form):
    r"""`\mathbf{x} = \begin{bmatrix} \mathbf{x}_a \\ \mathbf{x}_b \end{bmatrix}` names blocks.

    The sizes of the blocks are the terms of the declared size, such as `D_a + D_b`.
    """

    rank = 2

    def __init__(self, whole: Name, cells: list[list[Name]]) -> None:
        self.whole, self.cells = whole.full, [[cell.full for cell in row] for row in cells]

    def name(self, reading: Reading) -> None:
        scope = reading.scope
        variable = scope.variables.get(self.whole)
        stacked = Matrix(tuple(tuple(map(Symbol, row)) for row in self.cells))
        if all(cell in scope.variables for row in self.cells for cell in row):
            scope.variables.pop(self.whole, None)
            scope.definitions[self.whole] = Definition(stacked)
        elif variable is not None and len(variable.shape) == 1:
            size = variable.shape[0]
            if not isinstance(size, Add) or [len(row) for row in self.cells] != [1] * len(
                size.terms
            ):
                raise UnreadableError("declare the size as a sum, with a term for each block")
            for (cell,), height in zip(self.cells, size.terms, strict=True):
                scope.variables[cell] = replace(variable, name=cell, shape=(height,))
            del scope.variables[self.whole]
            scope.definitions[self.whole] = Definition(stacked)
        elif scope.knows(self.whole):
            for i, row in enumerate(self.cells):
                for j, cell in enumerate(row):
                    cuts = (ZERO,) * len(self.cells), (ZERO,) * len(row)
                    scope.definitions[cell] = Definition(Block(Symbol(self.whole), *cuts, i, j))
        else:
            raise UnreadableError(f"declare {self.whole} or its blocks")


def named_cells(tokens: Tokens) -> list[list[Name]] | None:
    if not tokens or tokens[0].kind != "begin" or tokens[-1].kind != "end":
        return None
    rows = [[whole_name(cell) for cell in split(row, "&")] for row in split(tokens[1:-1], "\\\\")]
    if not all(all(row) for row in rows):
        return None
    return [[cell for cell in row if cell is not None] for row in rows]
