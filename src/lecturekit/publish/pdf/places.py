"""Anchors and links. A page is converted once, and only a volume knows which targets it holds.

So the converted text has tokens, made of control characters that `syntax.string` lets none through.
"""

import posixpath
import re
from collections.abc import Collection, Mapping
from urllib.parse import unquote, urljoin, urlsplit

from lecturekit.pipeline.fingerprints import digest
from lecturekit.publish.pdf.syntax import call, string

_ANCHOR = re.compile("\x01(\\w+)\x01")
_LINK = re.compile("\x02(\\w+) ([^\x02]*)\x02")
_CITATION = re.compile("\x03(\\w+)\x03")
_NUMBER_OR_TITLE = re.compile("\x04(\\w+) ([^\x04]*)\x04")


def key(url: str, anchor: str = "") -> str:
    """The label in Typst of a page of the site, or of an anchor in it."""
    page = posixpath.normpath(f"/{unquote(url)}").removesuffix("/index.html").rstrip("/")
    return f"k{digest(f'{page}#{anchor}'.encode())[:12]}"


def anchor(place: str) -> str:
    return f"\x01{place}\x01"


def link(place: str, body: str, online: str = "") -> str:
    """Where the volume lacks the place, the link leads to the address `online`, or nowhere."""
    return f"\x02{place} {string(online)}\x02[{body}]"


def citation(place: str) -> str:
    """Becomes the number by which a reader on paper finds the place."""
    return f"\x03{place}\x03"


def number_or(place: str, title: str) -> str:
    """Becomes the place's number, where it has one."""
    return f"\x04{place} {title}\x04"


def anchors_in(markup: str) -> str:
    return "".join(map(anchor, _ANCHOR.findall(markup)))


def bare(markup: str) -> str:
    """Without anchors and links, for a title that is repeated in running heads."""
    return _LINK.sub(call("go", string("")), _CITATION.sub("", _ANCHOR.sub("", markup)))


def within_site(page_url: str, href: str) -> tuple[str, str]:
    """The path from the site's root, and the anchor, that a relative address leads to."""
    parts = urlsplit(urljoin(f"/{page_url}", href))
    return parts.path.lstrip("/"), unquote(parts.fragment)


def resolved(source: str, numbers: Mapping[str, str], indexed: Collection[str] = ()) -> str:
    """Only anchors that something leads to are kept, since each costs Typst time."""
    source = _NUMBER_OR_TITLE.sub(
        lambda found: call("box", string(numbers[found[1]])) if found[1] in numbers else found[2],
        source,
    )
    present = set(_ANCHOR.findall(source))
    unplaced = {place for place, _ in _LINK.findall(source)} | set(indexed)

    def placed(found: re.Match[str]) -> str:
        is_wanted = found[1] in unplaced
        unplaced.discard(found[1])
        return call("at", f"<{found[1]}>") if is_wanted else ""

    def linked(found: re.Match[str]) -> str:
        return call("go", f"<{found[1]}>" if found[1] in present else found[2])

    def cited(found: re.Match[str]) -> str:
        return f" #box({string(f'({numbers[found[1]]})')})" if found[1] in numbers else ""

    return _CITATION.sub(cited, _LINK.sub(linked, _ANCHOR.sub(placed, source)))
