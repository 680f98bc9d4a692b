import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from click.testing import CliRunner

from lecturekit.cli import main
from lecturekit.pipeline.selection import within_project
from lecturekit.publish.plugin import Project

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def book(tmp_path_factory) -> Path:
    """The book's site. It is the one that scripts/build.py makes, so that it is built only once."""
    result = CliRunner().invoke(
        main, ["build", "-f", str(ROOT / "mkdocs.yml")], catch_exceptions=False
    )
    assert result.exit_code == 0, result.output
    link = tmp_path_factory.mktemp("host") / "site"
    link.symlink_to(ROOT / "site")
    return link


@pytest.fixture(scope="session")
def examination(book):
    """The book's passages and findings, from the cache that its build filled."""
    project = Project(ROOT / "mkdocs.yml")
    return within_project([ROOT / "docs"], project.settings, project.pages)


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
