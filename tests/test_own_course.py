"""A course of one's own: the tutorial as it is printed, and what its site then holds."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner
from selectolax.lexbor import LexborHTMLParser

from lecturekit.cli import main

ROOT = Path(__file__).parent.parent
FENCE = re.compile(r'^```(\w+)(?: title="(\S+)")?\n(.*?)^```$', re.M | re.S)
NUMBERED = r"""
# Numbers
\newcommand{\half}{\frac{1}{2}}
<!-- given b \in \R -->
See \eqref{eq:a_b}, $\eqref{star}$ and \ref{last}.

\begin{equation}\label{eq:a_b} \half b + \half b = b \end{equation}

\begin{align}
b + b &= 2b \tag{A}\label{star} \\
      &\overset{\eqref{eq:a_b}}{=} 3b - b \label{last}
\end{align}

$$ (u + v)^2 = u^2 + 2uv + v^2 $$

$$ b \bowtie b = b $$
"""


def lecturekit(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """Writes each titled block to its file, and runs each command for the output shown."""
    tutorial = (ROOT / "docs/manual/tutorial.md").read_text(encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("tutorial"))
        for language, title, text in FENCE.findall(tutorial):
            if title:
                Path(title).write_text(text, encoding="utf-8")
            for session in re.split(r"^\$ ", text, flags=re.M)[1:] if language == "console" else ():
                command, *printed = session.splitlines()
                program, *arguments = shlex.split(command)
                if program == "cd":
                    patch.chdir(arguments[0])
                    Path("docs/numbers.md").write_text(NUMBERED)
                elif program == "python":
                    subprocess.run([sys.executable, *arguments], check=True)
                else:
                    assert program == "lecturekit"
                    output = lecturekit(*arguments).output
                    for line in printed:
                        assert line.removesuffix("…") in output, f"{command} printed:\n{output}"
        return Path.cwd()


def page(course, path):
    return LexborHTMLParser((course / "site" / path / "index.html").read_text(encoding="utf-8"))


def test_the_new_course_is_all_proved_and_has_a_pdf(course):
    links = json.loads((course / "site/verification.json").read_text())["links"]
    own = [link["verdict"] for link in links if "waiting" in link["file"]]
    assert len(own) > 5 and set(own) == {"proved"}
    assert (course / "site/book.pdf").read_bytes().startswith(b"%PDF")


def test_a_family_of_ones_own_has_a_card_a_plot_and_an_explorer(course):
    html = page(course, "chapters/laplace")
    printed = [each.text() for each in html.css("annotation")]
    assert any("2 \\, b^{2}" in latex for latex in printed)
    assert html.css(".lk-explorer svg path") and html.css(".lk-explorer input[type=range]")


def test_labels_and_tags_number_lines_and_guesses_get_no_mark(course):
    html = page(course, "numbers")
    steps = html.css(".lk-step")
    assert [s.css_first(".lk-number").text() for s in steps] == ["(1)", "(A)", "(2)", "(3)", "(4)"]
    assert [bool(step.css(".lk-mark")) for step in steps] == [True, True, True, False, False]
    (sentence,) = (p for p in html.css("article p") if "See" in p.text())
    links = [(a.text(), a.attributes["href"]) for a in sentence.css("a")]
    assert links == [(n, f"#{s.id}") for n, s in zip(["(1)", "(A)", "2"], steps, strict=False)]
    assert any(r"\overset{\text{(1)}}" in each.text() for each in steps[2].css("annotation"))
    assert not html.css(".lk-typo") and "newcommand" not in html.css_first("article").text()


def test_an_edit_to_a_family_reaches_the_pages_that_use_it(course, notes):
    laplace = (course / "course/laplace.py").read_text()
    given = r"<!-- given x \sim \mathrm{Lap}(0, 1) -->"
    notes.write("docs/index.md", given + r"$$\operatorname{Var}[x] = 2$$")
    notes.write("course/laplace.py", laplace)
    assert notes.check().output == "1 link: 1 proved.\n"
    notes.write("course/laplace.py", laplace.replace("{2b} e^{-|", "{b} e^{-2|"))
    notes.write("course/taken.py", laplace.replace("Laplace", "Other").replace("Lap}", "Gam}"))
    heavy = laplace.replace("Lap", "Heavy").replace("{1}{2b}", "{1}{b}")
    notes.write("course/heavy.py", heavy)
    output = notes.check().output
    assert "docs/index.md:1: refuted" in output
    assert r"course/taken.py:4: the name \mathrm{Gam} is taken" in output
    assert re.search("course/heavy.py:4: .* is 2, not 1", output)


def test_an_edit_to_a_shared_macro_reaches_pages_and_modules(notes):
    def check_with(body):
        notes.configure(f"macros: '\\def\\two{{{body}}}'")
        return notes.check().output

    notes.write("docs/index.md", "$1 + 1 = \\two$\n\n{{ derivation sum }}")
    notes.write(
        "course/sums.py",
        r"""
        from lecturekit.authoring import derivation, step
        derivation("sum", "A sum", steps=[step(r"\two + \two "
                                               "= 4")])
        """,
    )
    assert check_with("2") == "2 links: 2 proved.\n"
    assert {"docs/index.md:1: refuted", "course/sums.py:3: refuted"} == set(
        re.findall(r"\S+ refuted(?=:)", check_with("3"))
    )
    assert notes.place("mkdocs.yml", "macros") + r" the macro \two calls" in check_with(r"\two")


def test_a_broken_or_doubled_label_fails_the_build(notes):
    notes.write("docs/index.md", "$$1 = 1 \\label{one}$$\n$$2 = 2 \\label{one}$$\n\\eqref{on}")
    output = notes.build("--no-pdf").output
    assert "index.md:2: the label one is taken" in output
    assert "index.md:3: no display of this page has \\label{on}; did you mean one?" in output


def test_new_writes_nothing_if_a_file_is_in_the_way(notes):
    result = notes.run("new", ".")
    assert (result.exit_code, "mkdocs.yml" in result.output) == (2, True)
    assert [path.name for path in notes.root.rglob("*") if path.is_file()] == ["mkdocs.yml"]
    assert notes.read("mkdocs.yml").startswith("site_name: Notes")


def test_the_workflow_needs_nothing_of_this_repository_and_runs_the_examples(course):
    text = (course / ".github/workflows/pages.yml").read_text()
    assert "scripts/" not in text and "constraints" not in text and "lecturekit build" in text
    (step,) = (s for s in yaml.safe_load(text)["jobs"]["build"]["steps"] if s.get("name") == "Test")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    wrong = course / "docs/wrong example.md"
    wrong.write_text(">>> 1 + 1\n3\n")
    command = step["run"].splitlines()[-1]
    run = subprocess.run(command, shell=True, cwd=course, env={"PATH": path}, capture_output=True)
    wrong.unlink()
    assert run.returncode and b"wrong example.md" in run.stdout


def test_the_pre_commit_hook_fails_on_a_false_equation(notes):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    notes.write("week 1.qmd", "$1 + 1 = 3$")
    assert re.search(hook["files"], "week 1.qmd") and not re.search(hook["files"], "course/a.py")
    assert notes.run(*hook["entry"].split()[1:], "week 1.qmd").exit_code == 1
