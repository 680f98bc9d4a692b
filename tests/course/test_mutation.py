"""A seeded sample of scripts/mutate.py, and tests of the mutator and the oracle that it trusts."""

import ast
from dataclasses import replace
from pathlib import Path

import pytest
from mutation import campaign, summary
from mutation.oracle.opinion import opinion_of
from mutation.reader import read
from mutation.slips import KINDS, slips_of
from mutation.statements import Statement

SAMPLE = 96
GAMMA = ("a, b > 0", r"\lambda \sim \mathrm{Gam}(a, b)")
MATRICES = (r"\mathbf{A} \in \mathbb{R}^{n \times n}", r"\mathbf{S} \in \mathbb{S}_{++}^{n}")
WISHART = (*MATRICES, r"\nu > n - 1", r"\mathbf{X} \sim \mathcal{W}(\mathbf{S}, \nu)")
SHARES = (
    r"\boldsymbol{\alpha} \in \mathbb{R}_{>0}^K",
    r"\boldsymbol{\mu} \sim \mathrm{Dir}(\boldsymbol{\alpha})",
)
NOISY = (r"x \sim \mathcal{N}(0, 1)", "v > 0", r"y \mid x \sim \mathcal{N}(x, v)")


def statement(given, left, right, **moves) -> Statement:
    return Statement(left, right, (("given", tuple(given)),), **moves)


@pytest.fixture(scope="module")
def trials(examination):
    claims = campaign.confirmed_claims(examination.report.findings)
    mutants, unread = campaign.every_mutant(claims)
    assert len(unread) <= 0.02 * len(claims), unread
    sample = campaign.choose(mutants, SAMPLE, seed=0)
    return [campaign.try_mutant(mutant, number % 4 == 0) for number, mutant in enumerate(sample)]


def test_no_false_slip_is_accepted(trials):
    assert [summary.described(trial) for trial in trials if trial.is_fault] == []


def test_slips_of_every_kind_are_refuted(trials):
    assert {trial.mutant.kind for trial in trials if trial.outcome == "refuted"} == set(KINDS)
    # Three standard errors below the target, for a sample of this size.
    assert summary.refuted_share(trials) >= 0.88, summary.table(trials)


def test_the_oracle_finds_refuted_slips_false(trials):
    asked = [trial for trial in trials if trial.outcome == "refuted" and trial.opinion]
    assert sum(trial.opinion.holds is False for trial in asked) >= 0.8 * len(asked) > 0


def test_a_checker_that_accepts_everything_is_found_out(trials, examination, monkeypatch):
    proof = next(f.judgement for f in examination.report.findings if f.judgement.verdict.confirms)
    monkeypatch.setattr(campaign, "judge", lambda *_: proof)
    false = next(t.mutant for t in trials if t.opinion and t.opinion.holds is False)
    beyond_the_oracle = replace(false, claim=replace(false.claim, right=r"\zeta(3)"))
    assert campaign.try_mutant(false).is_fault
    assert campaign.try_mutant(beyond_the_oracle).is_fault


@pytest.mark.parametrize(
    ("given", "left", "true", "false"),
    [
        (GAMMA, r"\operatorname{Var}[\lambda]", "a/b^2", "a/b"),
        (GAMMA, r"\int_0^\infty t^{a-1} e^{-t} dt", r"\Gamma(a)", r"\Gamma(a) + 0.001"),
        (GAMMA, r"\int_0^\infty \frac{1}{1+t} dt", r"\infty", "1"),
        (GAMMA, r"\sum_{k=0}^\infty \frac{a^k}{k!}", "e^a", "e^a - 1"),
        (GAMMA, r"\frac{d}{da} \ln a \, e^{-200}", r"e^{-200}/a", r"2 e^{-200}/a"),
        ([r"x \in \mathbb{R}"], r"\sqrt{x^2}", "|x|", "x"),
        (["0 \\le x < 1"], r"\mathrm{Bern}(0 \mid x)", "1 - x", "x"),
        (
            MATRICES,
            r"(\mathbf{A} \mathbf{S})^\top",
            r"\mathbf{S} \mathbf{A}^\top",
            r"\mathbf{A}^\top \mathbf{S}",
        ),
        (WISHART, r"\mathbb{E}[\mathbf{X}]", r"\nu \mathbf{S}", r"\nu \mathbf{S}^{-1}"),
        (SHARES, r"\mathbb{E}[\mu_1] \sum_{k=1}^K \alpha_k", r"\alpha_1", r"\alpha_2"),
        (NOISY, r"\mathbb{E}[x \mid y]", "y/(1+v)", "-y/(1+v)"),
    ],
)
def test_the_oracle_tells_true_from_false(given, left, true, false):
    assert opinion_of(statement(given, left, true)).holds is True
    assert opinion_of(statement(given, left, false)).holds is False


def test_the_oracle_minds_what_a_constant_is_constant_in():
    def holds(varying):
        return opinion_of(statement(GAMMA, "a b", "a", is_proportion=True, varying=varying)).holds

    assert (holds("a"), holds("b")) == (True, False)


def test_the_mutator_declines_only_what_the_declarations_make_no_slip():
    slips = slips_of(statement((*MATRICES, *GAMMA), r"a b \mathbf{A} \mathbf{S}", "0"))
    of_arrays = {slip.left for slip, kind in slips.items() if kind in ("transpose", "order")}
    assert of_arrays == {r"a b \mathbf{A}^\top \mathbf{S}", r"a b \mathbf{S} \mathbf{A}"}


def test_every_slip_is_well_formed(trials):
    for trial in trials:
        for side in (trial.mutant.claim.left, trial.mutant.claim.right):
            assert read(side, frozenset("pPBC")).end


def test_the_mutator_and_the_oracle_import_nothing_from_lecturekit():
    for file in Path(campaign.__file__).parent.rglob("*.py"):
        imports = [
            ast.unparse(node)
            for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
            if isinstance(node, ast.Import | ast.ImportFrom)
        ]
        if file.stem not in ("campaign", "summary"):
            assert not [line for line in imports if "lecturekit" in line or "campaign" in line]
