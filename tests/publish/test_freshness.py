"""A warm build equals a cold one. EDIT_SEEDS=20 tries that many orders of the edits."""

import os
import random

import pytest
from edits import Author, contents, differences

from lecturekit.pipeline.fingerprints import code_version

DRAWING = """
from lecturekit.authoring import figure

@figure("names", alt="Names", caption="Names.")
def names(canvas):
    axes = canvas.subplots()
    for name in {"alpha", "beta", "gamma", "delta"}:
        axes.plot([0, len(name)], label=name)
    axes.legend()
"""


def build(notes, *arguments):
    code_version.cache_clear()  # as in a new process
    result = notes.build("--no-pdf", *arguments)
    assert result.exit_code == 0, result.output
    return result


def warnings(result):
    return [line for line in result.stderr.splitlines() if line.startswith("Doc file")]


@pytest.mark.parametrize("seed", range(int(os.environ.get("EDIT_SEEDS", 1))))
def test_after_any_edit_a_warm_build_equals_a_cold_one(notes, monkeypatch, seed):
    author = Author(notes, monkeypatch, random.Random(seed))
    build(notes)
    for edit in author.random.sample(author.edits(), len(author.edits())):
        edit()
        warm, cold = build(notes), build(notes, "--no-cache", "--site-dir", "cold")
        site = contents(notes.root / "site")
        assert differences(site, contents(notes.root / "cold")) == [], edit.__name__
        assert warnings(warm) == warnings(cold), edit.__name__
        assert "Built" in warm.stdout, edit.__name__


def test_only_the_pages_that_change_are_made_again(notes, monkeypatch):
    def made_again(edit):
        pages = sorted(notes.root.glob("site/**/index.html"))
        before = [page.stat().st_ino for page in pages]
        edit()
        build(notes)
        return {
            p.parent.name for p, old in zip(pages, before, strict=True) if p.stat().st_ino != old
        }

    author = Author(notes, monkeypatch, random.Random(0))
    build(notes)
    assert made_again(author.edit_lines_above) == {"chapter-a", "checked"}
    assert "chapter-b" in made_again(author.edit_data)
    assert "Nothing changed" in build(notes).output


def test_cold_builds_are_identical_with_any_number_of_workers(notes, monkeypatch):
    Author(notes, monkeypatch, random.Random(0))
    notes.write("course/c.py", DRAWING)
    notes.write("docs/figure.md", "# A figure\n\n{{ figure names }}")
    sums = (f"$$x + {n} = {n} + x$$" for n in range(210))  # enough to be shared out
    notes.write("docs/sums.md", "\n\n".join(["# Sums", "<!-- given\nx > 0\n-->", *sums]))
    settings, sites = notes.read("mkdocs.yml"), []
    for workers in (1, 3):
        notes.write("mkdocs.yml", f"{settings}      workers: {workers}\n")
        assert notes.build("--no-cache", "--site-dir", f"site{workers}").exit_code == 0
        sites.append(contents(notes.root / f"site{workers}"))
    assert {"book.pdf", "offline.zip"} <= set(sites[0])
    assert differences(*sites) == []


def test_a_file_that_is_saved_during_a_build_and_put_back_leaves_nothing_stale(notes):
    page = notes.write("docs/index.md", "# Home\n\nRight.")
    notes.write("course/a.py", "open('docs/index.md', 'w').write('# Home\\n\\nWrong.')")
    build(notes)
    assert "Wrong" in notes.read("site/index.html")
    page.write_text("# Home\n\nRight.")
    build(notes)
    assert "Wrong" not in notes.read("site/index.html")


def test_entries_of_the_cache_go_when_they_have_long_been_unused(notes):
    notes.write("docs/index.md", "$$1 + 1 = 2$$")
    build(notes)
    (old,) = notes.root.glob(".cache/lecturekit/verdicts/*")
    for path in (old, notes.root / ".cache/lecturekit/pruned"):
        os.utime(path, (0, 0))
    notes.write("docs/index.md", "$$1 + 2 = 3$$")
    build(notes)
    (new,) = notes.root.glob(".cache/lecturekit/verdicts/*")
    assert new != old
