"""How a formula is cut into links."""

import pytest

from lecturekit.notation.chains import find_links
from lecturekit.notation.layout import layout
from lecturekit.notation.passage import Formula, Given, Heading, Move, MoveKind
from lecturekit.notation.source import Source


def display(latex, line=1, moves=()):
    return Formula(Source(latex, "page.md", line), moves=moves)


def sides(*formulas):
    links, problems = find_links([display(latex) for latex in formulas], ())
    assert problems == []
    return [(link.claim.left, link.claim.right) for link in links]


@pytest.mark.parametrize(
    ("formulas", "expected"),
    [
        (["a = b = c."], [("a", "b"), ("b", "c")]),
        ([r"\begin{align*} a &= b \\ &= c \\ d &= e \end{align*}"], ["ab", "bc", "de"]),
        ([r"\begin{split} a &= b \\ &\quad + c \end{split}"], [("a", r"b \\ &\quad + c")]),
        ([r"\begin{aligned} a &= b & c &= d \end{aligned}"], ["ab", "cd"]),
        ([r"a = b \quad\text{and}\quad c = d \Rightarrow e = f"], ["ab", "cd", "ef"]),
        ([r"a \le b = c \approx d"], ["bc"]),
        ([r"a \overset{(3)}{=} b \stackrel{?}{=} c"], ["ab"]),
        ([r"\boxed{a = b}"], ["ab"]),
        ([r"\sum_{k=1}^n k = P(x = 1)"], [(r"\sum_{k=1}^n k", "P(x = 1)")]),
        (["a = b", "= c"], ["ab", "bc"]),
        (["a =", "b"], ["ab"]),
        (["a = b", "+ c = d"], [("a", "b + c"), ("b + c", "d")]),
        ([r"x_i = y_i, \quad i = 1, \ldots, n"], [("x_i", "y_i")]),
    ],
)
def test_links(formulas, expected):
    assert sides(*formulas) == [tuple(pair) for pair in expected]


def test_a_link_has_the_line_of_its_equals_sign():
    links, _ = find_links([display("a\n= b\n\n= c", line=10)], ())
    assert [link.line for link in links] == [11, 13]


def test_a_row_gives_up_its_reason():
    found = layout(r"\begin{aligned} a &= b && \text{Expand.} \\ &= c \end{aligned}")
    assert [row.reason for row in found.rows] == ["Expand.", None]


def test_a_block_holds_to_the_end_of_its_section():
    def given(text):
        return Given(Source(text, "page.md", 1))

    formula = display("a = b")
    blocks = [Heading(2), given("a > 0"), Heading(3), given("b > 0"), formula]
    links, _ = find_links([*blocks, Heading(3), formula, Heading(2), formula], ())
    assert [len(link.claim.given) for link in links] == [2, 1, 0]


@pytest.mark.parametrize(
    ("declaration", "cause"),
    [
        (r"x \in \mathbb{Q}", "not a set"),
        ("x is positive", "needs one of"),
        ("x := x + 1", "in terms of itself"),
        (r"x \sim \mathrm{Gamm}(1, 2)", "no family"),
        (r"a \in \mathbb{R}^2", "two different shapes"),
    ],
)
def test_a_bad_declaration_is_a_problem_at_its_line(declaration, cause):
    _, (problem,) = find_links(
        [Given(Source(f"\na \\in \\mathbb{{R}}\n{declaration}", "p.md", 4))], ()
    )
    assert problem.line == 6
    assert cause in problem.message


@pytest.mark.parametrize("move", [Move(MoveKind.SKIP), Move(MoveKind.SKIP, "why", link=2)])
def test_a_move_that_fits_nothing_is_a_problem(move):
    _, (problem,) = find_links([display("a = b", moves=(move,))], ())
    assert "skip" in problem.message
