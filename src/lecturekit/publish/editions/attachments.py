"""Finds the files of the docs folder that a piece of Markdown links to, shows or includes."""

import posixpath
import re
from html import unescape
from urllib.parse import unquote

_ADDRESS = re.compile(
    r"""\]\(\s*<([^>\n]+)>                       # [text](<address>)
    | \]\(\s*((?:[^()"'\n]|\([^()\n]*\)|(?<!\s)')+)  # [text](address "title")
    | \]:\s*<?([^\s>]+)                          # [label]: address
    | (?:=|8<-+)\s*(?:"([^"\n]+)"|'([^'\n]+)')   # src="address", and a snippet
    """,
    re.X,
)


def attachments(markdown: str, page: str) -> set[str]:
    """Every path that an address might mean. `page` and the results are paths in that folder.

    Markdown counts from the page's file, HTML from its URL, and a snippet from the project.
    """
    folders = (posixpath.dirname(page), posixpath.splitext(page)[0], "")
    paths = set()
    for found in _ADDRESS.finditer(markdown):
        address = unquote(re.split("[?#]", unescape(found[found.lastindex or 0]))[0]).strip()
        paths |= {posixpath.normpath(posixpath.join(f, address)).lstrip("/") for f in folders}
        if "8<" in found[0]:
            paths.add(address.partition("/")[2].partition(":")[0])
    return paths
