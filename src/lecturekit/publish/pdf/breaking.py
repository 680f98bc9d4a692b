"""Cuts a formula where a line may end. Typst measures the parts, and chooses among the cuts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from lecturekit.publish.mathml import text_of
from lecturekit.publish.pdf.formulas import joined, row
from lecturekit.publish.pdf.syntax import string

_RELATIONS = set("=<>≤≥≈∼≃≅∝≡≠⟹⟺⇒⇔→≔")
_SUMS = set("+−±×⋅")
_OPENING, _CLOSING = set("([{⟨⌊⌈"), set(")]}⟩⌋⌉")


@dataclass(frozen=True)
class Term:
    """A run that is never broken, as Typst's mathematics and as the text that is read aloud."""

    source: str
    alt: str
    begins_at_relation: bool = False

    @property
    def length(self) -> int:
        """Roughly, in characters. What is not read aloud, such as a space, may be of any width."""
        return len(self.alt) + 100 * any(call in self.source for call in ("std.h", "ruled("))

    def __str__(self) -> str:
        return f"({string(self.alt or 'space')},${self.source}$)"


@dataclass(frozen=True)
class Cut:
    whole: Term
    terms: tuple[Term, ...]


@lru_cache(maxsize=4096)
def cut(mathml: str) -> Cut:
    """`mathml` is a `<semantics>` element, whose first child is the formula."""
    formula = fromstring(mathml.replace("&nbsp;", "\xa0"))[0]
    nodes, style = _unwrapped(formula), "{}"
    if len(nodes) == 1 and nodes[0].get("displaystyle") == "true":
        nodes, style = list(nodes[0]), "display({})"
    runs = [(row(run) or "nil", text_of(run), at_relation) for run, at_relation in _runs(nodes)]
    sources, alts, _ = zip(*runs, strict=True)
    terms = tuple(Term(style.format(source), alt, begins) for source, alt, begins in runs)
    return Cut(Term(style.format(joined(sources)), " ".join(alts).strip()), terms)


def _unwrapped(node: Element) -> list[Element]:
    is_plain = node.tag == "mrow" and not any(part.get("fence") == "true" for part in node)
    return list(node) if is_plain else [node]


def _runs(nodes: Sequence[Element]) -> Iterator[tuple[list[Element], bool]]:
    run: list[Element] = []
    depth, at_relation, after_operand = 0, False, False
    for node in nodes:
        sign = "".join(node.itertext())[:1] if _is_operator(node) else ""
        is_gap = node.tag == "mspace" or (node.tag == "mrow" and not len(node))
        may_break = sign in _RELATIONS or sign in _SUMS or _is_offered_break(node)
        if depth == 0 and after_operand and may_break:
            yield run, at_relation
            run, at_relation, after_operand = [], False, False
        run.append(node)
        at_relation |= sign in _RELATIONS and depth == 0
        depth = max(0, depth + (sign in _OPENING) - (sign in _CLOSING))
        if not is_gap:
            after_operand = sign not in _RELATIONS and sign not in _SUMS and sign != ":"
    yield run, at_relation


def _is_operator(node: Element) -> bool:
    """A bracket is one even where it carries a power."""
    return node.tag == "mo" or (node.tag.startswith("msu") and node[0].tag == "mo")


def _is_offered_break(node: Element) -> bool:
    r"""`\allowbreak`, `\quad` or `\qquad`."""
    return node.tag == "mspace" and node.get("width") in (None, "1em", "2em")
