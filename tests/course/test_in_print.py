"""The book's PDFs, held against the book's pages."""

import re
import unicodedata
from collections import Counter

import pytest
from printouts import MM, Printout
from selectolax.lexbor import LexborHTMLParser

from lecturekit.publish.mathml import plain_text


@pytest.fixture(scope="module")
def pdf(book) -> Printout:
    return Printout(book / "book.pdf")


@pytest.fixture(scope="module")
def pages(book) -> dict[str, LexborHTMLParser]:
    """What a reader of each page can see or unfold, but for the evidence behind the marks."""
    pages = {}
    for file in sorted(book.rglob("index.html")):
        if (name := file.parent.relative_to(book).as_posix()).startswith("manual"):
            continue
        html = file.read_text(encoding="utf-8")
        pages[name] = LexborHTMLParser(html[html.index("<article") : html.rindex("</article>")])
        for node in reversed(pages[name].css(".lk-screen-only, .lk-evidence, .katex-html")):
            node.decompose()
    return pages


def every(pages, selector: str) -> list:
    found = [node for page in pages.values() for node in page.css(selector)]
    assert found, selector
    return found


def squeezed(text: str) -> str:
    return "".join(text.split())


def symbols(text: str) -> Counter:
    """Letters, digits and signs, whatever their alphabet or size."""
    plain = unicodedata.normalize("NFKC", text.replace("⊤", "T"))
    return Counter(c for c in plain if (c.isalnum() and c not in "ˉˆˇ") or c in "+−=<>≤≥∫∑∏!")


def test_every_formula_is_printed(pages, pdf):
    shown = [squeezed(plain_text(n.html.replace("&nbsp;", " "))) for n in every(pages, "math")]
    printed = squeezed("".join(formula.alt for formula in pdf.of_kind("Formula")))
    assert [formula for formula in set(shown) if formula not in printed] == []
    assert not Counter("".join(shown)) - Counter(printed), "a formula that recurs is left out once"


def test_every_formula_is_drawn_with_the_symbols_of_its_alt_text(pdf):
    formulas = pdf.of_kind("Formula")
    assert len(formulas) > 1000
    assert [f for f in formulas if symbols(f.ink) != symbols(f.alt.replace(" choose ", ""))] == []


def test_every_figure_is_printed_with_its_alt_text(pages, pdf):
    pictures = every(pages, "figure svg[aria-label], img")
    shown = {n.attributes.get("alt") or n.attributes["aria-label"] for n in pictures}
    assert shown <= {figure.alt for figure in pdf.of_kind("Figure")}


def test_the_numbers_are_the_sites(pages, pdf):
    labels = Counter(squeezed(node.text()) for node in every(pages, ".lk-label, .lk-number"))
    text = squeezed(pdf.text)
    assert [label for label, count in labels.items() if text.count(label) < count] == []


def test_every_exercise_and_its_solution_link_to_each_other(pages, pdf, book):
    problems = Printout(book / "problems.pdf")
    for label in every(pages, ".lk-exercise > .lk-head > .lk-label"):
        heading = rf"{re.escape(label.text())} (?:(?!Exercise \d).)*?(Solution|Question) on page"
        places = {m[1]: n for n, text in enumerate(pdf.texts) for m in re.finditer(heading, text)}
        assert places.keys() == {"Solution", "Question"}, label.text()
        assert places["Question"] in pdf.linked_pages(places["Solution"]), label.text()
        assert places["Solution"] in pdf.linked_pages(places["Question"]), label.text()
        assert f"{label.text()} " in problems.text
    assert not re.search(r"\b(Hint|Answer|Solution)\b", problems.text)


def test_there_is_no_raw_tex_and_nothing_of_the_manual(pages, pdf):
    """A lab's code may show TeX on purpose."""
    raw = re.compile(r"\\[a-zA-Z]{2}|\$|[_^]\{|\{\{|Notprinted")
    code = squeezed(" ".join(node.text() for node in every(pages, "pre, :not(pre) > code")))
    assert not Counter(raw.findall(squeezed(pdf.text))) - Counter(raw.findall(code))
    assert "Commands and settings" not in pdf.bookmarks()


def test_nothing_is_outside_the_margins(pdf):
    assert len(pdf.pages) > 100
    assert pdf.pages_inked_beyond() == []


def test_the_formula_sheet_has_every_formula_on_two_pages(pages, book):
    sheet = Printout(book / "formula-sheet.pdf")
    assert len(sheet.pages) == 2
    assert sheet.pages_inked_beyond(281 * MM, 6 * MM) == []
    printed = squeezed("".join(formula.alt for formula in sheet.of_kind("Formula")))
    for node in every(pages, ".lk-sheet math"):
        assert squeezed(plain_text(node.html.replace("&nbsp;", " "))) in printed
