"""Explorers and maps in anybody's course."""

import json

import numpy as np
from py_mini_racer import MiniRacer
from scipy import special, stats

from lecturekit.authoring.explorer_models import family_model
from lecturekit.distributions import Continuous, Family
from lecturekit.distributions.catalogue import CLASSES
from lecturekit.publish.bundling import bundle


class Laplace(Continuous):
    family = Family(
        title="Laplace",
        call=r"\mathrm{Lap}(x \mid \mu, b)",
        formula=r"\frac{1}{2b} e^{-|x - \mu| / b}",
        conditions=(r"\mu \in \mathbb{R}", "b > 0"),
        support=r"x \in \mathbb{R}",
        scipy=lambda scipy, mu, b: scipy.stats.laplace(mu, b),
    )


def test_a_new_family_gets_sliders_a_density_and_a_cdf_from_its_definition():
    model = family_model(Laplace)
    assert [(c.key, c.slider.low, c.slider.high) for c in model.controls] == [
        ("mu", -5, 5),
        ("b", 0.2, 20),
    ]
    points = [-30, -1, 1, 1.5, 8]
    script = f"""
        const modules = {bundle()}
        const {{ weightedLog, gammaFunction, erf }} = modules.special.SPECIAL;
        const member = ({model.curves[0].script}).family([1, 2]);
        const {{ cdf }} = modules.cumulative.cumulative(member);
        JSON.stringify([
          {points}.map(x => member.logDensity([x])), {points}.map(cdf), member.variance,
          [-2, 0.1, 5].map(erf), [-1.5, -0.5, 0.01, 7].map(gammaFunction),
        ])"""
    with MiniRacer() as engine:
        logs, cdfs, variance, erfs, gammas = json.loads(engine.eval(script))
    np.testing.assert_allclose(logs, stats.laplace(1, 2).logpdf(points))
    np.testing.assert_allclose(cdfs, stats.laplace(1, 2).cdf(points), atol=1e-6)
    assert variance == [8]
    np.testing.assert_allclose(erfs, special.erf([-2, 0.1, 5]), rtol=1e-12)
    np.testing.assert_allclose(gammas, special.gamma([-1.5, -0.5, 0.01, 7]), rtol=1e-12)


def test_every_family_has_an_explorer_without_a_declaration_and_words_stay_text(notes, browser):
    hostile = "</script><img src=x onerror=alert(1)>"
    notes.write(
        "course/pictures.py",
        f"""
        from lecturekit.authoring import explorer, slider
        from lecturekit.distributions import Poisson

        explorer("counts", Poisson, alt="{hostile}", caption="{hostile}",
                 sliders=[slider(r"\\lambda", "{hostile}", 1, 9, start=4)])
        """,
    )
    notes.write(
        "docs/index.md", "\n\n".join(f"{{{{ explorer {n} }}}}" for n in [*CLASSES, "counts"])
    )
    result = notes.build()
    assert result.exit_code == 0, result.output
    page = browser.new_page()
    page.goto((notes.root / "site/index.html").as_uri())
    assert page.locator(".lk-explorer--live .lk-panels svg").count() == 2 * (len(CLASSES) + 1)
    assert page.locator(".lk-explorer img").count() == 0
    assert page.locator(".lk-message:not(:empty)").count() == 0
    page.locator("#Gamma-explorer").get_by_role("slider").first.press("End")
    assert page.locator("#Gamma-explorer .lk-readout b").first.text_content() == "6.67"
    page.close()


def test_faults_in_explorers_and_maps_fail_the_build_at_their_lines(notes):
    notes.write(
        "course/pictures.py",
        r"""
        from lecturekit.authoring import arrow, explorer, family_map, slider, updating
        from lecturekit.distributions import Gamma

        WORDS = {"alt": "A curve.", "caption": "A curve."}
        explorer("stray", Gamma, sliders=[slider("c", "", 1, 2, start=1)], **WORDS)
        updating("slip", given="a, b, t > 0\nk \\in \\mathbb{N}",
                 prior=r"\mathrm{Gam}(t \mid a, b)",
                 likelihood=r"\mathrm{Poisson}(k \mid t)",
                 posterior=r"\mathrm{Gam}(t \mid a + k, b)",
                 sliders=[slider(symbol, "", 1, 9, start=2) for symbol in "abk"], **WORDS)
        family_map("chart", places={"Gamma": ("Gamma", 0, 0), "Beta": ("Beta", 1, 0)}, arrows=[
            arrow("Gamma", "Beta", "share", "A share.", see="nowhere"),
        ], **WORDS)
        """,
    )
    notes.write("docs/index.md", "{{ card Gamma }}\n\n{{ card Beta }}\n\n{{ explorer Gama }}\n")
    result = notes.build()
    assert result.exit_code == 1
    for file, fragment, message in [
        ("course/pictures.py", '"stray"', "there is no slider for c; there are a, b"),
        ("course/pictures.py", '"slip"', "refuted"),
        ("course/pictures.py", '"nowhere"', "named nowhere"),
        ("docs/index.md", "Gama", "did you mean Gamma-explorer?"),
    ]:
        place = notes.place(file, fragment)
        assert any(place in n and message in n for n in result.output.splitlines()), result.output


def test_a_start_outside_the_conditions_or_an_arrow_to_no_derivation_fails(notes):
    notes.write(
        "course/pictures.py",
        """
        from lecturekit.authoring import arrow, explorer, family_map, slider
        from lecturekit.distributions import Poisson

        WORDS = {"alt": "A curve.", "caption": "A curve."}
        explorer("counts", Poisson, sliders=[slider("lam", "", -1, 2, start=-1)], **WORDS)
        family_map("chart", places={"Poisson": ("One", 0, 0), "counts": ("Two", 1, 0)}, arrows=[
            arrow("Poisson", "counts", "to", "A step.", see="Poisson"),
        ], **WORDS)
        """,
    )
    notes.write("docs/index.md", "{{ card Poisson }}\n\n{{ explorer counts }}\n\n{{ map chart }}\n")
    output = notes.build().output
    assert f"{notes.place('course/pictures.py', 'explorer(')} the sliders start at" in output
    assert f"{notes.place('course/pictures.py', 'arrow(')} an arrow must lead to a" in output
