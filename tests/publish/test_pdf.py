"""The PDFs of any course."""

import re
from pathlib import Path

import pytest
from PIL import Image
from printouts import MM, Printout
from pypdfium2 import raw

from lecturekit.pipeline.pool import Pool

EXTENSIONS = (
    ", footnotes, def_list, pymdownx.details, pymdownx.superfences, pymdownx.highlight"
    ", pymdownx.tasklist, {pymdownx.tabbed: {alternate_style: true}}"
)
SQUARE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><path d="M0 0h9v9z"/></svg>'
)
COURSE = r"""
from lecturekit.authoring import *

derivation("square", "The square", given="x > 0", steps=[
    step("(x + 1)^2 = (x + 1)(x + 1)", "Write it out."),
    step("= x^2 + 2x + 1", "Multiply.", skip="left to the reader"),
])
derivation("long", "A long way", given="x > 0", sheet=False, steps=[
    step("x = x + 0", "Start.", uses="square"),
    *(step(f"= x + {n} - {n}", f"Reason {n}.") for n in range(1, 60)),
])
"""
SUM = " + ".join(f"y_{{{n}}}" for n in range(60))
CHAPTER = f"""
# Squares[^title]

[^title]: A note on the title.

{{{{ derivation square }}}}

{{{{ derivation long }}}}

## Doubling

A Schur complement.

$${SUM}$$

{{{{ exercise twice "Twice" }}}}
Questionwords.
{{{{ hint }}}}
Hintwords.
{{{{ solution }}}}
Solutionwords.
{{{{ end }}}}
"""


def fraction(letters: int) -> str:
    """A formula that can't be broken. 38 letters just fill the line."""
    return rf"\frac{{{' '.join('M' * letters)}}}{{2}}"


def pdfs(site: Path) -> dict[str, bytes]:
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*.pdf")}


@pytest.fixture(scope="module")
def site(shared_notes) -> Path:
    notes = shared_notes
    notes.configure("pdf: {exclude: [private*], index: [Schur complement]}", EXTENSIONS)
    notes.write("docs/index.md", (Path(__file__).parent / "samples/material.md").read_text("utf-8"))
    notes.write("docs/chapter.md", CHAPTER)
    notes.write("docs/sheet.md", "# Formulas\n\n{{ formula-sheet }}")
    notes.write("docs/private.md", "# Excludedwords")
    notes.write("docs/square.svg", SQUARE)
    notes.write("course/a.py", COURSE)
    Image.new("RGB", (3000, 200), "grey").save(notes.root / "docs/photo.png")
    result = notes.build()
    assert result.exit_code == 0 and ".md:" not in result.output, result.output
    return notes.root / "site"


@pytest.fixture(scope="module")
def book(site) -> Printout:
    return Printout(site / "book.pdf")


def test_materials_content_is_all_there_and_within_the_margins(book):
    for words in (
        *("The footnote", "Nested item", "Finished task", "Quoted words", "Its meaning"),
        *("Titled warning Admonished", "Folded title Folded", "Second tab Second pane"),
        *("First tab First pane", "Right column", "example.py def listed(code):", "Printwords"),
    ):
        assert words in book.text
    assert {"A wide photograph", "A drawn square"} <= {f.alt for f in book.of_kind("Figure")}
    assert "Screenwords" not in book.text and "Excludedwords" not in book.text
    assert book.pages_inked_beyond() == []


def test_an_authors_text_stays_text(book):
    assert '#code("x")' in book.text
    assert '#panic("no")' in book.text and "@ref // /*" in book.text


def test_bold_greek_and_other_alphabets_are_kept(book):
    ink = next(f.ink for f in book.of_kind("Formula") if f.alt.startswith("μᵀ"))
    assert set("𝝁𝚺𝐱𝔼𝒩𝖳𝔤𝚝") <= set(ink)


def test_it_is_a_tagged_book_on_a4_with_its_fonts(book):
    assert raw.FPDFCatalog_IsTagged(book.document)
    assert book.pages[0].get_size() == pytest.approx((210 * MM, 297 * MM), abs=0.1)
    assert {"Contents", "1.1 Doubling", "Hints, answers and solutions", "Index"} <= {
        *book.bookmarks()
    }
    drawn = (each for page in book.pages for each in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]))
    assert {raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(each)) for each in drawn} == {1}


def test_a_long_derivation_breaks_across_pages_and_a_long_sum_across_lines(book):
    first, last = (next(t for t in book.texts if f"Reason {n}." in t) for n in (1, 59))
    assert first != last and "Uses Derivation 1.1" in first
    lines = [f.alt for f in book.of_kind("Formula") if re.search(r"y[₀-₉]", f.alt)]
    assert len(lines) > 2 and all(line.startswith("+") for line in lines[1:])
    assert "".join(lines).count("y") == 60


def test_only_a_step_that_is_less_than_proved_wears_a_mark(site):
    chapter = Printout(site / "pdf/chapter.pdf")
    assert [figure.alt for figure in chapter.of_kind("Figure")] == ["skipped"]
    assert "Not checked: left to the reader" in chapter.text


