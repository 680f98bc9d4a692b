"""Notes as they are: other formats, macros, labels, and what is wrong with bad input."""

import json

import pytest

GIVEN = "<!-- given a, b > 0 -->\n"


def report(notes, *arguments):
    return json.loads(notes.run("check", *(arguments or ["."]), "--format", "json").stdout)


def verdicts(notes, *arguments):
    found = report(notes, *arguments)
    assert found["problems"] == []
    return [(link["line"], link["verdict"]) for link in found["links"]]


def test_quarto(notes):
    notes.write(
        "notes.qmd",
        r"""
        ---
        title: "$1 = 2$"
        ---
        \newcommand{\two}{2}

        ```{r}
        x$a = y$b
        ```
        ::: {.callout-note}
        $$
        1 + 1 = \two
        $$ {#eq-sum}
        :::
        {{< include other.qmd >}} By @eq-sum, $\two + \two = 5$.
        """,
    )
    assert verdicts(notes) == [(11, "proved"), (14, "refuted")]


def test_myst(notes):
    notes.write(
        "notes.md",
        r"""
        ````{prf:theorem} On $1 + 1 = 2$
        :label: sums
        ```{math}
        :label: a=b
        2 + 2 = 5
        ```
        ```{code-cell} python
        "$1 = 2$"
        ```
        ````
        :::{math}
        2 + 3 = 5
        :::
        :::{code-block} text
        $1 = 2$
        :::
        GitHub writes $`3 + 3 = 7`$, and MyST {math}`3 + 4 = 7`.
        """,
    )
    expected = [(1, "proved"), (5, "refuted"), (12, "proved"), (17, "refuted"), (17, "proved")]
    assert verdicts(notes) == expected


CELLS = [
    {"cell_type": "markdown", "source": [GIVEN, "\\newcommand{\\s}{a + b}\n"], "metadata": {}},
    {"source": ["'$1 = 2$'"], "cell_type": "code", "outputs": [{"source": ["$1 = 3$"]}]},
    {"cell_type": "markdown", "source": []},
    {"source": ["# Sums\n", "$$\n", "\\s\n", "= 2a\n", "$$"], "cell_type": "markdown"},
    {"cell_type": "markdown", "source": "Then\n\n$$ a + a = 3a $$\n"},
]


@pytest.mark.parametrize("indent", [1, None])
def test_a_notebook_is_located_in_its_json(notes, indent):
    notes.write("lab.ipynb", json.dumps({"cells": CELLS, "nbformat": 4}, indent=indent))
    found = [f"{k['file']}:{k['line']}: {k['left']} {k['verdict']}" for k in report(notes)["links"]]
    assert found == [
        notes.place("lab.ipynb", "= 2a") + r" \s refuted",
        notes.place("lab.ipynb", "= 3a") + " a + a refuted",
    ]


@pytest.mark.parametrize(
    ("definitions", "left", "right"),
    [
        (r"\newcommand{\sq}[1]{(#1)^2}", r"\sq{\sq a}", "a^4"),
        (r"\newcommand\pow[2][2]{#2^{#1}}", r"\pow{a} \pow[3]{a}", "a^5"),
        (r"\def\swap#1#2{#2 - #1}", r"\swap ab", "b - a"),
        (r"\DeclareMathOperator{\lg}{ln}", r"\lg(ab)", r"\lg a + \lg b"),
        (r"\def\ab{ab}", r"\frac1\ab", "a^{-1} b^{-1}"),
        (r"\def\c{\cdot}\def\v{b}", r"a\c\v", "ab"),
        (r"\def\v{a} \providecommand{\v}{b}", r"2\v", "a + a"),
        (r"\let\root\sqrt \renewcommand{\sqrt}[1]{2\root{#1}}", r"\sqrt{a^2}", "2a"),
    ],
)
def test_a_macro_is_checked_as_what_it_stands_for_and_reported_as_typed(
    notes, definitions, left, right
):
    text = f"{GIVEN}$${definitions}$$\n$$ {left} = {right} $$\n$$ {left} = {right} + 1 $$"
    notes.write("page.md", text)
    found = [(k["left"], k["right"], k["verdict"]) for k in report(notes)["links"]]
    assert found == [(left, right, "proved"), (left, f"{right} + 1", "refuted")]


