"""MkDocs's live-reload server, for a site that is replaced whole and may be partly behind."""

import threading
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from markupsafe import Markup
from mkdocs.livereload import LiveReloadServer

_OPEN_PAGES = 2
_PANEL = Markup(
    '<details open class="lk-faults" style="position: fixed; inset: auto 0 0; z-index: 9;'
    " max-height: 30vh; overflow: auto; padding: 6px 16px; font-size: 13px;"
    ' background: #7a1712; color: #fff"><summary>lecturekit found faults</summary>'
    '<pre style="color: inherit; white-space: pre-wrap">{}</pre></details></body>'
)


class Server(LiveReloadServer):
    """It watches nothing itself: `watched` only lists what plugins asked it to.

    `open_pages` are the last that browsers asked for. Asking for a page that is behind sets
    `wake`, and is answered when it no longer is.
    """

    def __init__(self, port: int, mount_path: str, wake: threading.Event) -> None:
        super().__init__(lambda: None, "127.0.0.1", port, "", mount_path, shutdown_delay=0.05)
        self.error_handler = self._error_page
        self.open_pages: list[str] = []
        self.is_awaited = False
        self._wake, self._faults = wake, ""
        self._behind: Collection[str] = ()
        self._served: set[str] = set()  # since browsers were last told to reload
        self._watched_paths[""] = 1  # or no page would be given the script that reloads it
        self.watched: set[Path] = set()

    def watch(self, path: str, func: None = None, *, recursive: bool = True) -> None:
        self.watched.add(Path(path).absolute())

    def unwatch(self, path: str) -> None:
        self.watched.discard(Path(path).absolute())

    @contextmanager
    def listening(self) -> Iterator[None]:
        """Requests wait until a site is shown."""
        try:
            self.server_bind()
            self.server_activate()
            self.hold()
            self.serve_thread.start()
            yield
        finally:
            self.shutdown()

    def hold(self) -> None:
        """Keep requests waiting, and have browsers reload at the next `show`."""
        with self._epoch_cond:
            self._wanted_epoch = self._visible_epoch + 1

    def show(
        self, site: Path, changed: Collection[str], behind: Collection[str], faults: str
    ) -> None:
        """Browsers reload if they may be showing one of the pages that have `changed`."""
        with self._epoch_cond:
            if faults != self._faults or self._served.intersection(changed):
                self.hold()
            if self._wanted_epoch > self._visible_epoch:
                self._served.clear()
            self.root, self._behind, self._faults = str(site), behind, faults
            self._visible_epoch, self.is_awaited = self._wanted_epoch, False
            self._epoch_cond.notify_all()

    def _serve_request(
        self, environ: dict[str, Any], start_response: Any
    ) -> Iterable[bytes] | None:
        path = environ["PATH_INFO"].encode("latin-1").decode("utf-8", "ignore")
        is_poll = path.startswith("/livereload/")  # only a page that is on the screen sends these
        page = self._page(
            unquote(urlsplit(environ.get("HTTP_REFERER", "")).path) if is_poll else path
        )
        with self._epoch_cond:
            if page.endswith(".html"):
                self.open_pages = list(dict.fromkeys([page, *self.open_pages]))[:_OPEN_PAGES]
            while not is_poll and (
                page in self._behind or self._visible_epoch < self._wanted_epoch
            ):
                self.is_awaited |= page in self._behind and page.endswith(".html")
                self._wake.set()
                self._epoch_cond.wait()
            self._served.add(page)
        return super()._serve_request(environ, start_response)

    def _page(self, path: str) -> str:
        return (f"{path}index.html" if path.endswith("/") else path).removeprefix(self.mount_path)

    def _inject_js_into_html(self, content: bytes, epoch: int) -> bytes:
        before, end, after = content.rpartition(b"</body>")
        if self._faults and end:
            content = before + _PANEL.format(self._faults).encode() + after
        return bytes(super()._inject_js_into_html(content, epoch))  # type: ignore[no-untyped-call]

    def _error_page(self, status: int) -> bytes:
        """It reloads too, since the page may be about to exist."""
        page = Path(self.root, f"{status}.html")
        html = page.read_bytes() if page.is_file() else b"<body>There is no page yet.</body>"
        return self._inject_js_into_html(html, self._visible_epoch)
