"""A judgement depends on its claim alone, and the engines load only when one is needed."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from flint import arb, ctx
from pages import CASES, judgement, read_cases

from lecturekit.checker import judge
from lecturekit.checker.exact import ratio
from lecturekit.checker.numeric import oscillation
from lecturekit.checker.numeric.outcomes import Run
from lecturekit.distributions.catalogue import CATALOGUE
from lecturekit.notation.chains import find_links

SOURCE = str(Path(ratio.__file__).parents[3])
JUDGE_ALL = """
import pickle, sys
from lecturekit.checker import judge
from lecturekit.distributions.catalogue import CATALOGUE
claims = pickle.load(sys.stdin.buffer)
pickle.dump({claim: judge(claim, CATALOGUE) for claim in claims}, sys.stdout.buffer)
"""


def in_a_fresh_process(program, data=b"", seed="0"):
    env = {"PYTHONHASHSEED": seed, "PYTHONPATH": SOURCE}
    return subprocess.check_output([sys.executable, "-c", program], input=data, env=env)


@pytest.fixture(scope="module")
def claims():
    """A link from every other case."""
    cases = [case for path in sorted(CASES.glob("*.txt")) for case in read_cases(path)]
    return [find_links(case.passage()[0], CATALOGUE)[0][0].claim for case in cases[::2]]


def test_neither_order_nor_hash_seed_changes_a_judgement(claims):
    forward, backward = (
        pickle.loads(in_a_fresh_process(JUDGE_ALL, pickle.dumps(claims[::step]), seed))
        for step, seed in ((1, "1"), (-1, "2"))
    )
    assert forward == backward
    assert {"proved", "refuted"} <= {found.verdict for found in forward.values()}


def test_forgetting_every_ratio_changes_no_judgement(claims, monkeypatch):
    remembered = [judge(claim, CATALOGUE) for claim in claims]
    monkeypatch.setattr(ratio, "_MOST_REMEMBERED", 0)
    assert [judge(claim, CATALOGUE) for claim in claims] == remembered


def test_the_nodes_of_a_rule_are_as_precise_as_the_run_that_asks():
    def tail(bits):
        nodes = []

        def wave(x):
            nodes.append(x)
            return x.sin() / x

        with ctx.workprec(bits):
            oscillation.wavy_tail(wave, arb(20), arb.pi().mid(), Run(10**6))
        return nodes[-1]

    assert tail(64).rad() > arb(2) ** -200
    assert tail(512).rad() < arb(2) ** -400


@pytest.mark.parametrize(("links", "verdict"), [(240, "proved"), (260, "undecided")])
@pytest.mark.parametrize("frames", [0, 600])
def test_the_depth_of_the_caller_changes_no_verdict(links, verdict, frames):
    given = ["u_{0} > 0", *(f"u_{{{i + 1}}} := u_{{{i}}} + 1" for i in range(links))]

    def below(count):
        if count:
            return below(count - 1)
        return judgement(f"u_{{{links}}} - u_{{0}} = {links}", "\n".join(given))

    limit = sys.getrecursionlimit()
    assert below(frames).verdict == verdict
    assert sys.getrecursionlimit() == limit


def test_verdicts_and_rules_load_without_the_engines():
    program = (
        "import sys, lecturekit.checker.rules, lecturekit.checker.verdicts\n"
        "print('flint' in sys.modules)\n"
        "from lecturekit.checker import *\n"
        "print('flint' in sys.modules, judge.__name__)"
    )
    assert in_a_fresh_process(program).split() == [b"False", b"True", b"judge"]
