"""Rules for what Markdown and Material write: text, lists, admonitions, tabs, notes and code."""

import re
from urllib.parse import urljoin, urlsplit

from lecturekit.publish.pdf import places
from lecturekit.publish.pdf.syntax import call, content, string
from lecturekit.publish.pdf.walker import (
    Node,
    Rule,
    Walker,
    breakable,
    child,
    classes,
    is_within,
    plain,
    taken,
)

_BLOCKS = "p div section article aside header footer main nav address center li dd dt figcaption"
_PLAIN = "span abbr time label font big noscript picture data bdi"
_STYLES = {
    **dict.fromkeys(["em", "i", "cite", "var"], "emph"),
    **dict.fromkeys(["strong", "b"], "strong"),
    **dict.fromkeys(["del", "s"], "strike"),
    **dict.fromkeys(["ins", "u"], "underline"),
    **{"mark": "highlight", "sub": "sub", "sup": "super", "small": "small", "q": "quote"},
}


def paragraph(walker: Walker, node: Node) -> str:
    return f"#parbreak(){walker.fitted(node)}#parbreak()\n"


def wrapped(function: str) -> Rule:
    """A rule for a block that a function of the templates lays out."""
    return lambda walker, node: call(function, content(walker.fitted(node)))


def _styled(function: str) -> Rule:
    return lambda walker, node: f"#{function}[{walker.inside(node)}]"


def _heading(walker: Walker, node: Node) -> str:
    """Depths are counted, not copied, since a tagged PDF may not skip a level."""
    rank = int((node.tag or "")[1])
    notes = ""  # they stand beneath it, since a title is repeated in running heads
    for mark in node.css(".footnote-ref"):
        notes += call("aside", _note(walker, mark))
        mark.decompose()
    if rank == 1 and not walker.headings:
        walker.headings = [0]
        walker.result.title = walker.inside(node)
        return notes
    walker.headings = [0, *(above for above in walker.headings[1:] if above < rank), rank]
    depth, chapter = len(walker.headings) - 1, walker.page.chapter
    walker.sections += depth == 1
    listed, title = walker.index.in_title(plain(node)), walker.inside(node)
    walker.section = content(places.bare(title))
    number = f"{chapter}.{walker.sections}" if chapter and depth == 1 else ""
    walker.cite(node, f"Section {number}")
    anchors = listed + places.anchors_in(title)
    return anchors + call("section", str(depth), string(number), walker.section) + notes


def _link(walker: Walker, node: Node) -> str:
    href, body = node.attributes.get("href"), walker.inside(node)
    if href is None or not body.strip():
        return body
    if urlsplit(href).scheme or href.startswith("//"):
        return places.link("elsewhere", body, urljoin("https:", href))
    path, anchor = places.within_site(walker.page.url, href)
    place = places.key(path, anchor)
    online = walker.address and urljoin(walker.address, urljoin(walker.page.url, href))
    if node.parent and "lk-uses" in classes(node.parent):  # there is little room beside a step
        brief = places.number_or(place, places.bare(body))
        return places.anchors_in(body) + places.link(place, brief, online)
    says_number = re.search(r"(?:^|\s)\(?\d+(\.\d+)?\)?$", node.text())
    return places.link(place, body, online) + ("" if says_number else places.citation(place))


def _list(walker: Walker, node: Node) -> str:
    items = [content(walker.anchor(item) + walker.fitted(item)) for item in node.iter()]
    if node.tag == "ul":
        return call("list", *items)
    start = node.attributes.get("start") or ""
    return call("enum", *items, start=str(int(start)) if start.isdecimal() else "")


def _task(walker: Walker, node: Node) -> str:
    return walker.words("☑ " if node.css_first("[checked]") else "☐ ")


def _input(walker: Walker, node: Node) -> str:
    if node.attributes.get("type") == "checkbox" and "disabled" in node.attributes:
        return _task(walker, node)
    return walker.unconvertible("<input", "an <input> element")


def _admonition(walker: Walker, node: Node) -> str:
    title = taken(walker, child(node, "admonition-title", "summary"))
    return call("admonition", content(title), content(walker.fitted(node)))


def _tabs(walker: Walker, node: Node) -> str:
    """Every tab is printed, under its label. Both of pymdownx's styles are read."""
    labels = [c for c in (child(node, "tabbed-labels") or node).iter() if c.tag == "label"]
    panes = [c for c in node.iter() if "tabbed-content" in classes(c)]
    if "tabbed-alternate" in classes(node):
        panes = [block for pane in panes for block in pane.iter()]
    return "".join(
        call("admonition", walker.content(label), content(walker.fitted(pane)))
        for label, pane in zip(labels, panes, strict=True)
    )


def _note(walker: Walker, node: Node) -> str:
    """A note that is cited twice is printed twice, since the two may be far apart in print."""
    name = (node.attributes.get("href") or "").removeprefix("#")
    note = next((n for n in walker.tree.css(".footnote li") if n.id == name), None)
    if note is None:
        clue = f"[^{name.partition(':')[2]}]"
        return content(walker.unconvertible(clue, "a footnote within itself", "take it out"))
    walker.printed_notes.add(name)
    del note.attrs["id"]
    markup = walker.fitted(note).strip().removeprefix("#parbreak()").removesuffix("#parbreak()")
    note.attrs["id"] = name
    return content(markup)


def _superscript(walker: Walker, node: Node) -> str:
    return walker.inside(node) if child(node, "footnote-ref") else _styled("super")(walker, node)


def _uncited_notes(walker: Walker, node: Node) -> str:
    notes = [note for note in node.css("li[id]") if note.id not in walker.printed_notes]
    return "".join(call("aside", content(walker.fitted(note))) for note in notes)


def _code_block(walker: Walker, node: Node) -> str:
    if "mermaid" in classes(node):
        return walker.unconvertible("mermaid", "a diagram that the browser draws")
    lines = node.text().rstrip().expandtabs(4)
    function = "printed-out" if is_within(node, "lk-output") else "listing"
    return call(function, string(breakable(lines))) if lines else ""


def _definition(walker: Walker, node: Node) -> str:
    return walker.index.entry(plain(node)) + _styled("emph")(walker, node)


def _numbered_code(walker: Walker, node: Node) -> str:
    return walker.each(node.css("span.filename, pre"))


RULES: dict[str, Rule] = {
    **dict.fromkeys(_BLOCKS.split(), paragraph),
    **dict.fromkeys(_PLAIN.split(), Walker.inside),
    **{tag: _styled(function) for tag, function in _STYLES.items()},
    **{f"h{rank}": _heading for rank in range(1, 7)},
    **dict.fromkeys(
        ["code", "kbd", "samp", "tt"], lambda _, n: call("raw", string(breakable(n.text())))
    ),
    "a": _link,
    "blockquote": wrapped("quotation"),
    "br": lambda *_: "#linebreak()",
    "dd": wrapped("indented"),
    "details": _admonition,
    "dfn": _definition,
    "dl": paragraph,
    "dt": wrapped("term"),
    "hr": lambda *_: "#separator()",
    "input": _input,
    "ol": _list,
    "pre": _code_block,
    "source": lambda *_: "",  # a <picture> is printed by its <img>
    "sup": _superscript,
    "ul": _list,
    ".admonition": _admonition,
    ".filename": wrapped("term"),
    ".footnote": _uncited_notes,
    ".footnote-ref": lambda walker, node: call("footnote", _note(walker, node)),
    ".highlighttable": _numbered_code,
    ".mermaid": _code_block,
    ".tabbed-set": _tabs,
    ".task-list-control": _task,
}
