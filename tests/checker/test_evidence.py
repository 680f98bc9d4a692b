"""What a verdict says for itself."""

import subprocess
import sys
from fractions import Fraction

import pytest
from pages import judgement

from lecturekit import checker
from lecturekit.checker import settling
from lecturekit.checker.exact.proofs import Attempt
from lecturekit.checker.rules import RULES
from lecturekit.checker.verdicts import CheckerBugError
from lecturekit.distributions.catalogue import CATALOGUE
from lecturekit.notation.claims import Claim, Declarations
from lecturekit.notation.densities import Density
from lecturekit.notation.passage import Move, MoveKind
from lecturekit.notation.printer import latex


def test_a_counterexample_can_be_redone_by_hand():
    found = judgement(r"\frac{a(a+1)}{b^2} = \frac{a^2}{b^2}", "a, b > 0").counterexample
    a, b = (Fraction(found.values[name]) for name in "ab")
    assert Fraction(found.left) == a * (a + 1) / b**2
    assert Fraction(found.right) == a**2 / b**2


def test_a_counterexample_has_the_smallest_arrays_that_show_it():
    given = r"A \in \mathbb{R}^{m \times n}" + "\n" + r"x \in \mathbb{R}^n"
    values = judgement("A x = -A x", given).counterexample.values
    assert (values["m"], values["n"]) == ("1", "1")


def test_a_counterexample_shows_enough_digits_to_differ():
    found = judgement(r"\sum_{k=0}^{25} \frac{1}{k!} = e").counterexample
    assert found.left != found.right
    assert found.left[:25] == found.right[:25]


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        (r"\int_1^\infty \frac{dx}{x} = 1", "diverges to +∞"),
        (r"\log(-2) = 1", "logarithm of a negative number"),
    ],
)
def test_a_side_without_a_value_says_why(formula, said):
    assert said in judgement(formula).counterexample.left


def test_a_proof_names_its_rules():
    found = judgement(r"\int_0^\infty x^a e^{-x} dx = a \Gamma(a)", "a > 0")
    assert found.rules == ("gamma-integral", "gamma-recurrence")
    assert all(RULES[rule].title in found.reason for rule in found.rules)


def test_a_refuted_condition_suggests_the_mark():
    assert "assume" in judgement("a + b = 1", "a, b > 0").reason


def test_an_unread_link_points_at_its_token():
    assert r"at “\oint” (character 5)" in judgement(r"1 = 2 + \oint x").reason


def test_a_guess_is_named_and_fails_only_when_strict():
    found = judgement("(x + 1)^2 = x^2 + 2x + 1")
    assert r"x \in (0, \infty)" in found.reason
    assert (found.fails(strict=False), found.fails(strict=True)) == (False, True)


def test_an_earlier_statement_is_taken_as_a_hint():
    claim = Claim(r"\mathbb{E}[X]", "a/b", hints=(r"X \sim \mathrm{Gam}(a, b)",))
    found = checker.judge(claim, CATALOGUE)
    assert (found.verdict, found.guessed) == ("checked", True)
    assert checker.judge(Claim(claim.left, "a/b"), CATALOGUE).verdict == "undecided"


@pytest.mark.parametrize(("right", "needless"), [("2", True), ("3", False)])
def test_a_waiver_that_is_not_needed_is_reported(right, needless):
    found = checker.judge(Claim("1 + 1", right, moves=(Move(MoveKind.SKIP, "too hard"),)))
    assert (found.verdict, found.reason, found.needless_waiver) == ("skipped", "too hard", needless)


def test_a_wrong_proof_fails_loudly(monkeypatch):
    monkeypatch.setattr(settling, "prove", lambda *_: Attempt(("algebra",)))
    with pytest.raises(CheckerBugError, match="the sides are"):
        judgement("(a + 1)^2 = a^2 + 1", "a > 0")


def test_a_density_need_not_hold_its_variable():
    flat = Density(r"\mathrm{Unif}(x \mid b)", "1/b", "b > 0", "0 < x < b")
    given = (Declarations("given", ("c > 0", r"y \sim \mathrm{Unif}(c)")),)
    verdicts = [
        checker.judge(Claim(r"\operatorname{Var}[y]", right, given=given), (flat,)).verdict
        for right in ("c^2/12", "0")
    ]
    assert verdicts == ["proved", "refuted"]


def test_a_derived_moment_comes_with_its_condition():
    found = checker.derive(r"\operatorname{Var}[x]", r"x \sim \mathrm{IGam}(a, b)", CATALOGUE)
    assert [latex(condition) for condition in found.conditions] == ["2 < a"]
    stated = f"{latex(found.value)} = b^2 / ((a-1)^2 (a-2))"
    assert judgement(stated, "a > 2\nb > 0").verdict == "proved"


@pytest.mark.parametrize(
    ("lines", "is_impossible"),
    [
        (("a > 2", "a < 1"), True),
        ((r"n \in \mathbb{N}", "0 < n < 1"), True),
        (("b < 0", r"x \sim \mathrm{Gam}(1, b)"), True),
        (("0 < a < b", "b < 1"), False),
    ],
)
def test_contradictions(lines, is_impossible):
    found = checker.contradiction((Declarations("given", lines),), CATALOGUE)
    assert (found is not None) == is_impossible


def test_the_evidence_is_the_same_in_every_process():
    program = (
        "from lecturekit.checker import explain\n"
        "from lecturekit.notation.claims import Claim, Declarations\n"
        "given = (Declarations('given', (r'A, B \\in \\mathbb{S}_{++}^n', 'a, b > 0')),)\n"
        "for right in ('a + b', '|A| |B| (a + b)'):\n"
        "    print(explain(Claim('(a + b) |A B|', right, given=given)))"
    )
    runs = [
        subprocess.check_output([sys.executable, "-c", program], env={"PYTHONHASHSEED": seed})
        for seed in "12"
    ]
    assert runs[0] == runs[1]
    assert b"refuted" in runs[0]
    assert b"proved" in runs[0]
