"""The eight kinds of slip. Each is an edit of one side that leaves it well-formed LaTeX.

A slip is declined only where the declarations alone show that it changes nothing.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

import numpy as np

from mutation.declared import Declared, declare
from mutation.oracle.points import draw_point
from mutation.reader import read
from mutation.statements import Statement
from mutation.tree import BOLD, Node, UnsupportedError

Edits = Iterator[str]
_WRONG_LIMITS = {r"-\infty": ["0"], "0": ["1", r"-\infty"], "1": [r"\infty"], r"\infty": ["1"]}
_WRONG_BLOCKS = {"a": ["b"], "b": ["a"], "aa": ["bb", "ab"], "bb": ["aa", "ba"]}
_WRONG_BLOCKS |= {"ab": ["ba", "aa"], "ba": ["ab", "bb"]}


@dataclass(frozen=True)
class Site:
    """A node of one side, with the nodes around it, outermost first."""

    latex: str
    declared: Declared
    symmetric: frozenset[str]
    is_proportion: bool
    node: Node
    around: tuple[Node, ...] = ()

    def sites(self) -> Iterator["Site"]:
        yield self
        node = self.node
        # A subscript is changed with its name, and the variable of an operator not at all.
        binds = node.kind in ("name", "integral", "series", "counts", "derivative", "limit")
        parts = node.parts[1:2] if node.kind == "integral" and node.text else node.parts[binds:]
        for part in parts:
            yield from replace(self, node=part, around=(*self.around, node)).sites()

    @property
    def parent(self) -> Node:
        return self.around[-1] if self.around else Node("side")

    def source(self, node: Node) -> str:
        return self.latex[node.start : node.end]

    def inside(self, script: Node) -> str:
        return self.source(script[0] if script.kind == "group" else script)

    def put(self, start: int, end: int, text: str) -> str:
        before, after = self.latex[:start], self.latex[end:]
        if re.search(r"\w$", before) and re.match(r"\w", text + after):
            before += " "
        if re.search(r"\w$", text) and re.match(r"\w", after):
            text += " "
        return (before + text + after).strip()

    def instead(self, node: Node, text: str) -> str:
        if self.latex[: node.start].endswith(("^", "_")):
            text = f"{{{text}}}"
        return self.put(node.start, node.end, text)

    def swap(self, first: Node, second: Node) -> str:
        between = self.latex[first.end : second.start] or " "
        return self.put(first.start, second.end, self.source(second) + between + self.source(first))

    def bound(self, *kinds: str) -> list[Node]:
        return [node for node in self.around if node.kind in kinds]


def _is_zero(node: Node) -> bool:
    factors = node.parts if node.kind == "product" else [node]
    return any(factor.text in ("0", BOLD + "0", "nan") for factor in factors)


def _is_array(node: Node) -> bool:
    if node.kind in ("group", "signed", "power", "transpose", "quotient"):
        return _is_array(node[0])
    if node.kind == "sum":
        return all(map(_is_array, node.parts))
    if node.kind == "product":
        return any(map(_is_array, node.parts))
    return node.kind == "matrix" or node.text.startswith(BOLD) or node.text in ("diag", "Cov")


def _is_term(site: Site) -> bool:
    """A whole side, term or block."""
    is_block = [node.kind for node in site.around[-2:]] == ["matrix", "list"]
    is_side = not site.around and not site.is_proportion  # there a constant factor is no slip
    is_placed = is_block or is_side or site.parent.kind in ("sum", "signed")
    return is_placed and site.node.kind not in ("sum", "signed") and not _is_zero(site.node)


def _shifted(latex: str, step: int) -> str:
    """One more or one less, written as a person would."""
    if re.fullmatch(r"-?\d+", latex):
        return str(int(latex) + step)
    if last := re.fullmatch(r"(.*\S)\s*([+-])\s*(\d+)", latex, re.DOTALL):
        total = int(last[2] + last[3]) + step
        return f"{last[1]}{total:+}" if total else last[1]
    return f"{latex}{step:+}"


def sign(site: Site) -> Edits:
    """A plus for a minus or the reverse, or a minus lost or gained."""
    node = site.node
    if node.kind == "signed" and not _is_zero(node[0]) and node[0].text != "inf":
        is_first = site.parent.kind != "sum" or site.parent[0] is node
        yield site.put(
            node.start, node.start + 1, "-" if node.text == "+" else "+" * (not is_first)
        )
    elif _is_term(site) and site.parent.kind != "signed":
        yield site.put(node.start, node.start, "-")


def factor(site: Site) -> Edits:
    """A factor or a denominator lost, a coefficient out by one, or a stray 2."""
    node = site.node
    if node.kind == "product" and not _is_zero(node):
        for each, following in pairwise(node.parts):
            if each.text != "1":
                yield site.put(each.start, following.start, "")
        if node[-1].text != "1":
            yield site.put(node[-2].end, node.end, "")
        if node[0].kind == "number" and node[0].text.isdigit():
            yield site.instead(node[0], _shifted(node[0].text, 1))
    if node.kind == "quotient" and site.inside(node[1]).isdigit():
        below = node[1][0] if node[1].kind == "group" else node[1]
        yield site.instead(below, str(2 * int(below.text)))
    if _is_term(site) and not re.match(r"\d|\\infty", site.source(node)):
        is_fraction = site.source(node).startswith((r"\frac", r"\tfrac"))
        yield site.put(node.start, node.start, r"2 \cdot " if is_fraction else "2 ")


def exponent(site: Site) -> Edits:
    """An exponent lost, or out by one."""
    node = site.node
    if node.kind == "power" and node[0].text != "e":  # an exponential's slips are in its argument
        yield site.put(node[0].end, node.end, "")
        if not _is_array(node[0]):
            for wrong in {_shifted(site.inside(node[1]), step) for step in (-1, 1)} - {"0", "1"}:
                yield site.instead(node[1], wrong)


def index(site: Site) -> Edits:
    """Another index, an index out by one, or two indices exchanged."""
    node, declared = site.node, site.declared
    running = [each[0].text for each in site.bound("series")]
    if node.kind != "name" or node.text in declared.blocks:
        return
    if node.text in running:
        is_alone = site.parent.kind in ("group", "list") or site.latex[node.start - 1] in "^_"
        shifted = f"{site.source(node)}+1"
        yield site.instead(node, shifted if is_alone else f"({shifted})")
    if not node.parts:
        return
    known = declared.names | {each[0].text for each in site.bound("integral", "series")}
    label = node.text.partition("_")[2]
    letters = {*running, *(c[1].text for c in declared.conditions if c.text == r"\le \le")}
    letters = {each for each in letters if each in running or declared.sets.get(each) == ("N", ())}
    if node.text in known:
        siblings = {name.partition("_")[2] for name in known if name.startswith(node.stem + "_")}
        wrong = {each for each in siblings if each.isdigit()}
    elif label.isdigit():
        wrong = {_shifted(label, 1), *letters}
    elif len(label) == 2 and label.isalpha():
        wrong = {label[0] * 2, label[1] * 2}
        wrong |= set() if BOLD + node.stem in site.symmetric else {label[::-1]}
    else:
        wrong = {"1", *letters} if node.stem != BOLD + "I" else set()
    for each in wrong - {label}:
        yield site.instead(node[0], each)


def limit(site: Site) -> Edits:
    """A sum that starts or stops one off, or an integral's limit wrong or the two exchanged."""
    node = site.node
    if node.kind in ("series", "counts"):
        for bound in node.parts[1:-1]:
            if r"\infty" not in site.source(bound):
                for step in (-1, 1):
                    yield site.instead(bound, _shifted(site.inside(bound), step))
    if node.kind == "between" or (node.kind == "integral" and len(node.parts) == 4):
        low, high = node.parts[:2] if node.kind == "between" else node.parts[2:]
        written = site.inside(low), site.inside(high)
        yield site.put(low.start, high.end, f"{{{written[1]}}}^{{{written[0]}}}")
        for bound, text, otherwise in zip((low, high), written, ("0", r"\infty"), strict=True):
            for wrong in set(_WRONG_LIMITS.get(text, [otherwise])) - set(written):
                yield site.instead(bound, wrong)


