"""A small course in a temporary folder, driven through the command line."""

import json
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner, Result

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
