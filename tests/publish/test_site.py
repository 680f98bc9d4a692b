"""What a built site holds."""

import json
import re
from html import unescape

import pytest

COURSE = r"""
import sympy
from lecturekit.authoring import *

x = sympy.Symbol("x")
derivation("square", "The square <script>", given="x > 0", steps=[
    step("(x + 1)^2 = (x + 1)(x + 1)", "Write <b>it</b> out."),
    step(sympy.expand((x + 1) ** 2), "Multiply."),
])
derivation("waived", "Waived", given="x > 0", steps=[
    step("x = 2x", skip="left to the reader", uses="square"),
])
erratum("slip", "A slip", heading="H", kind="notation", explanation="E", printed="x = x + 1")
erratum("blunder", "A blunder", heading="H", kind="wrong-result", explanation="E", given="x > 0",
    printed=r"x + \dots + x = x", restated="x + x = x", corrected="x + x = 2x")
value("half", sympy.Rational(1, 2))
"""
CHAPTER = r"""
# The $\lambda^2$ chapter

{{ derivation square }}

{{ derivation waived }}

<!-- given
y, z > 0
-->
- In a list, $y/2 = {{ value half }} y$:

    $$
    \begin{aligned}
    (y + 1) y &= y y + y && \text{Distribute.} \\
    &= y^2 + y
    \end{aligned}
    $$

<!-- assume -->
$$y = 2z$$

{{ exercise doubling "Doubling" }}
Do *this*.
{{ solution }}
{{ result square }}
{{ end }}
"""


@pytest.fixture(scope="module")
def site(shared_notes):
    shared_notes.write("course/a.py", COURSE)
    shared_notes.write("docs/chapter.md", CHAPTER)
    shared_notes.write("docs/index.md", "{{ derivation square reveal }}\n\nSee {{ ref doubling }}.")
    for name in ("errata", "formula-sheet", "verification"):
        shared_notes.write(f"docs/{name}.md", f"# Back\n\n{{{{ {name} }}}}")
    result = shared_notes.build()
    assert result.exit_code == 0, result.output
    return shared_notes


def article(site, page):
    return re.search(r"<article.*</article>", site.read(f"site/{page}/index.html"), re.S)[0]


def words(site, page):
    """The text of a page, with each formula as its LaTeX, amid its glyphs."""
    return " ".join(unescape(re.sub(r"<[^>]+>", "", article(site, page))).split())


def test_steps_have_anchors_reasons_marks_and_links(site):
    chapter = article(site, "chapter")
    for expected in ('id="square-step-2"', "lk-mark--proved", "Distribute.", 'href="#square"'):
        assert expected in chapter
    assert re.findall(r'class="lk-number"[^>]*>(.*?)<', chapter)[3:] == ["(1.1)", "(1.2)", "(1.3)"]


def test_readers_see_conditions_assumptions_and_waivers(site):
    text = words(site, "chapter")
    for expected in ("x > 0", "y, z > 0", "Assumed.", "Not checked: left to the reader"):
        assert expected in text


def test_an_authors_text_stays_text(site):
    assert "The square <script>" in words(site, "chapter")
    assert not re.search("<script>|<b>it", article(site, "chapter"))


def test_an_exercise_keeps_its_markdown_and_folds_its_solution(site):
    pattern = r"<p>Do <em>this</em>.</p>\s*<details[^>]*><summary>Solution.*</details>\s*</div>"
    assert re.search(pattern, article(site, "chapter"), re.S)
    assert '<a class="lk-ref" href="chapter/#doubling">Exercise 1.1</a>' in article(site, ".")


def test_a_derivation_shown_twice_has_one_number_and_is_reported_once(site):
    assert "Derivation 1.1" in words(site, ".")
    links = site.verification()["links"]
    assert [link["file"] for link in links if link["left"] == "(x + 1)^2"] == ["course/a.py"]


def test_a_value_in_a_formula_is_checked_with_it(site):
    (link,) = (link for link in site.verification()["links"] if link["left"] == "y/2")
    assert (link["right"].split(), link["verdict"]) == ([r"\frac{1}{2}", "y"], "proved")


def test_errata_come_serious_first_with_their_numbers(site):
    text = words(site, "errata")
    order = ["A blunder", "quoted, not checked", "Restated", "False. At", "Corrected", "A slip"]
    assert re.search(".*".join(order), text)
    assert [link["left"] for link in site.verification()["errata"]] == ["x + x"]


def test_the_formula_sheet_keeps_conditions_and_waivers(site):
    assert re.search("The square.*x > 0.*Waived.*left to the reader", words(site, "formula-sheet"))


def test_the_account_agrees_with_the_report(site):
    text = words(site, "verification")
    proved = sum(link["verdict"] == "proved" for link in site.verification()["links"])
    assert f"conditions allow. {proved} " in text
    assert re.search("Waivers.*left to the reader.*Assumptions.*y = 2z", text)


def test_search_and_titles_hold_text_and_no_tex(site):
    entries = json.loads(site.read("site/search/search_index.json"))["docs"]
    assert "The λ² chapter" in [entry["title"] for entry in entries]
    assert not any(re.search(r"\\|\$|katex", e["title"] + e["text"]) for e in entries)
    assert "data-lk-late" not in site.read("site/chapter/index.html")
