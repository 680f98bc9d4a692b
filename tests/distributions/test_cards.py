"""What a card prints is what the checker confirms and what the libraries do."""

import dataclasses
import json

import numpy as np
import pytest
import scipy
from members import EVERY, as_tuple, assert_mean_is, each, log_density, make
from numpy.testing import assert_allclose

from lecturekit import checker
from lecturekit.checker.verdicts import Verdict
from lecturekit.distributions import Continuous, Discrete, Family, card
from lecturekit.distributions.catalogue import CATALOGUE, CLASSES, FAMILIES
from lecturekit.notation.claims import Claim, Declarations


def judged(fact, spoil="{}"):
    left, right = fact.claim.rsplit(" = ", 1)
    claim = Claim(left, spoil.replace("{}", right), given=(Declarations("given", fact.given),))
    return checker.judge(claim, CATALOGUE)


def shown(name, kind):
    facts = (fact for fact in card(name).facts if fact.name == kind)
    return {fact.where: fact.latex.split("]", 1)[1].lstrip(" =") for fact in facts}


@pytest.mark.parametrize("name", FAMILIES)
def test_the_checker_confirms_every_claim(name):
    facts = card(name).facts
    assert {"Normalisation", "Mean"} <= {fact.name for fact in facts if fact.claim}
    judgements = {fact.claim: judged(fact) for fact in facts if fact.claim}
    assert {
        c: j for c, j in judgements.items() if j.fails(strict=True) or not j.verdict.confirms
    } == {}


@pytest.mark.parametrize("name", FAMILIES)
def test_the_checker_would_notice_a_wrong_mean(name):
    mean = next(fact for fact in card(name).facts if fact.name == "Mean")
    assert judged(mean, spoil=r"2 \left({}\right)").verdict is Verdict.REFUTED


def test_a_card_gives_the_ranges_where_a_moment_fails():
    variances = shown("StudentT", "Variance")
    assert list(variances) == [r"\nu > 2", r"1 < \nu \le 2", r"\nu \le 1"]
    assert list(variances.values())[1:] == [r"\infty", r"\ \text{does not exist}"]


@each(EVERY, 1)
def test_the_printed_calls_run_and_match_the_density(name, values):
    printed, distribution = card(name), make(name, values)
    rng = np.random.default_rng(0)
    names = {"scipy": scipy, "rng": rng, **CLASSES, **distribution.parameters}
    point = as_tuple(eval(printed.python, names).rvs(random_state=rng))
    if name == "NormalWishart":
        theirs = np.log(eval(printed.scipy, names | {"mu": point[0], "Lambda": point[1]}))
    else:
        theirs = log_density(eval(printed.scipy, names), *point)
    assert theirs == pytest.approx(log_density(distribution, *point))
    if printed.numpy:
        draws = np.array(eval(f"[{printed.numpy} for _ in range(4000)]", names))
        assert_mean_is(draws, distribution.mean())
        assert_mean_is((draws - distribution.mean()) ** 2, distribution.var())


def test_a_card_is_json():
    data = json.loads(json.dumps(dataclasses.asdict(card("Gamma"))))
    assert data["scipy"] == "scipy.stats.gamma(a, scale=1 / b)"


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match=r"'Gama'.*Gamma"):
        card("Gama")


class Rayleigh(Continuous):
    family = Family(
        title="Rayleigh",
        call=r"\mathrm{Ray}(r \mid \sigma)",
        formula=r"\frac{r}{\sigma^2} e^{-r^2 / (2 \sigma^2)}",
        conditions=r"\sigma > 0",
        support="r > 0",
        scipy=lambda scipy, sigma: scipy.stats.rayleigh(scale=sigma),
    )


class Geometric(Discrete):
    family = Family(
        title="Geometric",
        call=r"\mathrm{Geo}(k \mid p)",
        formula="(1 - p)^{k - 1} p",
        conditions="0 < p < 1",
        support=(r"k \in \mathbb{N}", r"k \ge 1"),
        scipy=lambda scipy, p: scipy.stats.geom(p),
    )


class Uniform(Continuous):
    family = Family(
        title="Uniform",
        call=r"\mathrm{Unif}(x \mid b)",
        formula=r"\frac{1}{b}",
        conditions="b > 0",
        support=r"0 \le x \le b",
        scipy=lambda scipy, b: scipy.stats.uniform(scale=b),
    )


@pytest.mark.parametrize("kind", [Rayleigh, Geometric, Uniform])
def test_a_family_of_ones_own_gets_its_density_moments_and_card(kind):
    ours, theirs = kind(0.3), kind.family.scipy(scipy, 0.3)
    assert_allclose(log_density(ours, [-1, 0, 1, 2]), log_density(theirs, [-1, 0, 1, 2]))
    assert_allclose([ours.mean(), ours.var()], theirs.stats())
    assert [fact.name for fact in card(kind).facts] == ["Normalisation", "Mean", "Variance"]


def test_a_density_that_does_not_add_up_to_one_has_no_moments():
    class Slipped(Continuous):
        family = dataclasses.replace(Rayleigh.family, formula=f"2 {Rayleigh.family.formula}")

    with pytest.raises(ValueError, match="is 2, not 1"):
        Slipped(1).mean()


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ({"scipy": lambda scipy, a, b: None}, r"scipy lambda must take .* and \(a, b\)"),
        ({"call": r"\mathrm{Unif}(x \mid 2)"}, "must be one symbol, not 2"),
        ({"formula": r"\frac{1}{c}"}, "^c is neither a variable nor a parameter"),
    ],
)
def test_a_slip_in_the_definition_of_a_family_is_named(slip, message):
    class Slipped(Continuous):
        family = dataclasses.replace(Uniform.family, **slip)

    with pytest.raises(ValueError, match=message):
        Slipped(*[1] * len(Slipped.family.parameters)).pdf(0.5)


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda: card(Uniform(1)), r"class of a family, not Uniform\(b=1.0\)"),
        (lambda: card(Continuous), "class of a family, not .*Continuous"),
        (Continuous, "Continuous sets no family"),
        (lambda: Uniform(width=1), r"^Uniform\(b\): "),
    ],
)
def test_a_class_that_is_misused_is_named(misuse, message):
    with pytest.raises(TypeError, match=message):
        misuse()
