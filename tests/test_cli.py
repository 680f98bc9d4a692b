"""`lecturekit check` on pages that belong to no project."""

import json
import subprocess
import sys

import pytest

from lecturekit import checker
from lecturekit.checker.verdicts import CheckerBugError

GIVEN = "# Notes\n<!-- given\na, b > 0\n-->\n"
FALSE = "$$(a + b)^2 = a^2 + b^2$$\n"
TRUE = "$$(a + b)^2 = a^2 + 2ab + b^2$$\n"


def test_a_true_page_passes(notes):
    notes.write("page.md", GIVEN + TRUE)
    result = notes.run("check", "page.md", "--strict")
    assert (result.exit_code, result.output) == (0, "1 link: 1 proved.\n")


def test_every_finding_is_reported_with_numbers_that_can_be_verified(notes):
    notes.write("page.md", GIVEN + FALSE + "So $a + a = 3a$.\n\n$$ a\n")
    result = notes.run("check", "page.md")
    assert result.exit_code == 1
    for expected in (
        "page.md:5: refuted",
        "page.md:6: refuted",
        "page.md:8: this $$",
        "at     a = ",
    ):
        assert expected in result.output


def test_json_has_the_sides_verbatim_and_the_line_of_the_equals_sign(notes):
    notes.write("page.md", GIVEN + "$$\n(a+b)^2\n  = a^2  +  b^2\n$$")
    report = json.loads(notes.run("check", ".", "--format", "json").stdout)
    (link,) = report.pop("links")
    assert report == {"errata": [], "problems": []}
    assert set(link.pop("counterexample")["values"]) == {"a", "b"}
    assert link.pop("reason")
    sides = {"left": "(a+b)^2", "right": "a^2  +  b^2"}
    assert link == {"file": "page.md", "line": 7, **sides, "verdict": "refuted"}


def test_a_github_annotation_is_one_line(notes):
    notes.write("a, b.md", GIVEN + FALSE)
    annotation, _ = notes.run("check", ".", "--format", "github").output.splitlines()
    assert annotation.startswith("::error file=a%2C b.md,line=5::refuted")


@pytest.mark.parametrize("text", [r"$$a \bowtie b = a$$", "{{ derivation elsewhere }}"])
def test_what_was_not_checked_is_said_and_fails_only_strict(notes, text):
    notes.write("page.md", GIVEN + text)
    lenient = notes.run("check", "page.md")
    assert (lenient.exit_code, notes.run("check", "page.md", "--strict").exit_code) == (0, 1)
    assert lenient.output.startswith("page.md:5:")


def test_a_page_with_no_equations_says_so(notes):
    notes.write("page.md", "Only prose.")
    assert notes.run("check", "page.md").output == "Found no equations.\n"


def test_wrong_on_purpose_must_be_refuted(notes):
    notes.write("page.md", GIVEN + "<!-- wrong -->\n" + FALSE)
    result = notes.run("check", "page.md", "--format", "json")
    report = json.loads(result.stdout)
    assert (result.exit_code, len(report["errata"]), report["links"]) == (0, 1, [])
    notes.write("page.md", GIVEN + "<!-- wrong -->\n" + TRUE)
    result = notes.run("check", "page.md")
    assert (result.exit_code, "page.md:6: this is marked wrong" in result.output) == (1, True)


def test_an_equation_in_a_reason_is_checked(notes):
    notes.write(
        "page.md", GIVEN + r"\begin{align} a + a &= 2a && \text{as $b + b = b$} \end{align}"
    )
    assert "page.md:5: refuted" in notes.run("check", "page.md").output


def test_an_exercise_ends_its_own_declarations_and_no_others(notes):
    exercise = '{{{{ exercise {} "T" }}}}\n{}\n{{{{ end }}}}\n'.format
    root = "$$\\sqrt{x^2} = x$$\n"
    notes.write(
        "page.md",
        "<!-- given x \\in \\mathbb{R} -->\n"
        + exercise("one", "<!-- given x > 0 -->" + root)
        + root
        + "<!-- given x > 0 -->\n"
        + exercise("two", root),
    )
    links = json.loads(notes.run("check", "page.md", "--format", "json").stdout)["links"]
    assert [link["verdict"] == "refuted" for link in links] == [False, True, False]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{{ derivaton a }}", "did you mean derivation?"),
        ("{{ exercise a }}", '{{ exercise NAME "TITLE" }}'),
        ("See {{ figure a }}.", "a line of its own"),
        ('{{ exercise a "T" }}', "has no {{ end }}"),
        ("{{ hint }}", "outside any exercise"),
        ('{{ label a "T" }}', "just before a display"),
    ],
)
def test_a_bad_directive_is_located(notes, text, message):
    notes.write("page.md", f"# T\n{text}")
    result = notes.run("check", "page.md")
    assert result.exit_code == 1
    assert any(
        line.startswith("page.md:2:") and message in line for line in result.output.split("\n")
    )


def test_explain(notes):
    notes.write("page.md", GIVEN + FALSE)
    result = notes.run("check", "--explain", "page.md:5")
    assert result.exit_code == 1
    assert "refuted" in result.output and "a, b > 0" in result.output
    assert "the nearest is on line 5" in notes.run("check", "--explain", "page.md:3").output


@pytest.mark.parametrize(
    "arguments",
    [["check"], ["check", "missing.md"], ["check", "course/a.py"], ["build", "-f", "course/a.py"]],
)
def test_a_command_that_cannot_run_exits_2(notes, arguments):
    notes.write("course/a.py", "raise SystemExit(0)")
    assert notes.run(*arguments).exit_code == 2


def test_a_bug_in_the_checker_fails_at_the_link_and_is_not_kept(notes, monkeypatch):
    def disagree(*_):
        raise CheckerBugError("the proof and the numbers disagree")

    notes.write("page.md", GIVEN + TRUE)
    with monkeypatch.context() as patch:
        patch.setattr(checker, "judge", disagree)
        result = notes.run("check", "page.md")
    assert (result.exit_code, result.output.startswith("page.md:5: a bug")) == (1, True)
    assert notes.run("check", "page.md").exit_code == 0


def test_a_verdict_is_kept_only_for_its_declarations_and_survives_a_damaged_cache(notes):
    root = "$$\\sqrt{x^2} = x$$"
    notes.write("page.md", "<!-- given x > 0 -->" + root)
    assert notes.run("check", "page.md").exit_code == 0
    (entry,) = notes.root.glob(".cache/lecturekit/verdicts/*")
    entry.write_bytes(entry.read_bytes()[:20])
    assert notes.run("check", "page.md").exit_code == 0
    notes.write("page.md", "<!-- given x < 0 -->" + root)
    assert notes.run("check", "page.md").exit_code == 1


def test_many_claims_keep_their_own_verdicts_in_a_pool(notes):
    notes.write("page.md", GIVEN + "".join(f"$$a + {n}a = {n + n % 2}a$$\n" for n in range(210)))
    links = json.loads(notes.run("check", "page.md", "--format", "json", "--no-cache").stdout)[
        "links"
    ]
    assert [link["verdict"] for link in links] == ["refuted", "proved"] * 105
    assert not (notes.root / ".cache").exists()


def test_checking_a_page_loads_no_heavy_library(notes):
    notes.write("page.md", GIVEN + TRUE)
    program = "import sys, atexit; atexit.register(lambda: print(*sys.modules))\n"
    program += "from lecturekit.cli import main; main(['check', 'page.md'])"
    run = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert not {"sympy", "scipy", "matplotlib", "mkdocs"} & set(run.stdout.split())
