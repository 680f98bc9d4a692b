"""`lecturekit serve`, as an author and a browser meet it. The tests share one server."""

import random
import signal
import socket
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
from edits import Author
from processes import eventually, start, strays


class Preview:
    def __init__(self, notes, monkeypatch):
        self.notes, self.author = notes, Author(notes, monkeypatch, random.Random(0))
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            self.port = free.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}/"
        self.process = start(notes.root, "serve", "--port", str(self.port))

    def page(self, path):
        with suppress(OSError), build_opener(ProxyHandler({})).open(self.address + path) as page:
            return page.read().decode()
        return ""

    def comes_to_show(self, path, text):
        return eventually(lambda: text in self.page(path))

    def replace(self, name, old, new):
        assert old in self.notes.read(name)
        self.notes.write(name, self.notes.read(name).replace(old, new))


@pytest.fixture(scope="module")
def preview(shared_notes):
    with pytest.MonkeyPatch.context() as monkeypatch:
        preview = Preview(shared_notes, monkeypatch)
        try:
            assert preview.comes_to_show("", "Home")
            yield preview
            preview.process.send_signal(signal.SIGINT)
            output = preview.process.communicate(timeout=30)[0]
        finally:
            preview.process.kill()
    assert (preview.process.returncode, "Traceback" in output) == (0, False), output
    assert strays(shared_notes.root) == []


def test_it_listens_on_the_loopback_address_alone(preview):
    sockets = psutil.Process(preview.process.pid).net_connections()
    assert {tuple(s.laddr) for s in sockets if s.status == "LISTEN"} == {
        ("127.0.0.1", preview.port)
    }


def test_a_port_that_is_taken_is_named(preview):
    second = start(preview.notes.root, "serve", "--port", str(preview.port))
    assert f"can't listen on port {preview.port}" in second.communicate()[0]
    assert second.returncode == 2


def test_a_refuted_step_is_shown_beside_its_counterexample(preview, browser):
    page = browser.new_page()
    page.goto(preview.address + "chapter-a/")
    preview.replace("course/a.py", "{TERM**2}", "{TERM**2} + 1")
    page.wait_for_selector("#square .lk-notice--refuted .lk-counterexample")
    assert "course/a.py:5: refuted" in page.inner_text(".lk-faults")
    preview.replace("course/a.py", "{TERM**2} + 1", "{TERM**2}")
    page.wait_for_selector(".lk-notice--refuted, .lk-faults", state="detached")
    page.close()


def test_a_page_that_is_not_on_the_screen_is_never_served_out_of_date(preview):
    assert "Halves 1" in preview.page("")
    preview.page("sheet/")
    preview.author.edit_label()
    assert preview.comes_to_show("chapter-a/", "Halves 2")
    assert "Halves 2" in preview.page("")


def test_it_follows_helpers_data_titles_and_new_pages(preview):
    preview.author.edit_helper()
    assert preview.comes_to_show("chapter-a/", "<mn>4</mn>")
    preview.author.edit_data()
    assert preview.comes_to_show("chapter-b/", "<mn>12</mn>")
    preview.author.edit_title()
    assert preview.comes_to_show("chapter-b/", "First 2")
    preview.author.edit_set_of_pages()
    assert preview.comes_to_show("extra/", "lk-mark--proved")
    assert "Secret" not in preview.page("chapter-a/") + preview.page("search/search_index.json")


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("course/a.py", "import TERM", "import TERM)", "course/a.py:2: SyntaxError"),
        ("course/a.py", "import TERM", "import TERM; import os; os._exit(1)", "ended its process"),
        ("mkdocs.yml", "plugins:", "plugins: <b> [", "parsing the configuration"),
    ],
)
def test_it_survives_an_error_and_says_what_it_was(preview, name, old, new, message):
    preview.replace(name, old, new)
    assert preview.comes_to_show("chapter-a/", message)
    preview.replace(name, new, old)
    assert eventually(lambda: "lk-faults" not in preview.page("chapter-a/"))
    assert "Square 1" in preview.page("chapter-a/")


def test_a_slip_that_would_show_a_private_solution_keeps_the_last_site(preview):
    preview.replace("docs/chapter-a.md", '"A task" }}', '"A task }}')
    assert preview.comes_to_show("chapter-a/", "write this directive as")
    assert "Secret" not in preview.page("chapter-a/")
    preview.replace("docs/chapter-a.md", '"A task }}', '"A task" }}')


def test_it_follows_a_file_that_only_a_failing_job_has_read(preview):
    preview.notes.write("data/late.txt", "oops")
    module = "from lecturekit.authoring import value\nvalue('n', int(open('data/late.txt').read()))"
    preview.notes.write("course/late.py", module)
    assert preview.comes_to_show("", "course/late.py:2: ValueError")
    preview.notes.write("data/late.txt", "1")
    assert eventually(lambda: "lk-faults" not in preview.page(""))


def test_it_follows_inherited_settings_and_waits_for_a_folder_that_they_name(preview):
    preview.notes.write("base.yml", "copyright: Ours")
    preview.replace("mkdocs.yml", "site_name:", "INHERIT: base.yml\nsite_name:")
    assert preview.comes_to_show("", "Ours")
    preview.notes.write("base.yml", "copyright: Theirs\nwatch: [more]")
    assert preview.comes_to_show("", "isn&#39;t an existing file or directory")
    preview.notes.write("more/file", "")
    assert preview.comes_to_show("", "Theirs")
