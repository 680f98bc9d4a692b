from fractions import Fraction

import numpy as np
import pytest
import sympy
from scipy import stats

from lecturekit.authoring import (
    arrow,
    derivation,
    erratum,
    family_map,
    figure,
    fit,
    mean,
    slider,
    step,
)
from lecturekit.authoring.values import as_latex


def chain(*lines, given=""):
    return derivation("name", "Title", given=given, steps=[step(line) for line in lines])


@pytest.mark.parametrize(
    ("lines", "ends"),
    [
        (["a = b", "= c = d"], ("a", "d")),
        (["a = b", "c = d", "= e"], ("c", "e")),
        ([r"a \le b", "= c"], None),
        ([r"a \propto b"], None),
        (["a = b", "+ c = d"], None),
    ],
)
def test_a_result_spans_equalities_only(lines, ends):
    assert chain(*lines).ends == ends


def test_a_result_is_evaluated_as_printed_and_within_its_conditions():
    result = chain(r"m = \frac{\lambda}{\nu - 2}", given="\\nu > 2\n\\lambda > 0")
    assert result.at(lam=3, nu=4) == 1.5
    with pytest.raises(ValueError, match=r"checked only for 2 < \\nu"):
        result.at(lam=3, nu=1)
    with pytest.raises(ValueError, match=r"give a value for \\nu"):
        result.at(lam=3)


def test_a_result_may_be_a_vector():
    given = "\\mathbf{A} \\in \\mathbb{R}^{m \\times n}\n\\boldsymbol{\\mu} \\in \\mathbb{R}^{n}"
    result = chain(r"\mathbf{y} = \mathbf{A} \boldsymbol{\mu}", given=given)
    assert result.at(A=[[1, 2, 0], [0, 1, 1]], mu=[1, 1, 3]).tolist() == [3, 4]


def test_sympy_steps_are_printed_and_a_derivation_displays_itself():
    x = sympy.Symbol("x")
    shown = chain(sympy.Eq(x * (x + 1), x**2 + x), x**2 + x, given="x > 0")._repr_markdown_()
    assert "Given $x > 0$." in shown
    assert "$$= x^{2} + x$$" in shown


def test_misuse_names_the_argument():
    with pytest.raises(TypeError, match="'substitue' is not a move"):
        step("a = b", substitue="z = -t")
    with pytest.raises(ValueError, match="alt may not be empty"):
        figure("name", alt=" ", caption="Caption")
    with pytest.raises(ValueError, match="needs both printed and corrected"):
        erratum("name", "T", heading="H", kind="false-step", explanation="E", printed="a = b")


def test_no_line_is_dropped_in_silence():
    with pytest.raises(ValueError, match="steps of name must be a list"):
        derivation("name", "T", steps=(step(line) for line in ["a = b"]))
    with pytest.raises(ValueError, match="must be one line, not 2"):
        erratum("name", "T", heading="H", kind="gap", explanation="E", printed=["a = b", "= c"])


def test_misuse_names_the_value():
    with pytest.raises(ValueError, match=r"must be a step\(\.\.\.\), not 'a = b'"):
        derivation("name", "T", steps=["a = b"])
    with pytest.raises(TypeError, match=r"keys of skip .* not \['2'\]"):
        step("a = b = c", skip={"2": "unsure"})
    with pytest.raises(ValueError, match=r"^b must be a finite number.* not 'four'"):
        chain("2b = b + b", given="b > 0").at(b="four")
    with pytest.raises(ValueError, match="not 0 to 1 with start=2"):
        slider("a", "shape", 0, 1, start=2)
    places = {"Beta": ("B", 0, 0), "Gamma": ("G", 0, 0)}
    arrows = [arrow("Beta", "Gamma", "to", "E", see="name")]
    with pytest.raises(ValueError, match="Beta and Gamma have the same column and row"):
        family_map("name", alt="A", caption="C", places=places, arrows=arrows)


@pytest.mark.parametrize(
    ("quantity", "digits", "latex"),
    [
        (np.float64(0.123456), None, "0.1235"),
        (Fraction(1, 3), None, r"\frac{1}{3}"),
        (sympy.pi, 3, "3.14"),
        (123456.7, 3, r"123\,000"),
        (np.array([1, 2]), None, r"\begin{pmatrix} 1 \\ 2 \end{pmatrix}"),
    ],
)
def test_values_are_printed(quantity, digits, latex):
    assert as_latex(quantity, digits) == latex


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_a_mean_tells_a_right_entry_from_one_that_is_slightly_off(rng):
    draws = rng.normal([1, 2], 1, size=(100_000, 2))
    assert [each.agrees for each in mean("m", draws, exact=[1, 2.04])] == [True, False]


def test_a_mean_refuses_what_its_standard_error_cannot_vouch_for(rng):
    with pytest.raises(ValueError, match="too skewed"):
        mean("m", rng.standard_cauchy(100_000) ** 2, exact=1)
    with pytest.raises(ValueError, match="10000 draws or more"):
        mean("m", rng.normal(size=100), exact=0)
    with pytest.raises(ValueError, match="does not exist"):
        mean("m", rng.normal(size=10_000), exact=np.inf)


@pytest.mark.parametrize(
    ("right", "wrong"), [(stats.cauchy(), stats.t(1.3)), (stats.poisson(2), stats.poisson(2.1))]
)
def test_a_fit_takes_heavy_tails_and_counts(rng, right, wrong):
    draws = right.rvs(200_000, random_state=rng)
    assert [fit("f", draws, cdf=law.cdf)[0].agrees for law in (right, wrong)] == [True, False]
