"""Every case in cases/*.txt gets the verdict written beside it."""

import json

import pytest
from pages import CASES, judged, judgement, read_cases

# Pairs of a false equation and its true twin. Those with a source restate a slip that a reader
# reported in a published text; the others are model-written. All are model-labelled.
PAIRS = json.loads((CASES / "pairs.json").read_text(encoding="utf-8"))
WRITTEN = [case for path in sorted(CASES.glob("*.txt")) for case in read_cases(path)]


@pytest.mark.parametrize("case", WRITTEN, ids=lambda case: case.title)
def test_verdicts(case):
    blocks, expected = case.passage()
    found = [(claim.left, claim.right, str(each.verdict)) for claim, each in judged(blocks)]
    assert found == [(*link[:2], verdict) for link, verdict in zip(found, expected, strict=True)]


@pytest.mark.parametrize("pair", PAIRS, ids=lambda pair: pair["id"])
def test_a_false_equation_is_refuted_and_its_twin_confirmed(pair):
    assert judgement(pair["right"], "\n".join(pair["given"])).verdict.confirms
    wrong = judgement(pair["wrong"], "\n".join(pair.get("given_wrong", pair["given"])))
    assert wrong.verdict == "refuted"
    assert wrong.counterexample.left != wrong.counterexample.right
