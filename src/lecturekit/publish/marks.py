"""What the mark beside a step says."""

from collections.abc import Sequence

from lecturekit.checker.verdicts import Judgement, Verdict
from lecturekit.pipeline.report import Finding

# From the strongest to the weakest. A line of several links wears the weakest of their marks.
MEANINGS = {
    "definition": "Claims nothing: it gives a name to something, or a value to a symbol.",
    "proved": "An exact argument holds for all the values and sizes that the conditions allow.",
    "checked": "The two sides agree at generic points. That is strong evidence, but no proof.",
    "simulated": "An expectation agrees with a seeded simulation.",
    "assumed": "Taken as given. The steps that follow are judged where it holds.",
    "skipped": "Not checked. The author waived it, for the reason shown.",
    "unsettled": "The checker could not read or settle it, or had to guess at its symbols.",
    "refuted": "False, as the numbers beside it show.",
}


def mark_of(judgement: Judgement) -> str:
    if judgement.verdict in (Verdict.REFUTED, Verdict.SKIPPED):
        return judgement.verdict.value
    if judgement.fails(strict=True):
        return "unsettled"
    return "assumed" if judgement.assumed else judgement.verdict.value


def weakest(findings: Sequence[Finding]) -> str:
    """The mark of a line. It is empty where there is no link, or one is unsettled."""
    marks = (mark_of(finding.judgement) for finding in findings)
    mark = max(marks, key=list(MEANINGS).index, default="")
    return "" if mark == "unsettled" else mark