def test_macros_work_in_declarations_and_moves_and_keep_lines(notes):
    notes.write(
        "page.md",
        r"""
        $$\newcommand{\R}{
          \mathbb{R} % the reals
        } \def\twice#1{#1 + #1} \def\u{2x}
        1 = 1$$
        <!-- given x \in \R -->
        $$ \twice{
           x}
           = 2x $$
        $$ = \twice{1} $$
        <!-- substitute t = \u -->
        $$ \int_0^1 2 e^{2x} dx = \int_0^2 e^t dt $$
        """,
    )
    assert verdicts(notes) == [(4, "proved"), (8, "proved"), (9, "refuted"), (11, "proved")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (r"$\newcommand{\a}{\a + 1}$", r"the macro \a calls itself"),
        (r"$\def\a{\b}\def\b{\a} \a = 1$", r"the macro \a calls itself"),
        (r"$\def\a#1{#1#1} \a\a = 1$", "grow past 50,000 tokens"),
        (r"$\def\a#1{#1} \a$", r"\a lacks an argument"),
        (r"\newcommand{\a}{#1}", r"\a has no argument #1"),
        (r"\newcommand{\a}{\frac{1}{2}", "no closing }"),
        (r"$$\frac{a}{b = 1$$", "brace"),
        (r"$$a} = a$$", "brace"),
        (r"$$\text{a = a$$", "brace"),
        ("$$ a = a", "never closed"),
        (r"<!-- given a \inn \mathbb{R} -->", "can't declare"),
        ("<!-- givn\na > 0\n-->", "did you mean given?"),
        ("<!-- given\na > 2\na < 1\n-->", "can't all hold"),
        ("<!-- given a > 2 --> <!-- also a < 1 -->\n<!-- also b > 0 -->", "can't all hold"),
    ],
)
def test_bad_input_is_located_once_and_the_rest_goes_on(notes, text, message):
    notes.write("page.md", f"# One\n{text}\n\n# And the next\n$1 + 1 = 2$")
    found = report(notes)
    assert [(each["line"], message in each["message"]) for each in found["problems"]] == [(2, True)]
    assert found["links"][-1]["verdict"] == "proved"


@pytest.mark.parametrize(
    ("text", "start"), [('{\n"cells": [,', "bad.ipynb:2: this notebook"), ("[]", "bad.ipynb:1: ")]
)
def test_a_broken_notebook_is_located(notes, text, start):
    notes.write("bad.ipynb", text)
    result = notes.run("check", ".")
    assert (result.exit_code, result.output.startswith(start)) == (1, True)


def test_a_missing_path_is_named(notes):
    result = notes.run("check", "gone.md")
    assert (result.exit_code, result.output) == (2, "gone.md:1: there is no such file or folder\n")


def test_how_a_file_was_saved_changes_nothing(notes):
    text = "# A b\n<!-- given a, b > 0 -->\n<!-- link 1: skip why not -->\n$$ a = b = 2 b $$\n"
    notes.write("plain.md", text)
    saved = "\ufeff" + text.replace(" ", "\xa0").replace("\n", "\r\n")
    (notes.root / "Leçon 1.md").write_bytes(saved.encode())
    plain, other = (report(notes, name)["links"] for name in ("plain.md", "Leçon 1.md"))
    assert [link["verdict"] for link in plain] == ["skipped", "refuted"]
    assert other == [{**link, "file": "Leçon 1.md"} for link in plain]


def test_the_block_that_is_printed_settles_a_guess(notes):
    equation = "$$ (u + v)^2 = u^2 + 2uv + v^2 $$"
    notes.write("page.md", equation)
    output = notes.run("check", "page.md").output
    notes.write("page.md", output[output.index("\n<!--") : output.index("-->") + 4] + equation)
    assert notes.run("check", "page.md", "--strict").output == "1 link: 1 proved.\n"


def test_the_block_for_a_hint_declares_its_parameters_too(notes):
    equation = r"$$ \mathbb{E}[X] = a / b $$"
    notes.write("page.md", r"Let $X \sim \mathrm{Gam}(a, b)$." + "\n\n" + equation)
    output = notes.run("check", "page.md").output
    notes.write("page.md", output[output.index("\n<!--") : output.index("-->") + 4] + equation)
    assert notes.run("check", "page.md", "--strict").output == "1 link: 1 proved.\n"


def test_the_summary_says_how_much_was_left(notes):
    notes.write("page.md", GIVEN + r"$c := a$, $a + a = 2a$, $a \bowtie b = a$")
    assert "Left unchecked: 1 of 2 claims (50%)." in notes.run("check", "page.md").output
