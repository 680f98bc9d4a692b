"""The book as a reader meets it."""

import re

import pytest
from playwright.sync_api import expect

CHAPTER = "univariate/gamma/"
RESULT = ".md-search-result__item"
FOUND = """items => items.map(item =>
  [...item.querySelectorAll("a")].map(link => link.pathname.replace("/site/", "") + link.hash))"""
USE_LAMBDA = {"notation/", "multivariate/wishart/", "inference/conditionals/"}
WATCH_CONTROLS = """() => {
  const controls = document.querySelectorAll("article :is(a, button, input, summary, [tabindex])");
  window.unreached = new Set([...controls].filter(control => control.checkVisibility()));
  addEventListener("focusin", ({ target }) => unreached.delete(target));
  return unreached.size;
}"""


@pytest.mark.parametrize(("width", "is_underneath"), [(375, True), (1280, False)])
def test_reasons_stand_beside_their_steps_or_underneath_on_a_phone(visit, width, is_underneath):
    step = visit(CHAPTER, width).locator("#gamma-mean-step-3")
    formula, reason = (step.locator(part).bounding_box() for part in (".lk-math", ".lk-reason"))
    assert (reason["y"] >= formula["y"] + formula["height"] - 1) == is_underneath


def test_a_mark_opens_its_evidence_by_keyboard(visit):
    page = visit(CHAPTER)
    step = page.locator("#gamma-mean-step-5")
    expect(step.locator(".lk-evidence")).to_be_hidden()
    step.get_by_role("button", name="Proved").press("Enter")
    expect(step.locator(".lk-evidence")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(step.locator(".lk-evidence")).to_be_hidden()


def test_a_derivation_is_revealed_a_step_at_a_time(visit):
    derivation = visit("back/revision/").locator("#gamma-mean")
    for button, shown in (("Next step", 1), ("Next step", 2), ("All steps", 5), ("Start again", 0)):
        derivation.get_by_role("button", name=button).click()
        expect(derivation.locator(".lk-step:visible")).to_have_count(shown)


def test_without_scripts_every_step_shows(visit):
    page = visit("back/revision/", java_script_enabled=False)
    assert page.locator("#gamma-mean .lk-step:visible").count() == 5


def test_a_figure_is_drawn_in_the_ink_of_each_theme(visit):
    inks = set()
    for scheme in ("light", "dark"):
        figure = visit(CHAPTER, color_scheme=scheme).locator("#gamma-shapes")
        axis = figure.locator("path[style*='stroke: currentColor']").last
        ink = axis.evaluate("path => getComputedStyle(path).stroke")
        assert ink == figure.evaluate("figure => getComputedStyle(figure).color")
        inks.add(ink)
    assert len(inks) == 2


def test_search_finds_symbols_their_names_and_the_right_section_first(visit):
    page = visit("")
    field, results = page.get_by_role("textbox", name="Search"), page.locator(RESULT)

    def search(query):
        """For each of the first pages found, its path and then those of its sections."""
        field.fill("")
        field.press("End")  # Material searches when a key goes up
        expect(results).to_have_count(0)
        field.fill(query)
        field.press("End")
        expect(results.first).to_be_visible(timeout=60_000)
        assert not re.search(r"\\[a-z]|\$", " ".join(results.locator("h1, h2").all_inner_texts()))
        return results.evaluate_all(FOUND)

    for query in ("Λ", "Lambda"):
        assert {found[0] for found in search(query)[:8]} >= USE_LAMBDA, query
    assert "inference/conditionals/" in [found[0] for found in search("precision")[:5]]
    assert search("Schur complement")[0][1] == "tools/matrices/#the-schur-complement"
    assert search("inverse gamma variance")[0][1].endswith("/#inverse-gamma-variance")
    assert search("ion channel stages")[0][0] == CHAPTER


def test_tab_reaches_every_control_of_a_chapter(visit):
    page = visit(CHAPTER, 375)
    count = page.evaluate(WATCH_CONTROLS)
    page.locator("h1").click()
    for _ in range(count + 20):
        page.keyboard.press("Tab")
    assert count > 50
    assert page.evaluate("[...unreached].map(control => control.outerHTML)") == []


def test_a_swipe_that_starts_on_a_slider_scrolls_the_page(visit):
    page = visit(CHAPTER, 375, has_touch=True, is_mobile=True)
    slider = page.get_by_role("slider").first
    slider.evaluate("slider => slider.scrollIntoView({block: 'center'})")
    box, before, value = slider.bounding_box(), page.evaluate("scrollY"), slider.input_value()
    x, y = box["x"] + 0.8 * box["width"], box["y"] + box["height"] / 2
    touch = page.context.new_cdp_session(page)
    for kind, rise in [("touchStart", 0), *(("touchMove", 20 * n) for n in range(1, 9))]:
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - rise}]}
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("before => scrollY > before + 50", arg=before)
    assert slider.input_value() == value
