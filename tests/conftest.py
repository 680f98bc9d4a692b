"""A small course in a temporary folder, driven through the command line, and a browser."""

import json
import os
import shutil
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner, Result
from playwright.sync_api import sync_playwright

from lecturekit.cli import main

SETTINGS = """\
site_name: Notes
theme: {{name: material, font: false}}
markdown_extensions: [admonition, tables{extensions}]
plugins:
  - search
  - lecturekit: {{course: course, chapters: [chapter*], {options}}}
"""


class Notes:
    def __init__(self, root: Path) -> None:
        self.root = root
        (root / "course").mkdir()
        (root / "docs").mkdir()
        self.configure()

    def configure(self, options: str = "strict: true", extensions: str = "") -> None:
        self.write("mkdocs.yml", SETTINGS.format(options=options, extensions=extensions))

    def write(self, name: str, text: str) -> Path:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    def read(self, name: str) -> str:
        return (self.root / name).read_text(encoding="utf-8")

    def place(self, name: str, fragment: str) -> str:
        """`name:line:` for the first line of the file that holds the fragment."""
        text = self.read(name)
        line = text.count("\n", 0, text.index(fragment)) + 1
        return f"{name}:{line}:"

    def run(self, *arguments: str) -> Result:
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    def build(self, *arguments: str) -> Result:
        return self.run("build", "-f", str(self.root / "mkdocs.yml"), *arguments)

    def check(self, *arguments: str) -> Result:
        return self.run(
            "check", str(self.root / "docs"), "-f", str(self.root / "mkdocs.yml"), *arguments
        )

    def verification(self) -> dict:
        return json.loads(self.read("site/verification.json"))


@pytest.fixture
def notes(tmp_path, monkeypatch) -> Notes:
    monkeypatch.chdir(tmp_path)
    return Notes(tmp_path)


@pytest.fixture(scope="module")
def shared_notes(tmp_path_factory) -> Notes:
    """For a module's tests that only look at one build."""
    return Notes(tmp_path_factory.mktemp("notes"))


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        candidates = ("chromium", "chromium-browser", playwright.chromium.executable_path)
        executable = next(filter(None, map(shutil.which, candidates)), None)
        if executable is None:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up("THE BROWSER TESTS DID NOT RUN: install Chromium")
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def visit(browser, address):
    """Opens a page under `address`. A console error or a request to another host fails the test."""
    contexts, faults = [], []

    def block(route):
        faults.append(route.request.url)
        route.abort()

    def open_page(path, width=1280, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, **options))
        page = contexts[-1].new_page()
        page.route(lambda url: not url.startswith(address), block)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto(address + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


_SUBMIT = """async ([selector, text]) => {
  const form = document.querySelector(selector);
  const answered = new Promise(done =>
    new MutationObserver(done).observe(form, { attributeFilter: ["data-verdict"] }));
  form.querySelector("input").value = text;
  form.querySelector("button").click();
  await Promise.race([answered, new Promise(done => addEventListener("unhandledrejection", done))]);
  return form.dataset.verdict;
}"""


@pytest.fixture
def submit():
    """Enters an answer in the box that a selector finds, and gives the verdict."""
    return lambda page, selector, text: page.evaluate(_SUBMIT, [selector, text])
