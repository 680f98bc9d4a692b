"""The forms that a declaration takes, one class to a form."""

from dataclasses import dataclass, replace
from itertools import combinations

from lecturekit.notation.layout import split
from lecturekit.notation.reader import conditions
from lecturekit.notation.reader.cursor import Cursor, spell
from lecturekit.notation.reader.integrals import integration_variables
from lecturekit.notation.reader.names import Name, starts_name, take_name, whole_name
from lecturekit.notation.reader.parser import Parser
from lecturekit.notation.reader.sets import NumberSet, read_set
from lecturekit.notation.scope import ENTRY, Definition, Law, Scope, Variable
from lecturekit.notation.source import UnreadableError
from lecturekit.notation.tokens import Token
from lecturekit.notation.tree import (
    HALF,
    ONE,
    ZERO,
    Add,
    Apply,
    Block,
    Compare,
    DensityCall,
    Entry,
    Filled,
    Matrix,
    Node,
    Power,
    Symbol,
)
from lecturekit.notation.walking import children, free_names, swap, walk

Tokens = list[Token]
_INDEXED = (Entry, Filled, Apply)


@dataclass
class Reading:
    """The scope that one block is being read into."""

    scope: Scope
    narrows: bool

    def parser(self, tokens: Tokens) -> Parser:
        parser = Parser(tokens, self.scope)
        parser.dummies = integration_variables(tokens)
        return parser

    def require(self, owner: str, *compares: Compare) -> None:
        self.scope.conditions += [(owner, compare) for compare in compares]


class Form:
    """`subjects` are the names it declares. Forms of lower `rank` are read first."""

    subjects: tuple[str, ...] = ()
    rank = 0

    def name(self, reading: Reading) -> None:
        """Says what kind of thing each subject is."""

    def mean(self, reading: Reading) -> None:
        """Reads the expressions in it, now that every name of the block is known."""


def _names(tokens: Tokens) -> list[Name]:
    names = [whole_name(part) or _squared(part) for part in split(tokens, ",")]
    if None in names:
        raise UnreadableError("only symbols, parted by commas, can be declared")
    return [name for name in names if name is not None]


def _squared(tokens: Tokens) -> Name | None:
    for ending in ("^2", "^{2}"):
        if spell(tokens[-len(ending) :]) == ending:
            return whole_name(tokens[: -len(ending)])
    squared_first = spell(tokens[1:4]) == "^2_"
    return whole_name([tokens[0], *tokens[3:]]) if squared_first else None


class Membership(Form):
    r"""`x, y \in \mathbb{R}`"""

    def __init__(self, left: Tokens, right: Tokens) -> None:
        self.subjects = tuple(name.full for name in _names(left))
        self.right = right

    def _set(self, reading: Reading) -> NumberSet:
        found = read_set(reading.parser(self.right), self.right)
        if found is None:
            raise UnreadableError(f"{spell(self.right)} is not a set that can be declared")
        return found

    def name(self, reading: Reading) -> None:
        found, scope = self._set(reading), reading.scope
        for name in self.subjects:
            variable = Variable(name, found.shape, found.integer, found.structure)
            earlier = scope.variables.get(name)
            if earlier is not None and earlier.shape != found.shape:
                raise UnreadableError(f"{name} is declared with two different shapes")
            if earlier is not None:
                structure = found.structure or earlier.structure
                integer = found.integer or earlier.integer
                variable = replace(earlier, integer=integer, structure=structure)
            scope.variables[name] = variable

    def mean(self, reading: Reading) -> None:
        found, scope = self._set(reading), reading.scope
        for size in sorted(frozenset[str]().union(*map(free_names, found.shape))):
            if size not in scope.definitions:
                scope.variables[size] = Variable(size, integer=True)
                reading.require(size, Compare("<=", ONE, Symbol(size)))
        for name in self.subjects:
            bounds = _bounds(found, Symbol(ENTRY if found.shape else name))
            if not found.shape:
                reading.require(name, *bounds)
            for part in scope.stacked(name) if found.shape else ():
                if variable := scope.variables.get(part):
                    scope.variables[part] = replace(variable, entries=variable.entries + bounds)


def _bounds(found: NumberSet, value: Node) -> tuple[Compare, ...]:
    bounds = [Compare("!=", value, ZERO)] * found.without_zero
    if found.lower is not None:
        bounds.append(Compare("<" if found.open_below else "<=", found.lower, value))
    if found.upper is not None:
        bounds.append(Compare("<" if found.open_above else "<=", value, found.upper))
    return tuple(bounds)


