"""The forms that a declaration takes, one class to a form."""

from dataclasses import replace
from itertools import combinations

from lecturekit.notation.forms import Form, Reading, Tokens, names, squared
from lecturekit.notation.layout import split
from lecturekit.notation.naming_forms import Defining, Partition, head_of_definition, named_cells
from lecturekit.notation.reader import conditions
from lecturekit.notation.reader.cursor import spell
from lecturekit.notation.reader.names import whole_name
from lecturekit.notation.reader.parser import Parser
from lecturekit.notation.reader.sets import NumberSet, read_set
from lecturekit.notation.scope import ENTRY, Law, Scope, Variable
from lecturekit.notation.source import UnreadableError
from lecturekit.notation.tokens import Token
from lecturekit.notation.tree import (
    ONE,
    ZERO,
    Add,
    Compare,
    DensityCall,
    Entry,
    Symbol,
)
from lecturekit.notation.walking import free_names, swap, walk


class Membership(Form):
    r"""`x, y \in \mathbb{R}`"""

    def __init__(self, left: Tokens, right: Tokens) -> None:
        self.subjects = tuple(name.full for name in names(left))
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
            bounds = found.bounds(Symbol(ENTRY if found.shape else name))
            if not found.shape:
                reading.require(name, *bounds)
            for part in scope.stacked(name) if found.shape else ():
                if variable := scope.variables.get(part):
                    scope.variables[part] = replace(variable, entries=variable.entries + bounds)


class Comparison(Form):
    r"""`a, \sigma^2 > 0`, `0 < p < 1`, `k \le n`, or `x_i > 0` for every entry of a vector."""

    rank = 3

    def __init__(self, tokens: Tokens, scope: Scope) -> None:
        self.tokens = tokens
        members, relations = conditions.cut(tokens)
        self.is_equation = any(token.is_("=") for token in relations)
        listed = [[whole_name(p) or squared(p) for p in split(m, ",")] for m in members]
        self.bare = [n for names in listed for n in names if n and n.full not in ("\\pi", "e")]
        self.squares = [n for m in members for p in split(m, ",") if (n := squared(p))]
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


class Distributed(Form):
    r"""`X \sim \mathrm{Gam}(a, b)` or `y \mid x \sim \mathcal{N}(x, 1)`"""

    rank = 1

    def __init__(self, left: Tokens, right: Tokens) -> None:
        variables, *parents = split(left, "\\mid", "|")
        if variables and variables[0].is_("(") and variables[-1].is_(")"):
            variables = variables[1:-1]
        self.subjects = tuple(name.full for name in names(variables))
        self.parents = tuple(name.full for part in parents for name in names(part))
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
        self.groups = [[name.full for name in names(group)] for group in groups if group]

    def mean(self, reading: Reading) -> None:
        if sum(map(len, self.groups)) < 2 or len(self.groups) < 2:
            raise UnreadableError(r"\perp needs a random variable on each side")
        for first, second in combinations(self.groups, 2):
            reading.scope.independent |= {frozenset([a, b]) for a in first for b in second}
        names = [name for group in self.groups for name in group]
        reading.scope.independent |= set(map(frozenset, combinations(names, 3)))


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
        if name and (cells := named_cells(parts[1])) and kind in ("given", "also"):
            return Partition(name, cells)
        head = head_of_definition(parts[0])
        if head and (kind == "solve" or not scope.knows(head[0].full)) and kind != "given":
            return Defining(parts[0], parts[1], scope)
    if conditions.cut(tokens)[1]:
        return Comparison(tokens, scope)
    raise UnreadableError(r"a declaration needs one of \in, \sim, \perp, := or a comparison")
