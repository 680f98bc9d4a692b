"""Has mkdocs-jupyter render code and outputs, and keeps what it makes of each.

Its page as a whole would bring 600 kB of styles and a script from another host, and its
Markdown would be neither typeset nor checked.
"""

# mypy: allow-untyped-calls

from collections.abc import Sequence
from pathlib import Path

import nbformat
from mkdocs_jupyter.convert import nb2html
from selectolax.lexbor import LexborHTMLParser, LexborNode

from lecturekit.pipeline.labs.shell import PRINTED, Bundle


def rendered(items: Sequence[tuple[str | Bundle, str]], scratch: Path) -> list[str]:
    """The HTML of each piece of code or output. Beside each stands the alt text of its images."""
    cells = [_cell(item, f"item-{number}") for number, (item, _) in enumerate(items)]
    file = scratch / "lab.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=cells), file)
    page = LexborHTMLParser(nb2html(str(file), no_prompt=True))
    nodes = page.css('[id^="cell-id=item-"]')
    return [
        _listing(node.css(".highlight-ipynb pre")[0], "highlight")
        if isinstance(item, str)
        else _output(node, alt)
        for node, (item, alt) in zip(nodes, items, strict=True)
    ]


def _cell(item: str | Bundle, name: str) -> object:
    if isinstance(item, str):
        return nbformat.v4.new_code_cell(item, id=name)
    if PRINTED in item:
        output = nbformat.v4.new_output("stream", text=item[PRINTED])
    else:
        output = nbformat.v4.new_output("display_data", data=item)
    return nbformat.v4.new_code_cell(id=name, outputs=[output])


def _output(cell: LexborNode, alt: str) -> str:
    if text := cell.css_first(".jp-RenderedText pre"):
        return _listing(text, "lk-output")
    for image in cell.css(".jp-RenderedImage img, .jp-RenderedSVG img"):
        image.attrs["alt"] = alt
    inside = "".join(node.inner_html or "" for node in cell.css(".jp-OutputArea-output"))
    return f'<div class="lk-output lk-wide">{inside}</div>'


def _listing(pre: LexborNode, style: str) -> str:
    """Marked up as Material's own code blocks are."""
    return f'<div class="{style}"><pre><code>{(pre.inner_html or "").rstrip()}</code></pre></div>'
