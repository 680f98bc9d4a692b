"""Where the PDFs and the offline copy stand in the site, and the links to them."""

import posixpath
from collections.abc import Sequence
from urllib.parse import quote, unquote

from markupsafe import Markup

from lecturekit.publish.pdf.manuscript import Rendered

BOOK, PROBLEMS, FORMULAS = "book.pdf", "problems.pdf", "formula-sheet.pdf"
OFFLINE = "offline.zip"


def of_chapter(page: Rendered) -> str:
    name = unquote(page.url).removesuffix(".html").removesuffix("/index").strip("/")
    return f"pdf/{name or 'index'}.pdf"


def links(url: str, own: Rendered | None, written: Sequence[str]) -> Markup:
    """For the page at `url`, which is `own` if it is in the book."""
    names = {BOOK: "The book", PROBLEMS: "Problem sheet", FORMULAS: "Formula sheet"}
    if own and own.chapter:
        names = {of_chapter(own): "This chapter", **names}
    folder = posixpath.dirname(f"/{unquote(url)}")

    def address(path: str) -> str:
        return quote(posixpath.relpath(f"/{path}", folder))

    anchors = [
        Markup('<a href="{}">{}</a>').format(address(path), name)
        for path, name in names.items()
        if path in written
    ]
    offline = Markup('<a class="lk-offline" href="{}" download>Offline copy (zip)</a>')
    parts = ["PDF:", *anchors] if anchors else []
    bar = Markup('<nav class="lk-downloads lk-screen-only" aria-label="Downloads">{}</nav>')
    return bar.format(Markup(" ").join([*parts, offline.format(address(OFFLINE))]))
