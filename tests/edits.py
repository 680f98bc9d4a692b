"""A small course that uses every kind of input, and the edits that an author makes to it."""

import os
import re
import shutil
import sysconfig
from pathlib import Path

FILES = {
    "mkdocs.yml": r"""
site_name: Notes 1
theme: {name: material, font: false, features: [navigation.footer]}
markdown_extensions: [admonition, attr_list]
validation: {anchors: warn}
plugins:
  - search
  - lecturekit:
      course: course
      chapters: [chapter*]
      macros: '\newcommand{\twice}{1 + 1}'
      solutions: {private: [chapter-a.md], released: []}
""",
    "docs/index.md": """
# Home

See {{ ref square }}, {{ ref halves }}, {{ ref task }} and [a part](chapter-a.md#part-1).
""",
    "docs/chapter-a.md": r"""
# First 1

Word 1, with $\twice$.

## Part 1

<!-- given
x > 1
-->

{{ label halves "Halves 1" }}
$$\sqrt{x^2} = \frac{x}{2} + \frac{x}{2}$$

{{ derivation square }}

{{ exercise task "A task" }}
Add them.
{{ solution }}
Secret 1. {{ ref halves }}

{{ derivation sum }}
{{ end }}
""",
    "docs/chapter-b.md": """
---
status: new
description: About 1
---
# Second

The total is {{ value total }}, and {{ result square }}.

{{ simulation noise }}
""",
    "docs/chapter-c.md": "# Third\n\n\tcode\n \n$$2 + 3 = 5$$\n\nIt has {{ value other }}.\n",
    "docs/sheet.md": "# Sheet\n\n{{ formula-sheet }}\n",
    "docs/checked.md": "# Checked\n\n{{ verification }}\n",
    "docs/style.css": "p { order: 1 }\n",
    "course/_helper.py": "TERM = 1\n",
    "course/a.py": r"""
from lecturekit.authoring import derivation, step
from ._helper import TERM

derivation("square", "Square 1", given="y > 1", steps=[
    step(f"(y + {TERM})^2 = y^2 + {2 * TERM} y + {TERM**2}", "Reason 1."),
])
derivation("sum", "A sum", steps=[step(r"\twice = \twice + 0 \cdot 1")])
""",
    "course/b.py": """
import os
from pathlib import Path

import library
import numpy as np
from lecturekit.authoring import mean, simulation, value

try:
    from . import _later
except ImportError:
    _later = None

value("total", int(Path("data/number.txt").read_text()) + 10 * library.NUMBER)
value("other", int(os.environ["TERM_NUMBER"]) + Path("data/flag").exists() + 2 * bool(_later))

@simulation("noise", "Noise")
def noise(rng):
    return [mean("Mean", np.random.normal(size=10_000), exact=0)]
""",
    "data/number.txt": "1",
}


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def differences(first, second):
    """The names of the files that are not the same."""
    return sorted(name for name in {*first, *second} if first.get(name) != second.get(name))


def rewrite_unnoticeably(path, text):
    """Keeps the file's time, and its size if the text is as long."""
    times = path.stat()
    path.write_text(text, encoding="utf-8")
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))


