"""What the declarations in force say about each name."""

from dataclasses import dataclass, field
from typing import NamedTuple

from lecturekit.notation.densities import Catalogue
from lecturekit.notation.tree import Compare, DensityCall, Matrix, Node, Symbol
from lecturekit.notation.walking import free_names

# Stands for any one entry in a condition on all the entries of a vector.
ENTRY = "\\square"


@dataclass(frozen=True)
class Variable:
    """`shape` is () for a scalar, (n,) for a vector and (m, n) for a matrix.

    `structure` is empty, `symmetric`, `definite`, `orthogonal` or `simplex`.
    """

    name: str
    shape: tuple[Node, ...] = ()
    integer: bool = False
    structure: str = ""
    entries: tuple[Compare, ...] = ()


class Definition(NamedTuple):
    body: Node
    parameters: tuple[str, ...] = ()
    indexed: bool = False


class Law(NamedTuple):
    """`variables`, given `parents`, follow `density`."""

    variables: tuple[str, ...]
    parents: tuple[str, ...]
    density: DensityCall


@dataclass(eq=False)
class Scope:
    """Change only a fresh copy: what is read or written out under a scope is remembered."""

    catalogue: Catalogue = ()
    variables: dict[str, Variable] = field(default_factory=dict)
    definitions: dict[str, Definition] = field(default_factory=dict)
    conditions: list[tuple[str, Compare]] = field(default_factory=list)  # with the owner's name
    laws: list[Law] = field(default_factory=list)
    independent: set[frozenset[str]] = field(default_factory=set)
    guessed: bool = False  # a link can then be checked at best, so no proof is sought

    def copy(self) -> "Scope":
        return Scope(
            self.catalogue,
            dict(self.variables),
            dict(self.definitions),
            list(self.conditions),
            list(self.laws),
            set(self.independent),
        )

    def law_of(self, name: str) -> Law | None:
        for law in self.laws:
            if name in law.variables:
                return law
        return None

    def knows(self, name: str) -> bool:
        return name in self.variables or name in self.definitions or bool(self.law_of(name))

    def is_array(self, name: str) -> bool:
        """Whether a subscript on the name can pick an entry."""
        if variable := self.variables.get(name):
            return bool(variable.shape)
        if definition := self.definitions.get(name):
            made_of = free_names(definition.body) if not definition.parameters else frozenset()
        elif law := self.law_of(name):
            made_of = free_names(law.density)
        else:
            return False
        arrays = (self.variables[part].shape for part in made_of if part in self.variables)
        return "\\mathbf" in name or any(arrays)

    def stacked(self, name: str) -> list[str]:
        """The blocks of a partitioned vector, or else the name alone."""
        body = definition.body if (definition := self.definitions.get(name)) else None
        if isinstance(body, Matrix) and len(body.rows[0]) == 1:
            parts = [row[0].name for row in body.rows if isinstance(row[0], Symbol)]
            if len(parts) == len(body.rows) and not any(part in self.definitions for part in parts):
                return parts
        return [name]

    def forget(self, name: str) -> None:
        self.variables.pop(name, None)
        self.definitions.pop(name, None)
        self.conditions = [entry for entry in self.conditions if entry[0] != name]
        self.laws = [law for law in self.laws if name not in law.variables]
        self.independent = {pair for pair in self.independent if name not in pair}
