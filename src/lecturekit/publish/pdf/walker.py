"""Walks a rendered page. Each element goes to the rule for its class, or else for its tag."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser, LexborNode

from lecturekit.pipeline.fingerprints import digest
from lecturekit.publish.mathml import plain_text
from lecturekit.publish.pdf import places
from lecturekit.publish.pdf.indexing import Indexer
from lecturekit.publish.pdf.manuscript import Converted, Fault, Rendered
from lecturekit.publish.pdf.syntax import array, call, content, string

Node = LexborNode
Rule = Callable[["Walker", Node], str]

_NOT_FOR_PRINT = (
    ".lk-screen-only, [hidden], [popover], script, style, link, meta, template, wbr, "
    ".katex-html, .lk-controls, .headerlink, .footnote-backref, .linenos"
)
_FITS_ANY_BLOCK = 28  # characters
_WHITE_SPACE = re.compile(r"[ \t\r\n\f]+")
# A longer run of characters may be broken anywhere, as an address must be.
_LONG_WORD = re.compile(r"\S{28}(?=\S{4})")


class Walker:
    def __init__(
        self,
        page: Rendered,
        rules: Mapping[str, Rule],
        site: Path,
        address: str,
        terms: Sequence[str],
    ) -> None:
        self.page, self.site, self.address = page, site, address
        self.result = Converted(replace(page, html=""))
        self.index = Indexer(terms, self.result)
        self.tree = LexborHTMLParser(f"<body>{page.html}")
        self.headings: list[int] = []  # the ranks of the headings that are open
        self.sections = 0
        self.section = ""  # the last heading, as markup
        self.printed_notes: set[str] = set()
        self._rules = rules
        self._unbreakable: list[tuple[str, int, Fault]] = []

    def convert(self) -> Converted:
        for node in reversed(self.tree.css(_NOT_FOR_PRINT)):
            node.decompose()
        self.result.title = self.words(self.page.title)
        self.result.body = self.fitted(self.tree.body)
        return self.result

    def inside(self, node: Node | None) -> str:
        return self.each(node.iter(include_text=True)) if node else ""

    def each(self, nodes: Iterable[Node]) -> str:
        return "".join(map(self.markup, nodes))

    def content(self, node: Node | None) -> str:
        return content(self.inside(node))

    def markup(self, node: Node) -> str:
        if node.is_text_node:
            text = node.text_content or ""
            return self.index.in_text(text) + self.words(text)
        if not node.is_element_node:
            return ""
        rule = self._rules.get(node.tag or "")
        for name in classes(node):  # the last class is the most particular
            rule = self._rules.get(f".{name}", rule)
        if rule is None:
            return self.unconvertible(f"<{node.tag}", f"a <{node.tag}> element")
        return self.anchor(node) + rule(self, node)

    def words(self, text: str) -> str:
        """Spaces at the ends stay outside the string, where Typst merges and trims them."""
        text = _WHITE_SPACE.sub(" ", text)
        if not (inner := text.strip(" ")):
            return text
        return f"{' ' * (text[0] == ' ')}#{string(breakable(inner))}{' ' * (text[-1] == ' ')}"

    def place(self, node: Node) -> str:
        return places.key(self.page.url, node.id or "")

    def anchor(self, node: Node) -> str:
        return places.anchor(self.place(node)) if node.id else ""

    def cite(self, node: Node, number: str) -> None:
        """Links to the node will give this number, if it has a chapter to tell it from others."""
        if node.id and re.search(r"\d\.\d+$", number):
            self.result.numbers[self.place(node)] = number

    def fault(self, clue: str, message: str) -> None:
        self.result.faults.append(Fault(self.page.file, clue, message))

    def unconvertible(self, clue: str, what: str, advice: str = "") -> str:
        advice = advice or 'put it in an element of class "lk-screen-only"'
        self.fault(clue, f"the PDF can't show {what}; {advice}")
        return call("omitted", string(breakable(what)))

    def misfit(self, fault: Fault) -> str:
        """The name by which Typst reports this fault."""
        name = digest(repr(fault).encode())[:12]
        self.result.misfits[name] = fault
        return string(name)

    def needs_room(self, markup: str, length: int, fault: Fault) -> None:
        """Tell the enclosing block of something that a line can't be broken in, of this length."""
        self._unbreakable.append((markup, length, fault))

    @contextmanager
    def measuring(self, surely_fits: int = 0) -> Iterator[list[str]]:
        """Afterwards, the list holds what needs room in all that was converted meanwhile."""
        outer, self._unbreakable = self._unbreakable, []
        needs: list[str] = []
        yield needs
        doubtful = {m: fault for m, length, fault in self._unbreakable if length > surely_fits}
        needs += (f"({self.misfit(fault)},[{markup}])" for markup, fault in doubtful.items())
        self._unbreakable = outer

    def fitted(self, node: Node | None) -> str:
        """The inside of a block, checked against the width that the block gets."""
        with self.measuring(_FITS_ANY_BLOCK) as needs:
            markup = self.inside(node)
        return call("fitted", array(needs)) + markup if needs else markup


def classes(node: Node) -> list[str]:
    return (node.attrs.get("class") or "").split() if node.is_element_node else []


def child(node: Node, *names: str) -> Node | None:
    """The first child that has one of these tags or classes."""
    return next((c for c in node.iter() if c.tag in names or set(classes(c)) & set(names)), None)


def is_within(node: Node | None, *names: str) -> bool:
    """Whether it has one of these classes, or lies in an element that has."""
    while node and node.is_element_node:
        if set(names).intersection(classes(node)):
            return True
        node = node.parent
    return False


def taken(walker: Walker, node: Node | None) -> str:
    """The inside of an element, which then leaves the page so that it isn't converted again."""
    if node is None:
        return ""
    markup = walker.anchor(node) + walker.inside(node)
    node.decompose()
    return markup


def plain(node: Node) -> str:
    """An element's text, with its formulas as they are read aloud."""
    if node.tag == "math":
        return plain_text((node.html or "").replace("&nbsp;", " "))
    return node.text_content or "".join(map(plain, node.iter(include_text=True)))


def breakable(text: str) -> str:
    return _LONG_WORD.sub("\\g<0>\u200b", text)
