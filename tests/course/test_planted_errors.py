"""One slip in a copy of a chapter fails the build, at the file and line of the slip."""

import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGE, MODULE = "docs/gamma.md", "course/gamma.py"


@pytest.fixture(scope="module")
def chapter(shared_notes):
    page = (ROOT / "docs/univariate/gamma.md").read_text(encoding="utf-8")
    shared_notes.write(PAGE, page.replace("gamma-explorer", "Gamma-explorer"))  # the default one
    shutil.copy(ROOT / "src/lecturekit/course/gamma.py", shared_notes.root / MODULE)
    # What the chapter cites from other chapters is not in the copy, so stand-ins take those names.
    text = shared_notes.read(PAGE) + shared_notes.read(MODULE)
    unknown = set(re.findall(r"named ([\w-]+)", shared_notes.check().output))
    labels = (
        f'{{{{ label {name} "T" }}}}\n$$1 = 1$$\n' for name in sorted(unknown) if name in text
    )
    shared_notes.write("docs/index.md", "\n".join(["# Elsewhere", *labels]))
    result = shared_notes.build()
    assert result.exit_code == 0, result.output
    return shared_notes


@pytest.mark.parametrize(
    ("file", "right", "wrong"),
    [
        (PAGE, r"\right)^{a+c}", r"\right)^{a-c}"),
        (MODULE, r"= \frac{a(a+1)}{b^2} - \left(", r"= \frac{a(a+1)}{b^2} + \left("),
    ],
)
def test_a_flipped_sign_fails_the_build_where_it_stands(chapter, file, right, wrong):
    original = chapter.read(file)
    chapter.write(file, original.replace(right, wrong))
    place, result = chapter.place(file, wrong), chapter.build()
    chapter.write(file, original)
    assert result.exit_code == 1
    assert result.output.startswith(f"{place} refuted")
