"""The book's explorers: their generated JavaScript against Python, and their use by a reader."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy import stats

from lecturekit.distributions import Continuous
from lecturekit.distributions.catalogue import CLASSES

SURVEY = (Path(__file__).parent / "explorer_survey.js").read_text(encoding="utf-8")
FIGURE = re.compile(r'<figure class="lk-figure lk-explorer".*?</figure>', re.DOTALL)
GAMMA, CONDITIONALS = "univariate/gamma/", "inference/conditionals/"
# Focuses a control and centres it, again and again until no earlier gesture still moves the page.
CENTRE = """async control => {
  control.focus();
  for (let still = 0; still < 8; ) {
    control.scrollIntoView({ block: "center", behavior: "instant" });
    const top = scrollY;
    await new Promise(requestAnimationFrame);
    still = scrollY === top ? still + 1 : 0;
  }
}"""
# The shapes into which the browser's flat lists are cut: the parameters, and then a point.
NUMBER, PAIR, TRIPLE, SQUARE = (), (2,), (3,), (2, 2)
SHAPES = {
    "Multinomial": ([NUMBER, TRIPLE], [TRIPLE]),
    "Dirichlet": ([TRIPLE], [TRIPLE]),
    "MultivariateGaussian": ([PAIR, SQUARE], [PAIR]),
    "Wishart": ([SQUARE, NUMBER], [SQUARE]),
    "NormalWishart": ([PAIR, NUMBER, SQUARE, NUMBER], [PAIR, SQUARE]),
    "MultivariateStudentT": ([PAIR, SQUARE, NUMBER], [PAIR]),
}


def cut(flat, shapes):
    flat = np.asarray(flat, dtype=float)
    parts = np.split(flat, np.cumsum([int(np.prod(s)) for s in shapes])[:-1], axis=-1)
    return [part.reshape(flat.shape[:-1] + s) for part, s in zip(parts, shapes, strict=True)]


def flattened(moment):
    return np.concatenate([np.ravel(m) for m in (moment if type(moment) is tuple else [moment])])


def twin(member):
    """The same member in Python, and the shapes of its point."""
    name, flat = member["name"], member["parameters"]
    parameters, point = SHAPES.get(name, ([NUMBER] * len(flat), [NUMBER]))
    return CLASSES[name](*cut(flat, parameters)), point


@pytest.fixture(scope="module")
def surveyed(book, browser, tmp_path_factory):
    """Every explorer of the book, on one page: the chapters around them are slow to lay out."""
    pages = (file.read_text(encoding="utf-8") for file in sorted(book.rglob("*.html")))
    figures = "".join(figure for html in pages for figure in FIGURE.findall(html))
    scripts = [(book / f"assets/lecturekit/{n}.js").as_uri() for n in ("page", "explorers")]
    file = tmp_path_factory.mktemp("explorers") / "all.html"
    tags = "".join(f'<script src="{script}"></script>' for script in scripts)
    file.write_text(f'<meta charset="utf-8"><body hidden>{figures}{tags}', encoding="utf-8")
    page = browser.new_page()
    page.goto(file.as_uri())
    found = list(map(json.loads, page.evaluate(SURVEY, [0, 0.2, 0.4, 0.6, 0.8, 1])))
    page.close()
    return found


def members(surveyed):
    for explorer in surveyed:
        for case in explorer["cases"]:
            for member in case["members"]:
                yield f"{explorer['id']} at {case['values']}", member


def test_every_family_has_an_explorer_as_do_conditioning_and_updating(surveyed):
    assert {member["name"] for _, member in members(surveyed) if member["role"] == "main"} == set(
        CLASSES
    )
    assert {"slice", "update"} <= {explorer["view"] for explorer in surveyed}


def test_every_setting_can_be_drawn(surveyed):
    assert [(e["id"], c["values"]) for e in surveyed for c in e["cases"] if not c["isDrawn"]] == []


def test_densities_moments_and_cdfs_agree_with_python_across_each_slider(surveyed):
    for where, member in members(surveyed):
        law, shapes = twin(member)
        log_density = law.logpdf if isinstance(law, Continuous) else law.logpmf
        points = cut(member["points"], shapes)
        agree = {"rtol": 1e-9, "atol": 1e-9, "err_msg": where}
        np.testing.assert_allclose(member["logs"], log_density(*points), **agree)
        np.testing.assert_allclose(member["mean"], flattened(law.mean()), **agree)
        # As on the card, there is no variance about an infinite mean. Python's is SciPy's inf.
        variance = np.where(np.isinf(member["mean"]), np.nan, flattened(law.var()))
        np.testing.assert_allclose(member["variance"], variance, **agree)
        if cdfs := member.get("cdfs"):
            wanted = law.cdf(points[0][: len(cdfs)])
            np.testing.assert_allclose(cdfs, wanted, rtol=0, atol=1e-5, err_msg=where)


def test_the_sliders_are_the_parameters_that_they_name(surveyed):
    def matrix(first, second, rho):
        return [first, *[rho * np.sqrt(first * second)] * 2, second]

    expected = {
        "Multinomial": lambda N, *weights: [N, *np.divide(weights, sum(weights))],
        "MultivariateGaussian": lambda *v: [*v[:2], *matrix(*v[2:])],
        "Wishart": lambda *v: [*matrix(*v[:3]), v[3]],
        "NormalWishart": lambda *v: [*v[:3], *matrix(*v[3:6]), v[6]],
        "MultivariateStudentT": lambda *v: [*v[:2], *matrix(*v[2:5]), v[5]],
    }
    for case in (case for explorer in surveyed for case in explorer["cases"]):
        if (main := case["members"][0])["role"] == "main":
            wanted = expected.get(main["name"], lambda *values: values)(*case["values"])
            np.testing.assert_allclose(main["parameters"], wanted)


def test_samples_are_like_those_that_python_draws(surveyed):
    """Along each entry, and along a mixture of them all, which shows how they vary together."""
    for explorer in surveyed:
        ours = np.array(explorer["draws"])
        drawn = twin(explorer["sampled"])[0].rvs(len(ours), random_state=0)
        parts = drawn if type(drawn) is tuple else [drawn]
        theirs = np.hstack([part.reshape(len(ours), -1) for part in parts])
        size = ours.shape[1]
        for weights in (*np.identity(size), np.arange(1, size + 1)):
            test = stats.ks_2samp(ours @ weights, theirs @ weights, method="asymp")
            assert test.pvalue > 1e-6, (explorer["id"], weights)


def facts(figure):
    return figure.locator(".lk-readout")


def test_a_reader_types_slides_samples_and_shares_by_keyboard(visit, address):
    page = visit(GAMMA)
    figure = page.locator("#gamma-explorer")
    shape = figure.get_by_role("textbox", name="shape")
    shape.fill("7.25")
    shape.press("Enter")
    expect(facts(figure)).to_contain_text("mean 3.63")
    figure.get_by_role("slider", name="rate").press("End")
    expect(figure.get_by_role("textbox", name="rate")).to_have_value("20")
    figure.get_by_role("button", name="Draw samples").press("Enter")
    figure.get_by_role("checkbox", name="Log scale").press("Space")
    expect(facts(figure)).to_contain_text("average of 250 samples")
    figure.get_by_role("link", name="Link to this view").press("Enter")

    restored = visit(page.url.removeprefix(address)).locator("#gamma-explorer")
    assert restored.locator(".lk-panels").inner_html() == figure.locator(".lk-panels").inner_html()
    expect(restored.get_by_role("textbox", name="shape")).to_have_value("7.25")
    restored.get_by_role("button", name="Reset").press("Enter")
    expect(facts(restored)).to_have_text("mean 1.5s.d. 0.866")


def test_a_bad_value_in_a_field_or_a_link_changes_nothing(visit):
    page = visit(f"{GAMMA}?gamma-explorer=a:-1,b:<b>,samples:1e9,seed,:")
    figure = page.locator("#gamma-explorer")
    shape = figure.get_by_role("textbox", name="shape")
    for typed in ("0", "three", "", "1e999"):
        shape.fill(typed)
        shape.press("Enter")
        expect(figure.locator(".lk-message")).to_have_text("For a, type a number from 0.2 to 50.")
        expect(facts(figure)).to_have_text("mean 1.5s.d. 0.866")


def test_the_slice_follows_a_drag_and_the_marginal_stays(visit):
    page = visit(CONDITIONALS)
    figure = page.locator("#conditional-explorer")
    joint = figure.locator(".lk-draggable")
    joint.hover()
    page.mouse.down()
    box = joint.bounding_box()
    page.mouse.move(box["x"] + 0.35 * box["width"], box["y"] + box["height"] / 2, steps=4)
    page.mouse.up()
    held = float(figure.get_by_role("textbox", name="observed").input_value())
    mean = re.search(r"conditional mean −([\d.]+)", facts(figure).text_content())
    assert -float(mean[1]) == pytest.approx(0.8 * held, abs=0.01)
    expect(facts(figure)).to_contain_text("marginal mean 0marginal s.d. 1")


def test_only_a_sideways_swipe_moves_a_control_and_all_else_scrolls_the_page(visit):
    page = visit(CONDITIONALS, width=375, has_touch=True, is_mobile=True)
    figure = page.locator("#conditional-explorer")
    touch = page.context.new_cdp_session(page)

    def swipe(x, y, right=0, up=20):
        for n, kind in enumerate(["touchStart", *["touchMove"] * 5]):
            points = [{"x": x + n * right, "y": y - n * up}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.wait_for_timeout(150)  # a finger that rests does not fling the page on
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def centre(control):
        control.evaluate(CENTRE)
        return control.bounding_box()

    def wheel(x, y):
        page.mouse.move(x, y)
        page.mouse.wheel(0, 100)

    slider = figure.get_by_role("slider").first
    box = centre(slider)
    swipe(box["x"] + 30, box["y"] + box["height"] / 2, right=-8, up=0)
    expect(figure.get_by_role("textbox", name="observed")).to_have_value("-3")

    before = facts(figure).text_content()
    for selector in ("[type=range]", "[type=text]", ".lk-draggable"):
        for gesture in (swipe, wheel):
            box, top = centre(figure.locator(selector).first), page.evaluate("scrollY")
            gesture(box["x"] + 0.2 * box["width"], box["y"] + box["height"] / 2)
            page.wait_for_function(f"scrollY > {top} + 30")
            assert facts(figure).text_content() == before, (selector, gesture)
            expect(slider).to_have_value("0")


def test_a_still_figure_stands_in_without_scripts_and_in_print(visit):
    printed = visit(GAMMA)
    expect(printed.locator("#gamma-explorer > svg")).to_be_hidden()
    printed.emulate_media(media="print")
    for page in (printed, visit(GAMMA, java_script_enabled=False)):
        figure = page.locator("#gamma-explorer")
        expect(figure.get_by_role("img", name="rises from zero")).to_contain_text("a = 3")
        expect(figure.get_by_role("slider")).to_have_count(0)


def test_each_arrow_of_the_map_leads_to_a_derivation(visit, book, address):
    page = visit("beyond/map/")
    assert page.locator(".lk-map svg a:not(.lk-arrow)").count() == len(CLASSES)
    targets = page.locator(".lk-arrow").evaluate_all(
        "arrows => arrows.map(arrow => new URL(arrow.href.baseVal, location).href)"
    )
    assert len(targets) >= len(CLASSES) - 1
    for target in targets:
        path, _, name = target.removeprefix(address).partition("#")
        assert f'id="{name}-step-1"' in (book / path / "index.html").read_text(encoding="utf-8")
    page.get_by_role("link", name="Gamma to Inverse gamma").press("Enter")
    expect(page.locator("#inverse-gamma-from-gamma")).to_be_in_viewport()
