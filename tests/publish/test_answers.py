"""Exercises that answer back, opened from a file as an offline reader would."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

COURSE = r"""
import math, sympy
from lecturekit.authoring import *

LAW = "a, b > 0\n" r"\lambda \sim \mathrm{Gam}(a, b)"
derivation("variance", "V", given=LAW, steps=[step(r"\operatorname{Var}[\lambda] = \frac{a}{b^2}")])
derivation("log-mean", "L", given=LAW, steps=[step(r"\mathbb{E}[\ln \lambda] = \psi(a) - \ln b")])
derivation("gain", "G", given=r"\mathbf{A} \in \mathbb{R}^{m \times n}", steps=[step(
    r"\mathbf{A}^\top (\mathbf{A} \mathbf{A}^\top + \mathbf{I})^{-1}"
    r" = (\mathbf{I} + \mathbf{A}^\top \mathbf{A})^{-1} \mathbf{A}^\top")])
derivation("law", "D", given="w, x > 0", steps=[
    step(r"w e^{-wx} = \mathrm{Gam}(x \mid 1, w)")])
derivation("root", "R", given="a, b, x > 0", steps=[
    step(r"\frac{a}{x} - b = 0", assume=True), step(r"x = \frac{a}{b}", solve="x")])
derivation("halves", "H", steps=[step(r"\Gamma(5/2) = \frac{3 \sqrt{\pi}}{4}")])
derivation("moment", "M", given="k > 0\n" + LAW, steps=[
    step(r"\mathbb{E}[(b \lambda)^k] = \frac{\Gamma(a + k)}{\Gamma(a)}")])
COLUMN, OUTER = r"\mathbf{u} \in \mathbb{R}^{n}", r"\mathbf{u} \mathbf{u}^\top"
STRETCH = r"1 + \mathbf{u}^\top \mathbf{u}"
derivation("stretch", "S", given=COLUMN, steps=[step(rf"\det(\mathbf{{I}} + {OUTER}) = {STRETCH}")])
derivation("update", "U", given=COLUMN, steps=[
    step(rf"(\mathbf{{I}} + {OUTER})^{{-1}} = \mathbf{{I}} - \frac{{{OUTER}}}{{{STRETCH}}}")])
value("third", sympy.Rational(1, 3))
value("rounded", math.gamma(1 / 3))
value("count", 1234)
value("tiny", math.exp(-60), digits=2)
value("nothing", 0)
value("pair", [1 / 3, 2])
value("table", [[1, 2], [3, 4]])
erratum("slip", "S", heading="H", kind="false-step", explanation="E", given="x > 0",
    printed="(x + 1)^2 = (x + 1)(x + 1) = x^2 + 1", corrected="(x + 1)^2 = x^2 + 2x + 1")
