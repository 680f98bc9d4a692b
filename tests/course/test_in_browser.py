"""The book as a reader meets it."""

import pytest
from playwright.sync_api import expect

CHAPTER = "univariate/gamma/"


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


def test_search_finds_a_chapter(visit):
    page = visit("")
    page.get_by_role("textbox", name="Search").press_sequentially("ion channel stages", delay=30)
    expect(page.locator(f".md-search-result a[href*='{CHAPTER}']").first).to_be_visible(
        timeout=30_000
    )
