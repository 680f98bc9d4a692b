"""Fits matplotlib's SVG for standing inside a page."""

import re

from markupsafe import Markup, escape

from lecturekit.authoring.figures import INK, PALETTE, PAPER

_THEMED = {
    INK: "currentColor",
    PAPER: "var(--md-default-bg-color)",
    **{colour: f"var(--lk-plot-{number})" for number, colour in enumerate(PALETTE)},
}


def inline_svg(svg: str, name: str, alt: str) -> Markup:
    """Ids get the prefix `name`, since every figure numbers its parts alike."""
    svg = re.sub(r"<style.*?</style>|<!--.*?-->", "", svg[svg.index("<svg") :], flags=re.S)
    for before in (' id="', 'href="#', "url(#"):
        svg = svg.replace(before, f"{before}{name}--")
    svg = re.sub(r"#[0-9a-f]{6}\b", lambda colour: _THEMED.get(colour[0], colour[0]), svg)
    svg = " ".join(svg.split())
    return Markup(f'<svg role="img" aria-label="{escape(alt)}"{svg.removeprefix("<svg")}')


def on_paper(svg: str) -> str:
    """With fixed colours again, where no theme supplies them."""
    for colour, themed in _THEMED.items():
        svg = svg.replace(themed, colour)
    return svg