"""
GIVEN, SLIP = "<!-- given\nx > 0\n-->\n", "(x + 1)^2 = (x + 1)(x + 1) = x^2 + 1"
DISTANCE = r"""<!-- given
x, \mu_0 \in \mathbb{R}
\sigma > 0
z := \sqrt{(x - \mu_0)^2 / \sigma^2}
-->
{{ label distance "D" }}
$$ z = \frac{|x - \mu_0|}{\sigma} $$"""
SOLUTIONS = {
    **{name: f"{{{{ derivation {name} }}}}" for name in re.findall(r'derivation\("(.+?)"', COURSE)},
    **{n: f"{{{{ value {n} }}}}" for n in re.findall(r'value\("(.+?)"', COURSE)},
    "distance": DISTANCE,
}
CASES = [
    [part.strip() for part in line.split("|", 2)]
    for line in Path(__file__).with_name("typed_answers.txt").read_text("utf-8").splitlines()
    if line and not line.startswith("#")
]


def exercise(name, question="Find it.", answer="", solution=""):
    parts = [f'{{{{ exercise ask-{name} "T" }}}}', question]
    parts += ["{{ answer }}", answer] if answer else []
    return "\n\n".join([*parts, "{{ solution }}", solution, "{{ end }}", ""])


@pytest.fixture(scope="module")
def address(shared_notes):
    exercises = [exercise(n, "Find it.", f"{{{{ graded {n} }}}}", s) for n, s in SOLUTIONS.items()]
    exercises += [
        exercise("slip", "{{ wrong-step slip }}", "{{ wrong-step slip answer }}"),
        exercise("written", f"{GIVEN}<!-- wrong -->\n$${SLIP}$$", "The last."),
        exercise("withheld", "{{ wrong-step slip }}"),
    ]
    shared_notes.write("course/a.py", COURSE)
    shared_notes.write("docs/index.md", "\n".join(exercises))
    # From a file, Material's search needs its `offline` plugin.
    shared_notes.write("mkdocs.yml", shared_notes.read("mkdocs.yml").replace("  - search\n", ""))
    result = shared_notes.build()
    assert result.exit_code == 0, result.output
    return (shared_notes.root / "site").as_uri() + "/"


def test_equivalent_forms_are_right_near_misses_are_not_and_nonsense_is_not_wrong(visit, submit):
    page = visit("index.html")
    verdicts = [[name, submit(page, f"#ask-{name} form", text), text] for name, _, text in CASES]
    assert [got for got, case in zip(verdicts, CASES, strict=True) if got != case] == []


def test_an_answer_is_typeset_as_it_is_typed_and_graded_on_enter(visit):
    page = visit("index.html")
    box = page.locator("#ask-variance form")
    box.get_by_role("textbox").press_sequentially("a/b^2")
    expect(box.locator(".lk-answer__typeset annotation")).to_contain_text(r"\frac{a}{{b}^{2}}")
    expect(box.get_by_role("status")).to_be_empty()
    page.keyboard.press("Enter")
    expect(box.get_by_role("status")).to_have_text("Right.")
    page.keyboard.type("+c")
    expect(box.get_by_role("status")).to_be_empty()
    page.keyboard.press("Enter")
    expect(box.get_by_role("status")).to_contain_text("“c” means nothing here. Use a, b.")


@pytest.mark.parametrize("name", ["slip", "written"])
def test_picking_the_false_step_reveals_its_counterexample(visit, name):
    question = visit("index.html").locator(f"#ask-{name} .lk-wrong-step").first
    sound, false = question.locator(".lk-step").all()
    sound.locator(".lk-math").click()
    expect(sound.get_by_role("status")).to_have_text("Not this one.")
    false.get_by_role("button").press("Enter")
    expect(false.get_by_role("status")).to_contain_text("sign: 16; after it: 10")
    expect(question).to_contain_text("You have found every false step.")


def test_nothing_outside_its_fold_depends_on_an_answer(visit, shared_notes):
    assert visit("index.html").locator("#ask-withheld .lk-pick").count() == 0
    page = shared_notes.read("site/index.html")
    rest = re.sub(r"<details.*?</details>", "", page, flags=re.S)
    for trace in ("data-lk-key", '<form class="lk-answer', "data-lk-step", "lk-counterexample"):
        assert trace in page
        assert trace not in rest


@pytest.mark.parametrize(
    ("move", "display", "answer", "cause"),
    [
        ("", "2x = x + x", "{{ graded absent }}", "there is no derivation, value or label named"),
        ("", r"x = \int_0^x 1 \, dt", "{{ graded it }}", r"a student could not type \int"),
        ("<!-- skip unsure -->", "x = 2x", "{{ graded it }}", "is not confirmed (skipped)"),
        ("", "x + 1", "{{ graded it }}", "its last line has no equals sign"),
        ("", "2x = x + x", "{{ graded other }}", "neither the answer nor the solution shows it"),
        ("{{ graded it }}", "2x = x + x", "So.", "must stand in the answer of an exercise"),
    ],
)
def test_what_cannot_be_graded_is_reported_where_it_stands(notes, move, display, answer, cause):
    solution = f'{move}\n{{{{ label it "T" }}}}\n$${display}$$'
    before = '<!-- given\nx > 0\n-->\n{{ label other "T" }}\n$$x = x$$\n\n'
    notes.write("docs/index.md", before + exercise("it", answer=answer, solution=solution))
    result, place = notes.check(), notes.place("docs/index.md", "{{ graded")
    assert result.exit_code == 1
    assert [line for line in result.output.splitlines() if line.startswith(place) and cause in line]