def transpose(site: Site) -> Edits:
    """A transpose lost or gained."""
    node = site.node
    integrals = site.bound("integral")
    symmetric = site.symmetric | {each[0].text for each in integrals if each.text == "S++"}
    if node.kind == "transpose" and node[0].text not in symmetric:
        yield site.put(node[0].end, node.end, "")
    is_bare = site.parent.kind not in ("transpose", "power", "relation")
    if node.kind == "name" and _is_array(node) and is_bare and node.text not in symmetric:
        yield site.put(node.end, node.end, r"^\top")


def order(site: Site) -> Edits:
    """Two neighbouring arrays of a product exchanged, or two differentials."""
    node = site.node
    if node.kind == "product":
        for first, second in pairwise(node.parts):
            if _is_array(first) and _is_array(second):
                yield site.swap(first, second)
    if node.kind == "integral" and node[1].kind == "integral":
        inner, outer = ([site.inside(b) for b in each.parts[2:]] for each in (node[1], node))
        if inner != outer:
            yield site.swap(node[1][0], node[0])


def block(site: Site) -> Edits:
    """The label of another block, or two blocks of a matrix exchanged."""
    node = site.node
    if node.kind == "name":
        for wrong in _WRONG_BLOCKS.get(node.text.partition("_")[2], []):
            if f"{node.stem}_{wrong}" in site.declared.names:
                yield site.instead(node[0], wrong)
    if node.kind == "matrix":
        for first, second in combinations([cell for row in node.parts for cell in row.parts], 2):
            yield site.swap(first, second)


KINDS: dict[str, Callable[[Site], Edits]] = {
    kind.__name__: kind for kind in (sign, factor, exponent, index, limit, transpose, order, block)
}


def slips_of(statement: Statement) -> dict[Statement, str]:
    """Every statement that is one slip away, and the kind of that slip."""
    declared = declare(statement.given)
    symmetric, found = _symmetric(declared), {}
    for side in ("right",) if statement.solutions else ("left", "right"):
        latex = getattr(statement, side)
        tree = read(latex, declared.functions)
        for site in Site(latex, declared, symmetric, statement.is_proportion, tree).sites():
            for kind, edits in KINDS.items():
                for edit in sorted(edits(site)):
                    if edit.split() != latex.split():
                        found.setdefault(_edited(statement, side, edit), kind)
    return found


def _edited(statement: Statement, side: str, latex: str) -> Statement:
    own = f"{statement.left} = {statement.right}"
    solutions = [f"{statement.left} = {latex}" if s == own else s for s in statement.solutions]
    return replace(statement, **{side: latex}, solutions=tuple(solutions))


def _symmetric(declared: Declared) -> frozenset[str]:
    """The arrays that the declarations make symmetric, as one generic point shows."""
    names = {BOLD + "I", BOLD + "0"}
    point = draw_point(declared, np.random.default_rng(0))
    for name in (name for name in declared.names if name.startswith(BOLD)):
        try:
            value = point.look_up(name)
        except UnsupportedError:
            continue
        if value.shape == value.T.shape and np.allclose(value, value.T):
            names.add(name)
    return frozenset(names)