class Author:
    """Each method that begins with `edit_` makes one edit, which can be made again and again."""

    def __init__(self, notes, monkeypatch, random):
        self.root, self.monkeypatch, self.random = notes.root, monkeypatch, random
        for name, text in FILES.items():
            notes.write(name, text)
        # A library's own files are never looked at, if it lies where pip puts a user's.
        monkeypatch.setenv("PYTHONUSERBASE", str(self.root / "user"))
        scheme = sysconfig.get_preferred_scheme("user")
        self.libraries = Path(
            sysconfig.get_path("purelib", scheme, {"userbase": self.root / "user"})
        )
        (self.libraries / "library-1.dist-info").mkdir(parents=True)
        (self.libraries / "library.py").write_text("NUMBER = 1")
        monkeypatch.syspath_prepend(self.libraries)
        monkeypatch.setenv("PYTHONPATH", str(self.libraries), prepend=os.pathsep)
        monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
        monkeypatch.setenv("TERM_NUMBER", "1")

    def edits(self):
        return [getattr(self, name) for name in dir(self) if name.startswith("edit_")]

    def edit_prose(self):
        self._count("docs/chapter-a.md", "Word ")

    def edit_title(self):
        self._count("docs/chapter-a.md", "# First ")

    def edit_front_matter(self):
        self._toggle("docs/chapter-b.md", "status: new", "status: old")

    def edit_heading_that_is_linked_to(self):
        self._toggle("docs/chapter-a.md", "## Part 1", "## Part 2")

    def edit_lines_above(self):
        self._toggle("docs/chapter-a.md", "\n\nWord", "\n\n<br>\n\nWord")

    def edit_declaration(self):
        self._count("docs/chapter-a.md", "x > ")

    def edit_label(self):
        self._count("docs/chapter-a.md", "Halves ")

    def edit_numbering(self):
        exercise = '{{ exercise early "Early" }}\n{{ end }}\n\n'
        self._toggle("docs/chapter-a.md", "-->\n\n{{ label", f"-->\n\n{exercise}{{{{ label")

    def edit_private_solution(self):
        self._count("docs/chapter-a.md", "Secret ")

    def edit_release(self):
        self._toggle("mkdocs.yml", "released: []", "released: [task]")

    def edit_macro(self):
        self._count("mkdocs.yml", "{1 + ")

    def edit_settings(self):
        self._count("mkdocs.yml", "Notes ")

    def edit_module(self):
        self._count("course/a.py", self.random.choice(["Square ", "y > ", "Reason ", "cdot "]))

    def edit_helper(self):
        self._count("course/_helper.py", "TERM = ")

    def edit_data(self):
        self._count("data/number.txt", "")

    def edit_file_that_is_looked_for(self):
        self._create_or_delete("data/flag", "")

    def edit_module_that_is_looked_for(self):
        self._create_or_delete("course/_later.py", "")

    def edit_variable(self):
        self.monkeypatch.setenv("TERM_NUMBER", str(int(os.environ["TERM_NUMBER"]) + 1))

    def edit_library(self):
        self._count(self.libraries / "library.py", "NUMBER = ")
        number = (self.libraries / "library.py").read_text()[-1]
        next(self.libraries.glob("*.dist-info")).rename(
            self.libraries / f"library-{number}.dist-info"
        )

    def edit_asset(self):
        self._count("docs/style.css", "order: ")

    def edit_name_of_page(self):
        page = next(self.root.glob("docs/chapter-[c0].md"))
        page.rename(page.with_stem("chapter-c" if page.stem.endswith("0") else "chapter-0"))

    def edit_set_of_pages(self):
        self._create_or_delete("docs/extra.md", "# Extra\n\n$$1 + 2 = 3$$\n")

    def edit_output(self):
        page = self.root / "site/sheet/index.html"
        rewrite_unnoticeably(page, page.read_text(encoding="utf-8").replace("Sheet", "Shoot"))

    def edit_set_of_outputs(self):
        (self.root / "site/index.html").rename(self.root / "site/stray.html")
        shutil.rmtree(self.root / "site/search")

    def edit_cache(self):
        for entry in sorted(self.root.glob(".cache/lecturekit/*/*.json")):
            if self.random.random() < 0.3:
                os.truncate(entry, self.random.randrange(entry.stat().st_size + 1))
        self.edit_prose()

    def _count(self, name, before):
        """Moves on the digit that follows these words."""
        text = (self.root / name).read_text(encoding="utf-8")
        digit = re.search(rf"(?<={re.escape(before)})\d", text)
        moved = str(int(digit[0]) % 9 + 1)
        rewrite_unnoticeably(self.root / name, text[: digit.start()] + moved + text[digit.end() :])

    def _toggle(self, name, first, second):
        text = (self.root / name).read_text(encoding="utf-8")
        old, new = (second, first) if second in text else (first, second)
        assert old in text
        rewrite_unnoticeably(self.root / name, text.replace(old, new, 1))

    def _create_or_delete(self, name, text):
        path = self.root / name
        path.unlink() if path.exists() else path.write_text(text)