class Comparison(Form):
    r"""`a, \sigma^2 > 0`, `0 < p < 1`, `k \le n`, or `x_i > 0` for every entry of a vector."""

    rank = 3

    def __init__(self, tokens: Tokens, scope: Scope) -> None:
        self.tokens = tokens
        members, relations = conditions.cut(tokens)
        self.is_equation = any(token.is_("=") for token in relations)
        listed = [[whole_name(p) or _squared(p) for p in split(m, ",")] for m in members]
        self.bare = [n for names in listed for n in names if n and n.full not in ("\\pi", "e")]
        self.squares = [n for m in members for p in split(m, ",") if (n := _squared(p))]
        inner = [*listed[1:-1], listed[0], listed[-1]]
        first = next((names for names in inner if all(names)), [])
        self.owners = [name.full for name in first if name is not None]
        if self.owners == ["e"]:
            self.bare += [name for name in first if name is not None]
        self.subjects = () if self.is_equation else tuple(self.owners)

    def name(self, reading: Reading) -> None:
        scope = reading.scope
        for name in self.bare:
            arrays = scope.is_array(name.base) or scope.is_array(name.bold.base)
            is_entry = arrays and name.subscript and spell(name.subscript) != "0"
            if not (scope.knows(name.full) or is_entry or name.base == "\\mathbf{0}"):
                if "\\mathbf" in name.fonts:
                    raise UnreadableError(
                        rf"give the size of {name.full}, as in \mathbb{{R}}^{{n}}"
                    )
                scope.variables[name.full] = Variable(name.full)
                if name in self.squares:  # a variance declares its positive root
                    reading.require(name.full, Compare("<=", ZERO, Symbol(name.full)))

    def mean(self, reading: Reading) -> None:
        for compare in conditions.chain(reading.parser(self.tokens), self.tokens):
            if not self._bounds_every_entry(reading.scope, compare):
                names = sorted(free_names(compare))
                owner = next((name for name in [*self.owners, *names] if name in names), "")
                reading.require(owner, compare)

    @staticmethod
    def _bounds_every_entry(scope: Scope, compare: Compare) -> bool:
        for node in walk(compare):
            if isinstance(node, Entry) and isinstance(node.matrix, Symbol):
                indices = free_names(Add(node.indices)) & free_names(compare)
                variable = scope.variables.get(node.matrix.name)
                if variable and indices and not any(map(scope.knows, indices)):
                    bound = swap(compare, node, Symbol(ENTRY))
                    if free_names(bound) & indices or not isinstance(bound, Compare):
                        raise UnreadableError("a condition on all entries can hold one of them")
                    entries = (*variable.entries, bound)
                    scope.variables[variable.name] = replace(variable, entries=entries)
                    return True
        return False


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
    if name := whole_name(tokens) or _squared(tokens):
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


class Distributed(Form):
    r"""`X \sim \mathrm{Gam}(a, b)` or `y \mid x \sim \mathcal{N}(x, 1)`"""

    rank = 1

    def __init__(self, left: Tokens, right: Tokens) -> None:
        variables, *parents = split(left, "\\mid", "|")
        if variables and variables[0].is_("(") and variables[-1].is_(")"):
            variables = variables[1:-1]
        self.subjects = tuple(name.full for name in _names(variables))
        self.parents = tuple(name.full for part in parents for name in _names(part))
        self.right = right

    def name(self, reading: Reading) -> None:
        self.mean(reading)

    def mean(self, reading: Reading) -> None:
        scope = reading.scope
        density = reading.parser(self.right).whole()
        if not isinstance(density, DensityCall):
            raise UnreadableError(f"{spell(self.right)} is no family of the catalogue")
        scope.laws = [law for law in scope.laws if not set(law.variables) & set(self.subjects)]
        scope.laws.append(Law(self.subjects, self.parents, replace(density, variables=())))


class Independence(Form):
    r"""`X \perp Y`"""

    def __init__(self, groups: list[Tokens]) -> None:
        self.groups = [[name.full for name in _names(group)] for group in groups if group]

    def mean(self, reading: Reading) -> None:
        if sum(map(len, self.groups)) < 2 or len(self.groups) < 2:
            raise UnreadableError(r"\perp needs a random variable on each side")
        for first, second in combinations(self.groups, 2):
            reading.scope.independent |= {frozenset([a, b]) for a in first for b in second}


def recognise(parser: Parser, kind: str) -> Form:
    tokens, scope = list(parser.tokens), parser.scope
    if len(parts := split(tokens, ":=")) == 2:
        return Defining(parts[0], parts[1], scope)
    if len(parts := split(tokens, "\\in")) == 2:
        return Membership(*parts)
    if len(parts := split(tokens, "\\sim")) == 2:
        return Distributed(*parts)
    if len(parts := split(tokens, "\\perp")) > 1:
        return Independence(parts)
    if len(parts := split(tokens, "=")) == 2:
        if len(split(parts[1], "\\dots")) > 1 and len(split(parts[1], ",")) > 1:
            braces = [Token(text, 0, 0) for text in ("\\{", "\\}")]
            return Membership(parts[0], [braces[0], *parts[1], braces[1]])
        name = whole_name(parts[0])
        if name and (cells := _named_cells(parts[1])) and kind in ("given", "also"):
            return Partition(name, cells)
        head = head_of_definition(parts[0])
        if head and (kind == "solve" or not scope.knows(head[0].full)) and kind != "given":
            return Defining(parts[0], parts[1], scope)
    if conditions.cut(tokens)[1]:
        return Comparison(tokens, scope)
    raise UnreadableError(r"a declaration needs one of \in, \sim, \perp, := or a comparison")


def _named_cells(tokens: Tokens) -> list[list[Name]] | None:
    if not tokens or tokens[0].kind != "begin" or tokens[-1].kind != "end":
        return None
    rows = [[whole_name(cell) for cell in split(row, "&")] for row in split(tokens[1:-1], "\\\\")]
    if not all(all(row) for row in rows):
        return None
    return [[cell for cell in row if cell is not None] for row in rows]
