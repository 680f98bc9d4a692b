"""Rules for figures and images. Drawings stay vectors."""

import binascii
import re
from base64 import b64decode
from contextlib import suppress
from io import BytesIO
from pathlib import PurePosixPath
from urllib.parse import unquote, unquote_to_bytes, urlsplit
from xml.etree.ElementTree import ParseError, fromstring

from lecturekit.pipeline.fingerprints import digest
from lecturekit.publish.pdf import places
from lecturekit.publish.pdf.syntax import call, content, string
from lecturekit.publish.pdf.walker import Node, Rule, Walker, child, classes, is_within
from lecturekit.publish.svg import on_paper

# What a drawing takes from the page around it.
_INHERITED = {
    "xmlns": "http://www.w3.org/2000/svg",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",
    "font-family": "Libertinus Serif",
    "stroke-linejoin": "round",
}
_RASTERS = ("PNG", "JPEG", "GIF", "WEBP")


def _figure(walker: Walker, node: Node) -> str:
    caption = child(node, "figcaption")
    if caption and (label := caption.css_first(".lk-label")):
        walker.cite(node, label.text())
    shown = walker.each(c for c in node.iter(include_text=True) if c.tag != "figcaption")
    may_part = str(len(node.css("img, svg")) != 1).lower()  # one picture always fits a page
    return call("exhibit", content(shown), content(walker.fitted(caption)), may_part)


def _drawing(walker: Walker, node: Node) -> str:
    title = node.css_first("title")
    alt = node.attributes.get("aria-label") or (title.text() if title else "")
    svg = on_paper(node.html or "").replace("&nbsp;", "\xa0")
    opening = svg[: svg.index(">")]
    lacking = (
        f' {name}="{given}"' for name, given in _INHERITED.items() if f"{name}=" not in opening
    )
    svg = f"<svg{''.join(lacking)}{svg.removeprefix('<svg')}"
    if "<foreignObject" in svg or not _format(svg.encode()):
        return walker.unconvertible("<svg", "a drawing that is not plain SVG")
    if node.parent and "twemoji" in classes(node.parent):
        return call("icon", _kept(walker, svg.encode(), "svg"))
    is_plot = is_within(node, "lk-figure") and not is_within(node, "lk-map", "lk-explorer")
    size = "0.8" if is_plot else ""  # the lettering of a plot is sized for a screen
    return _picture(walker, _kept(walker, svg.encode(), "svg"), alt, "<svg", size)


def _image(walker: Walker, node: Node) -> str:
    source, alt = node.attributes.get("src") or "", node.attributes.get("alt") or ""
    address = urlsplit(source)
    name = PurePosixPath(unquote(address.path)).name
    if {"twemoji", "emojione", "gemoji"} & set(classes(node)):
        return walker.words(alt)
    if address.fragment in ("only-dark", "gh-dark-mode-only"):
        return ""
    image = _read(walker, source)
    if not (suffix := _format(image)):
        advice = "it must be a PNG, JPEG, GIF, WebP or SVG file of the site"
        return walker.unconvertible(name, f"the image {source[:80]}", advice)
    return _picture(walker, _kept(walker, image, suffix), alt, name, _width(node))


def _read(walker: Walker, source: str) -> bytes:
    """Nothing is fetched, and no file outside the site is read."""
    address = urlsplit(source)
    if address.scheme == "data":
        kind, _, data = source.partition(",")
        with suppress(binascii.Error):
            return b64decode(unquote(data)) if kind.endswith("base64") else unquote_to_bytes(data)
    path = (walker.site / unquote(places.within_site(walker.page.url, source)[0])).resolve()
    is_ours = not (address.scheme or address.netloc) and path.is_relative_to(walker.site.resolve())
    return path.read_bytes() if is_ours and path.is_file() else b""


def _format(image: bytes) -> str:
    """By its content. Empty for what Typst could not read, which would cost us the whole PDF."""
    from PIL import Image

    with suppress(ParseError):
        return "svg" if fromstring(image).tag == "{http://www.w3.org/2000/svg}svg" else ""
    with suppress(OSError), Image.open(BytesIO(image), formats=_RASTERS) as raster:
        raster.load()
        return (raster.format or "").lower().replace("mpo", "jpeg")
    return ""


def _width(node: Node) -> str:
    found = re.fullmatch(r"(\d+)(%|px|)", node.attributes.get("width") or "")
    return "" if not found else f"{found[1]}%" if found[2] == "%" else f"{int(found[1]) * 0.75}pt"


def _kept(walker: Walker, image: bytes, suffix: str) -> str:
    name = f"{digest(image)}.{suffix}"
    walker.result.images[name] = image
    return string(name)


def _picture(walker: Walker, file: str, alt: str, clue: str, width: str = "") -> str:
    if not alt.strip():
        walker.fault(clue, "this image has no alt text, which the PDF needs")
    return call("picture", file, string(alt.strip() or "An image"), width=width)


RULES: dict[str, Rule] = {"figure": _figure, "img": _image, "svg": _drawing}
