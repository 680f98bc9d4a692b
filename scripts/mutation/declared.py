"""What a claim's declarations say of each symbol."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from mutation.reader import Reader
from mutation.tree import BOLD, Node, UnsupportedError, tokenise

Blocks = tuple[tuple[str, tuple[str, ...]], ...]  # each block's kind, and its lines


@dataclass(frozen=True)
class Law:
    family: str
    parameters: tuple[Node, ...]


@dataclass
class Declared:
    """`sets` gives a symbol's set and sizes, and `blocks` a block's whole, row and column."""

    functions: frozenset[str]
    sets: dict[str, tuple[str, tuple[Node, ...]]] = field(default_factory=dict)
    definitions: dict[str, Node] = field(default_factory=dict)
    formulas: dict[str, tuple[tuple[Node, ...], Node]] = field(default_factory=dict)
    blocks: dict[str, tuple[str, int, int]] = field(default_factory=dict)
    laws: dict[str, Law] = field(default_factory=dict)
    conditions: list[Node] = field(default_factory=list)
    assumptions: list[Node] = field(default_factory=list)

    @property
    def names(self) -> set[str]:
        sizes = {name for size in self.sizes for name in size.names()}
        return {*self.sets, *self.definitions, *self.blocks, *self.laws, *sizes}

    @property
    def sizes(self) -> list[Node]:
        return [size for _, sizes in self.sets.values() for size in sizes]

    def add(self, line: str, kind: str) -> None:
        reader = Reader(line, self.functions)
        words = {token.text for token in reader.tokens}
        if r"\perp" in words:
            return  # laws that don't name each other are taken as independent anyway
        if r"\sim" in words:
            self._add_law(line)
        elif ":=" in words:
            head = reader.factor()
            reader.expect(":=")
            self._define(head, reader.sum())
        else:
            *subjects, last = reader.listed().parts
            if reader.accept(r"\in"):
                self._add_members([*subjects, last], reader)
            else:
                self._add_relation(subjects, last, kind)
            reader.expect("")

    def _add_law(self, line: str) -> None:
        subjects, _, law = line.partition(r"\sim")
        names = Reader(subjects, frozenset()).listed()
        density = Reader(law, self.functions).atom()
        for each in factorised(Node("density", (names, density[0]), density.text)):
            self.laws[each[0][0].text] = Law(each.text, each[1].parts)

    def _define(self, head: Node, body: Node) -> None:
        if head.kind == "call":
            self.formulas[head.text] = (head[0].parts, body)
        elif head.kind == "power":
            self.definitions[head[0].text] = Node("function", (body,), "sqrt")
        elif head.parts and head.text[-2:] in ("_i", "_j", "_k", "_l", "_m", "_n"):
            self.formulas[head.stem + "_"] = (head.parts, body)
        else:
            self.definitions[head.text] = body

    def _add_members(self, subjects: list[Node], reader: Reader) -> None:
        if reader.accept(r"\{"):
            low = reader.sum()
            reader.expect(","), reader.expect(r"\dots"), reader.expect(",")
            high, region = reader.sum(), ("N", ())
            reader.expect(r"\}")
            self.conditions += [Node("relation", (low, s, high), r"\le \le") for s in subjects]
        else:
            label, sizes = reader.region()
            region = (label, sizes.parts)
        self.sets |= {subject.text: region for subject in subjects}

    def _add_relation(self, subjects: list[Node], relation: Node, kind: str) -> None:
        if relation.kind != "relation":
            raise UnsupportedError("a declaration that is no relation")
        if kind == "assume":
            self.assumptions.append(relation)
        elif relation.text == "=" and relation[1].kind == "matrix":
            for row, cells in enumerate(relation[1].parts):
                for column, cell in enumerate(cells.parts):
                    self.blocks[cell.text] = (relation[0].text, row, column)
        elif relation.text == "=" and "name" in (relation[0].kind, relation[1].kind):
            name, value = sorted(relation.parts, key=lambda side: side.kind != "name")
            self.definitions[name.text] = value
        else:
            for subject in [*subjects, relation[0]]:
                if subject.kind == "power" and subject[0].text not in self.names:
                    subject = subject[0]  # a positive square declares its positive root
                condition = Node("relation", (subject, *relation.parts[1:]), relation.text)
                self.conditions.append(condition)


def factorised(density: Node) -> list[Node]:
    """A Normal-Wishart density as a Wishart and a Gaussian, and any other as it is."""
    if density.text != "NW":
        return [density]
    (mean, precision), (centre, weight, *rest) = density[0].parts, density[1].parts
    spread = Node("power", (Node("product", (weight, precision)), Node("number", text="-1")))
    return [
        Node("density", (Node("list", (precision,)), Node("list", tuple(rest))), "W"),
        Node("density", (Node("list", (mean,)), Node("list", (centre, spread))), "N"),
    ]


@cache
def declare(blocks: Blocks) -> Declared:
    declared = Declared(_functions(line for _, lines in blocks for line in lines))
    for kind, lines in blocks:
        if kind == "given":
            _forget(declared, _read(declared.functions, lines))
        for line in lines:
            declared.add(line, kind)
        _declare_bounded(declared)
    return declared


def _read(functions: frozenset[str], lines: Iterable[str]) -> Declared:
    declared = Declared(functions)
    for line in lines:
        declared.add(line, "given")
    _declare_bounded(declared)
    return declared


def _declare_bounded(declared: Declared) -> None:
    """A symbol that only a condition mentions is a real number."""
    known = declared.names
    for side in (side for condition in declared.conditions for side in condition.parts):
        if side.kind == "name" and side.text not in known and BOLD + side.stem not in known:
            declared.sets[side.text] = ("R", ())


def _forget(declared: Declared, again: Declared) -> None:
    names = {*again.sets, *again.definitions, *again.laws}
    for table in (declared.sets, declared.definitions, declared.laws):
        for name in names & set(table):
            del table[name]
    declared.conditions = [each for each in declared.conditions if not each.names() & names]


def _functions(lines: Iterable[str]) -> frozenset[str]:
    """Densities, probabilities and the beta function, unless their letters are taken."""
    defined, taken = set(), set()
    for line in lines:
        words = [token.text for token in tokenise(line)]
        if ":=" in words and words[1] == "(":
            defined.add(words[0])
        taken |= {word for word, after in pairwise(words) if after != "("}
    return frozenset(defined | ({"p", "P", "B"} - taken))
