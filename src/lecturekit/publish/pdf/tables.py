"""Rules for tables."""

import re
from collections.abc import Iterator

from lecturekit.publish.pdf.manuscript import Fault
from lecturekit.publish.pdf.syntax import arguments, array, call, string
from lecturekit.publish.pdf.walker import Node, Rule, Walker, breakable, child, classes


def _table(walker: Walker, node: Node) -> str:
    groups = [group for group in node.iter() if group.tag in ("thead", "tbody", "tfoot")]
    rows = [(group.tag, list(row.iter())) for group in groups for row in group.iter()]
    if not any(cells for _, cells in rows):
        return ""
    first = next(cell for _, cells in rows for cell in cells).text().strip()
    fault = Fault(
        walker.page.file, first, f"the table that begins “{first}” is too wide for the PDF"
    )
    columns = max(sum(_span(cell, "colspan") for cell in cells) for _, cells in rows)
    written = (
        array(_cell(walker, node, cell, n) for n, cell in enumerate(cells)) for _, cells in rows
    )
    heads = str(sum(group == "thead" for group, _ in rows))
    caption = walker.content(child(node, "caption"))
    return call(
        "tabulated",
        walker.misfit(fault),
        str(columns),
        heads,
        array(written),
        caption=caption,
        # A tagged PDF may have no link in the copy of a head.
        repeats="false" if node.css_first("thead a") else "",
    )


def _cell(walker: Walker, table: Node, cell: Node, column: int) -> str:
    with walker.measuring() as needs:
        markup = walker.anchor(cell) + walker.inside(cell)
    text = " ".join(each.text_content or "" for each in _texts(cell))
    word = string(max(re.split(r"[\s\u200b]", breakable(text)), key=len))
    longest = f"raw({word})" if cell.css_first("code") else word
    return arguments(
        body=f"[{markup} ]",
        needs=array([*needs, f"(none,{longest})"]),
        length=str(len(text) + 500 * len(cell.css("img, svg, .lk-chain"))),
        side=_side(table, cell, column),
        across=str(_span(cell, "colspan")),
        down=str(_span(cell, "rowspan")),
    )


def _texts(node: Node) -> Iterator[Node]:
    """The text outside formulas and drawings, which are measured as they are."""
    for each in node.iter(include_text=True):
        if each.is_text_node:
            yield each
        elif each.tag not in ("math", "svg"):
            yield from _texts(each)


def _span(cell: Node, attribute: str) -> int:
    span = cell.attributes.get(attribute) or ""
    return min(max(1, int(span)), 100) if span.isdecimal() else 1


def _side(table: Node, cell: Node, column: int) -> str:
    """As the page's styles have it."""
    told = f"{cell.attributes.get('style')} {cell.attributes.get('align')}"
    if found := re.search(r"\b(left|center|right)\b", told):
        return found[1]
    words = 2 if "lk-legend" in classes(table) else 1
    return "right" if "lk-table" in classes(table) and column >= words else "left"


RULES: dict[str, Rule] = {"table": _table}
