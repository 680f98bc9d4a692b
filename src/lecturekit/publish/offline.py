"""The offline copy: a zip of the built site, which works when it is opened from file://."""

import json
import os
import posixpath
import re
import time
from collections.abc import Callable, Sequence
from html import unescape
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from lecturekit.pipeline.fingerprints import files_in
from lecturekit.publish.pdf.downloads import OFFLINE

# The first day that a zip can state. It stands for no date.
NO_DATE = (1980, 1, 1, 0, 0, 0)
_FOR_SERVERS = ("404.html", "sitemap.xml", "sitemap.xml.gz")
_INDEX = "search/search_index.json"
_INDEX_SCRIPT = "search/search_index.js"  # Material reads this one, where it can't fetch
# A page opened as a file may start no worker. This runs Material's search in a frame instead.
_WORKER = "assets/lecturekit/vendor/iframe-worker/shim/index.js"
_LINK = re.compile(r"""(<(?:a|link)\s(?:[^<>]*?\s)?href=(["']?))([^"'\s<>#?]+)""")
_OWN_LINK = re.compile(r' ?<a class="lk-offline".*?</a>')
_UNIX, _PLAIN_FILE = 3, 0o100644 << 16


def write_zip(site: Path, title: str, late: Sequence[str], wait: Callable[[], None]) -> None:
    """All goes into one folder, named for the site. The same site gives the same bytes.

    The `late` files are there only once `wait` has returned, so they go in last.
    """
    members = set(files_in(site)) - {*_FOR_SERVERS, *late}
    folder = "-".join(re.findall(r"\w+", title.lower())) or "site"
    with ZipFile(site / OFFLINE, "w") as archive:

        def add(name: str, data: bytes) -> None:
            entry = ZipInfo(f"{folder}/{name}", _date())
            entry.create_system, entry.external_attr = _UNIX, _PLAIN_FILE
            archive.writestr(entry, data, ZIP_DEFLATED)

        for name in sorted(members - {_INDEX_SCRIPT}):
            data = (site / name).read_bytes()
            if name.endswith(".html"):
                page = _page(data.decode(errors="surrogateescape"), name, members)
                add(name, page.encode(errors="surrogateescape"))
            elif name == _INDEX:
                add(_INDEX_SCRIPT, f"var __index = {_index(data, members)}".encode())
            else:
                add(name, data)
        wait()
        for name in sorted(late):
            add(name, (site / name).read_bytes())


def _date() -> tuple[int, int, int, int, int, int]:
    return max(NO_DATE, time.gmtime(int(os.environ.get("SOURCE_DATE_EPOCH", 0)))[:6])


def _page(html: str, name: str, members: set[str]) -> str:
    folder = posixpath.dirname(name)
    html = _LINK.sub(lambda link: link[1] + _as_file(link[3], folder, members), html)
    worker = f'<script src="{posixpath.relpath(f"/{_WORKER}", f"/{folder}")}"></script>'
    return _OWN_LINK.sub("", html).replace("</head>", f"{worker}</head>", 1)


def _index(data: bytes, members: set[str]) -> str:
    index = json.loads(data)
    for entry in index["docs"]:
        address, mark, anchor = entry["location"].partition("#")
        entry["location"] = _as_file(address, "", members) + mark + anchor
    return json.dumps(index, separators=(",", ":"))


def _as_file(address: str, folder: str, members: set[str]) -> str:
    """Only a server answers a folder's address with its index.html."""
    page = posixpath.normpath(posixpath.join(folder, unquote(unescape(address)), "index.html"))
    return posixpath.join(address, "index.html") if page in members else address
