import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from click.testing import CliRunner
from playwright.sync_api import sync_playwright

from lecturekit.cli import main

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def book(tmp_path_factory) -> Path:
    """The book's site."""
    site = tmp_path_factory.mktemp("book") / "site"
    arguments = ["build", "-f", str(ROOT / "mkdocs.yml"), "--site-dir", str(site)]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return site


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_) -> None:
        pass


@pytest.fixture(scope="session")
def address(book):
    """The book, served under a sub-path."""
    handler = partial(_QuietHandler, directory=book.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{book.name}/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        candidates = ("chromium", "chromium-browser", playwright.chromium.executable_path)
        executable = next(filter(None, map(shutil.which, candidates)), None)
        if executable is None:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up("THE BROWSER TESTS DID NOT RUN: install Chromium")
        yield playwright.chromium.launch(executable_path=executable)
