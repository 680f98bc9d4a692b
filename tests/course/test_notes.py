"""The book, held against a table of the notes' tasks, identities and errata."""

import re
import tomllib
from pathlib import Path

import pytest

from lecturekit.authoring.errata import KINDS

NOTES = tomllib.loads(Path(__file__).with_name("notes.toml").read_text(encoding="utf-8"))
PLAINER = [
    (r"\\(?:mathbf|boldsymbol)\{([^}]*)\}", r"\1"),
    (r"\\begin\{[bp]matrix\}", "["),
    (r"\\end\{[bp]matrix\}", "]"),
    (r"\\(?:begin|end)\{vmatrix\}", "|"),
    (r"\\left|\\right|\\,|\s", ""),
]


def plain(latex: str) -> str:
    for pattern, replacement in PLAINER:
        latex = re.sub(pattern, replacement, latex)
    return latex


def findings_of(examination, name):
    if name in examination.passages:
        return [f for group in examination.passages[name].findings.values() for f in group]
    # A label names the next display of its page.
    passage, label = next(
        (passage, call)
        for passage in examination.passages.values()
        for call in passage.calls
        if (call.word, call.name) == ("label", name)
    )
    return next(g for g in passage.findings.values() if g[0].link.line > label.title.line)


def chains_of(examination, name) -> list[set[str]]:
    """The sides of each chain, and of each equation among the declarations."""
    chains, declared = [], []
    for finding in findings_of(examination, name):
        claim, verdict = finding.link.claim, finding.judgement.verdict
        assert verdict.confirms or verdict == "definition", finding.equation
        if claim.inline:  # in a reason
            continue
        if claim.opens_chain:
            chains.append(set())
        chains[-1] |= {plain(claim.left), plain(claim.right)}
        declared += [line for block in claim.given for line in block.lines]
    return chains + [set(map(plain, re.split(" :?= ", line))) for line in declared]


def page(book, path) -> str:
    return (book / path / "index.html").read_text(encoding="utf-8")


def test_the_table_is_complete():
    assert list(NOTES["tasks"]) == [str(n + 1) for n in range(20)]
    assert list(NOTES["identities"]) == [str(n + 1) for n in range(38)]
    assert len(NOTES["errata"]) == 59


@pytest.fixture(scope="module")
def chapters(book) -> str:
    parts = ("tools", "univariate", "multivariate", "inference")
    return "".join(page(book, path) for part in parts for path in (book / part).glob("*/"))


@pytest.mark.parametrize("part", ["tasks", "identities"])
def test_a_chapter_states_each_result_of_the_notes(examination, chapters, part):
    missing = []
    for number, places in NOTES[part].items():
        for name, formulas in places.items():
            chains = chains_of(examination, name)
            for formula in [formulas] if isinstance(formulas, str) else formulas:
                left, right = map(plain, formula.split(" = "))
                if not any({left, right} <= c for c in chains) or f'id="{name}"' not in chapters:
                    missing.append((number, name, formula))
    assert missing == []


def test_each_task_is_revised_a_step_at_a_time(book):
    _, *sections = re.split(r'<h2 id="task-\d+"', page(book, "back/revision"))
    for section, answers in zip(sections, NOTES["tasks"].values(), strict=True):
        assert set(answers) <= set(re.findall(r'lk-reveal" id="([^"]+)"', section))


def test_the_errata_page_has_every_erratum_with_the_serious_first(book, examination):
    listed = re.findall(r'class="lk-erratum [^"]*" id="([^"]+)"', page(book, "back/errata"))
    kinds = {name: examination.course.declarations[name].kind for name in listed}
    assert NOTES["errata"].items() <= kinds.items()
    assert list(kinds.values()) == sorted(kinds.values(), key=list(KINDS).index)


def test_the_errata_page_gives_its_credit_and_its_caveats(book):
    for words in ("Ademoglu", "model-labelled", "transcription"):
        assert words in page(book, "back/errata")


def test_all_but_the_slips_of_notation_are_in_their_chapters(chapters):
    serious = [name for name, kind in NOTES["errata"].items() if kind != "notation"]
    assert [name for name in serious if f'id="{name}"' not in chapters] == []


def test_each_false_line_is_refuted_and_its_correction_confirmed(examination):
    false = [n for n, kind in NOTES["errata"].items() if kind in ("wrong-result", "false-step")]
    for name in [*false, "marginal-covariance-blocks-swapped"]:
        findings = findings_of(examination, name)
        assert any(f.is_erratum and f.judgement.counterexample for f in findings), name
        assert findings[-1].judgement.verdict.confirms, name
