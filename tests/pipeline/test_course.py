"""A course's jobs, as `lecturekit check -f` runs them."""

import json

import pytest
from edits import rewrite_unnoticeably

FAULTY = r'''
import os
import time
from lecturekit.authoring import *

GIVEN = """
a > 0
b > > 0
"""
derivation("slip", "T", given="a > 0", steps=[
    step(
        r"(a + 1)^2"
        r" = a^2 + 2a + 1"
        r" = a^2 + 3a",
        "Since $a + a = 5a$.",
        uses="nowhere",
    ),
])
derivation("misdeclared", "T", given=GIVEN, steps=[step("a = a")])
derivation("hen", "T", steps=[step("1 = 1", uses="egg")])
derivation("egg", "T", steps=[step("1 = 1", uses="hen")])
derivation("hen", "Again", steps=[step("2 = 2")])
erratum("not-wrong", "T", heading="H", kind="false-step", explanation="E", given="a > 0",
    printed="2a = a + a",
    corrected="2a = 2a")
erratum("not-mended", "T", heading="H", kind="false-step", explanation="E", given="a > 0",
    printed="2a = a",
    corrected=step("2a = 7a", skip="trust me"))

@simulation("raises", "T")
def raises(rng):
    return 1 / 0

@simulation("disagrees", "T")
def disagrees(rng):
    return [mean("Mean", rng.normal(size=10_000), exact=1)]

@simulation("vacuous", "T")
def vacuous(rng):
    return []

@simulation("dies", "T")
def dies(rng):
    os._exit(3)
'''


@pytest.fixture(scope="module")
def faulty(shared_notes):
    shared_notes.write("course/faulty.py", FAULTY)
    shared_notes.write("docs/index.md", "{{ derivation slp }}\n\n{{ ref slip }}")
    result = shared_notes.check()
    assert result.exit_code == 1
    return result.output.splitlines()


@pytest.mark.parametrize(
    ("fragment", "message"),
    [
        ("a^2 + 3a", "refuted"),
        ("a + a = 5a", "refuted"),
        ("b > > 0", "can't declare"),
        ('uses="nowhere"', "named nowhere"),
        ('"Again"', "the name hen is taken"),
        ("2a = a + a", "marked wrong, but no link of it is refuted"),
        ("2a = 7a", "the correction of not-mended is not confirmed"),
        ("1 / 0", "ZeroDivisionError"),
        ("exact=1", "the simulation disagrees disagrees on Mean"),
        ('"vacuous"', "returns a list of one or more"),
        ('"dies"', "ended its process, with status 3"),
    ],
)
def test_each_fault_is_reported_at_its_line_in_one_run(shared_notes, faulty, fragment, message):
    place = shared_notes.place("course/faulty.py", fragment)
    assert any(line.startswith(place) and message in line for line in faulty)


def test_names_must_lead_somewhere_and_not_in_a_circle(faulty):
    assert "docs/index.md:1: there is no derivation named slp; did you mean slip?" in faulty
    assert any(line.startswith("docs/index.md:3: no page shows") for line in faulty)
    assert sum("rest on each other" in line for line in faulty) == 1


def test_a_job_that_hangs_and_a_module_that_does_not_parse_are_located(notes):
    notes.configure("timeout: 3")
    notes.write("course/broken.py", "x = 1\ny = (")
    notes.write("course/slow.py", "import time\ntime.sleep(600)")
    output = notes.check().output
    assert "course/broken.py:2: SyntaxError" in output
    assert "course/slow.py:1: the module did not finish in 3 s" in output


def test_a_job_runs_again_just_when_something_that_it_read_has_changed(notes):
    helper, data = notes.write("course/_helper.py", "TERM = 1"), notes.write("data.txt", "2")
    module = """
        from lecturekit.authoring import derivation, step
        from ._helper import TERM
        print("this is no part of the report")
        open("runs", "a").write("x")
        derivation("{}", "T", steps=[step(f"{{TERM}} + 1 = {{open('data.txt').read()}}")])
    """
    notes.configure("workers: 1")  # the second module meets a worker that has seen the helper
    notes.write("course/one.py", module.format("one"))
    notes.write("course/two.py", module.format("two"))

    def outcome():
        links = json.loads(notes.check("--format", "json").stdout)["links"]
        return {(link["left"], link["right"]) for link in links}, len(notes.read("runs"))

    assert outcome() == outcome() == ({("1 + 1", "2")}, 2)
    rewrite_unnoticeably(helper, "TERM = 5")
    assert outcome() == ({("5 + 1", "2")}, 4)
    rewrite_unnoticeably(data, "6")
    assert outcome() == ({("5 + 1", "6")}, 6)


def test_a_failure_is_never_kept(notes, monkeypatch):
    notes.write("course/a.py", "import os\nos.environ['LECTUREKIT_TEST']")
    assert "course/a.py:2: KeyError" in notes.check().output
    monkeypatch.setenv("LECTUREKIT_TEST", "set")
    assert notes.check().exit_code == 0


def test_checking_one_page_leaves_out_the_modules_of_other_pages(notes):
    module = "from lecturekit.authoring import *\nderivation('{}', 'T', steps=[step('1 + 1 = {}')])"
    for name, total in (("good", 2), ("bad", 3)):
        notes.write(f"course/{name}.py", module.format(name, total))
        notes.write(f"docs/{name}.md", f"{{{{ derivation {name} }}}}")
    paths = ("docs/good.md", "docs/bad.md", "course/bad.py")
    assert [notes.run("check", path, "-f", "mkdocs.yml").exit_code for path in paths] == [0, 1, 1]