def test_the_index_leads_to_the_page(book):
    page = next(n for n, text in enumerate(book.texts) if "A Schur complement" in text)
    assert f"Schur complement, {book.document.get_page_label(page)}" in book.texts[-1]
    assert page in book.linked_pages(len(book.pages) - 1)
    assert "Widget, iv" in book.texts[-1]


def test_the_handouts_are_numbered_as_the_book(site):
    problems, chapter = Printout(site / "problems.pdf"), Printout(site / "pdf/chapter.pdf")
    assert "Exercise 1.1 Twice Questionwords." in problems.text
    assert "Hintwords" not in problems.text and "Solutionwords" not in problems.text
    assert "Solutionwords" in chapter.texts[-1] and "Questionwords" not in chapter.texts[-1]
    sheet = Printout(site / "formula-sheet.pdf")
    assert "The square (1.1)" in sheet.text
    assert "x > 0" in [formula.alt for formula in sheet.of_kind("Formula")]


def test_the_pages_link_to_the_pdfs(site):
    links = re.findall(r'href="([^"]*\.pdf)"', (site / "chapter/index.html").read_text("utf-8"))
    assert {(site / "chapter" / link).resolve() for link in links} == {
        *site.resolve().rglob("*.pdf")
    }
    assert 'href="book.pdf"' in (site / "index.html").read_text("utf-8")
    assert "Problem sheet" not in (site / "search/search_index.json").read_text("utf-8")


def test_a_cold_build_gives_the_same_bytes(site, shared_notes):
    shared_notes.build("--no-cache", "--site-dir", str(site.with_name("cold")))
    assert len(pdfs(site)) == 4 and pdfs(site.with_name("cold")) == pdfs(site)


def test_only_the_pdfs_that_changed_are_made_again(notes, monkeypatch):
    made, submit = [], Pool.submit
    monkeypatch.setattr(Pool, "submit", lambda *task: made.append(task) or submit(*task))
    notes.configure("pdf: {paper: letter, exclude: [index.md]}")
    for name in ("index", "chapter-a", "chapter-b"):
        notes.write(f"docs/{name}.md", "# Title\n\nOld.")
    counts = []
    for edited in ("index", "index", "chapter-a"):
        notes.write(f"docs/{edited}.md", f"# Title\n\nEdit {len(made)}.")
        assert "Built" in notes.build().output
        counts.append(len(made))
    assert counts == [3, 3, 5]
    book = Printout(notes.root / "site/book.pdf")
    assert "Edit 3" in book.text and book.pages[0].get_size() == (612, 792)

    assert "Built" in notes.build("--no-pdf").output
    assert not pdfs(notes.root / "site") and ".pdf" not in notes.read("site/index.html")


def test_what_cannot_be_printed_is_named_at_its_line(notes):
    faults = {
        f"$${fraction(47)}$$": "too wide for the PDF",
        f"In a line, ${fraction(70)}$.": "too wide for the PDF",
        "| Widetable " + "| Incompressible " * 9 + "|\n" + "|-" * 10 + "|": "the table that begins",
        r"$$\begin{matrix}" + r"a \\ " * 60 + r"\end{matrix}$$": "too tall",
        '<iframe src="film.html"></iframe>': "the PDF can't show a <iframe> element",
        "![Remote](https://example.org/far.png)": "the PDF can't show the image",
        "![Broken](broken.png)": "the PDF can't show the image",
        "![](square.svg)": "this image has no alt text",
        r"$\phase{a}$": "the PDF can't show the enclosure",
        "Written 中.": "no font of the PDF has 中",
    }
    fits_when_shrunk = f"$${fraction(41)}$$"
    notes.write("docs/index.md", "\n\n".join(["# Title", fits_when_shrunk, *faults]))
    notes.write("docs/broken.png", "no picture")
    notes.write("docs/square.svg", SQUARE)
    notes.configure("strict: false")
    lenient = notes.build()
    assert lenient.exit_code == 0 and lenient.output.count("docs/index.md:") == len(faults)
    for source, message in faults.items():
        assert f"{notes.place('docs/index.md', source)} {message}" in lenient.output
    assert "Not printed" in Printout(notes.root / "site/book.pdf").text
    assert "too wide" in notes.build().output  # also when nothing changed

    notes.configure("strict: true")
    strict = notes.build()
    assert strict.exit_code == 1 and strict.output.count("docs/index.md:") == len(faults)


def test_a_step_that_is_too_wide_and_an_overfull_sheet_are_named(notes):
    notes.write(
        "course/a.py",
        f"""
        from lecturekit.authoring import *
        for n in range(12):
            derivation(f"d{{n}}", "Word " * 300, given="x > 0", steps=[step("x + x = 2x", "R.")])
        derivation("wide", "Wide", given="M > 0", sheet=False, steps=[
            step(r"M^{{47}} / 2 = {fraction(47)}", "R."),
        ])
        """,
    )
    names = [*(f"d{n}" for n in range(12)), "wide"]
    shown = "".join(f"{{{{ derivation {name} }}}}\n\n" for name in names)
    notes.write("docs/index.md", shown + "{{ formula-sheet }}")
    output = notes.build().output
    assert f"{notes.place('course/a.py', 'M^{47}')} too wide" in output
    assert f"{notes.place('docs/index.md', 'formula-sheet')} the formula sheet does not" in output
