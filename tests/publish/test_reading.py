"""Previews of references and the copying of LaTeX, opened from a file."""

import pytest
from playwright.sync_api import expect

COURSE = r"""
from lecturekit.authoring import *

derivation("square", "The square", given="x > 0", steps=[
    step("(x + 1)^2 = (x + 1)(x + 1)"), step(r"= x^2 + 2 \int_0^x dt + 1"),
])
"""
CHAPTER = r"""
# Squares

{{ derivation square }}

<!-- given
y > 0
-->
{{ label double "Doubling" }}
$$ y + y = 2y $$

$$ (a - b)(c - d)(a - c)(b - d)(a - d) + (a + b)(c + d)(a + c)(b + d)(a + d) $$

Half of $\frac{y}{3}$ is less.
"""
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


@pytest.fixture(scope="module")
def address(shared_notes):
    shared_notes.write("course/a.py", COURSE)
    shared_notes.write("docs/chapter.md", CHAPTER)
    shared_notes.write("docs/index.md", "# Home\n\nSee {{ ref square }} and {{ ref double }}.")
    settings = shared_notes.read("mkdocs.yml").replace("  - search\n", "")
    shared_notes.write("mkdocs.yml", f"{settings}use_directory_urls: false\n")
    result = shared_notes.build()
    assert result.exit_code == 0, result.output
    return (shared_notes.root / "site").as_uri() + "/"


def test_a_result_on_another_page_is_previewed_on_hover_and_on_focus(visit):
    page = visit("index.html")
    preview = page.get_by_role("tooltip")
    page.get_by_role("link", name="The square").hover()
    for part in ("Derivation 1.1", "(x+1)2", "x^2 + 2", "x > 0", "Squares"):
        expect(preview).to_contain_text(part)
    page.mouse.move(0, 700)
    expect(preview).to_be_hidden()
    page.get_by_role("link", name="Doubling").focus()
    expect(preview).to_contain_text("2y")
    page.keyboard.press("Escape")
    expect(preview).to_be_hidden()
    page.keyboard.press("Enter")
    page.wait_for_url("**/chapter.html#double")


def test_a_first_tap_previews_and_a_second_follows(visit):
    page = visit("index.html", 375, has_touch=True)
    link = page.get_by_role("link", name="Doubling")
    link.tap()
    expect(page.get_by_role("tooltip")).to_be_in_viewport(ratio=1)
    assert page.url.endswith("index.html")
    link.tap()
    page.wait_for_url("**/chapter.html#double")


def test_a_display_is_copied_as_it_was_written(visit):
    page = visit("chapter.html", **CLIPBOARD)
    page.locator("#square").get_by_role("button", name="LaTeX").press("Enter")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == [
        r"\begin{aligned}",
        r"(x + 1)^2 &= (x + 1)(x + 1) \\",
        r"&= x^2 + 2 \int_0^x dt + 1",
        r"\end{aligned}",
    ]


def test_a_selection_is_copied_with_its_formulas_in_latex(visit):
    page = visit("chapter.html", **CLIPBOARD)
    page.get_by_text("Half of").select_text()
    page.keyboard.press("ControlOrMeta+c")
    assert page.evaluate("navigator.clipboard.readText()") == r"Half of $\frac{y}{3}$ is less."


def test_on_a_phone_a_long_line_wraps_at_its_own_sum_and_not_within_a_bracket(visit):
    line = visit("chapter.html", 375).locator(".lk-math .katex-html").last
    pieces = line.locator("> *").all()
    assert [piece.text_content().count("(") for piece in pieces] == [5, 5]
    assert pieces[1].bounding_box()["y"] > pieces[0].bounding_box()["y"]
