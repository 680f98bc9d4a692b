"""Random formulas, held against SymPy's algebra and against plain arithmetic."""

import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pages import judgement

from lecturekit.checker import judge
from lecturekit.distributions.catalogue import CATALOGUE
from lecturekit.notation.chains import find_links
from lecturekit.notation.passage import Formula, Given
from lecturekit.notation.printer import latex
from lecturekit.notation.reading import read
from lecturekit.notation.source import Source

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)
a, b = sympy.symbols("a b", positive=True)
POSITIVE = "a, b > 0"


def _combined(parts):
    pairs = st.tuples(parts, parts)
    return st.one_of(
        pairs.map(lambda pair: pair[0] + pair[1]),
        pairs.map(lambda pair: pair[0] * pair[1]),
        pairs.map(lambda pair: pair[0] / pair[1]),
        parts.map(lambda part: part**2),
        parts.map(sympy.sqrt),
        parts.map(lambda part: sympy.log(1 + part)),
        parts.map(lambda part: sympy.exp(-part)),
    )


positives = st.recursive(
    st.sampled_from([a, b, sympy.Integer(2), sympy.Rational(1, 3)]), _combined, max_leaves=6
)


@quick
@given(positives, st.sampled_from([sympy.expand, sympy.together]))
def test_a_rewritten_form_is_confirmed(expression, rewrite):
    formula = f"{sympy.latex(expression)} = {sympy.latex(rewrite(expression))}"
    assert judgement(formula, POSITIVE).verdict.confirms


@quick
@given(positives, positives)
def test_unequal_forms_are_refuted(first, second):
    assume(abs((first / second).evalf(30, subs={a: 3, b: 2}) - 1) > 1e-12)
    assert judgement(f"{sympy.latex(first)} = {sympy.latex(second)}", POSITIVE).verdict == "refuted"


@quick
@given(positives)
def test_derivatives_agree_with_sympy(expression):
    left = rf"\frac{{\partial}}{{\partial a}} \left[{sympy.latex(expression)}\right]"
    assert judgement(f"{left} = {sympy.latex(expression.diff(a))}", POSITIVE).verdict.confirms


@quick
@given(positives)
def test_a_printed_tree_reads_back_the_same(expression):
    once = latex(read(sympy.latex(expression), POSITIVE))
    assert latex(read(once, POSITIVE)) == once


@quick
@given(st.integers(-3, 4), st.integers(-3, 4), st.integers(0, 3))
def test_sums_agree_with_counting(lower, upper, power):
    total = sum(k**power for k in range(lower, upper + 1))
    left = rf"\sum_{{k={lower}}}^{{{upper}}} k^{power}"
    assert judgement(f"{left} = {total}").verdict == "proved"
    assert judgement(f"{left} = {total + 1}").verdict == "refuted"


PIECES = r"""
a b x n i A \mathbf{v} 0 1 2 . , ; + - = := < \le ^ _ { } ( ) [ ] | \| / ! ' & \\ \frac \sqrt
\sum \prod \int \lim \to \infty dx \partial \nabla \log \exp \sin \Gamma \binom \det \top \cdot
\dots \mid \left( \right) \left. \right| \begin{pmatrix} \end{pmatrix} \begin{cases} \end{cases}
\text{if} \quad \mathbb{E} \mathrm{Gam} \mathcal{N} p \in \sim \mathbb{R} \underbrace \overset
\hat \langle \rangle ^2 _1 _{i=1}^n _0^1 (a) (x|a,b) {a}{b} [x]
""".split()  # noqa: SIM905
SOME_DECLARED = r"""a, b > 0
A \in \mathbb{R}^{n \times n}
x \sim \mathrm{Gam}(a, b)"""
soup = st.lists(st.sampled_from(PIECES), max_size=7).map(" ".join)


@settings(quick, max_examples=500)
@given(soup, soup, st.one_of(st.just(SOME_DECLARED), soup))
def test_any_tokens_get_a_verdict_or_a_located_problem(left, right, declared):

    blocks = [
        Given(Source(declared, "page.md", 1)),
        Formula(Source(f"{left} = {right}", "page.md", 9)),
    ]
    links, problems = find_links(blocks, CATALOGUE)
    assert all(problem.line >= 1 and problem.message for problem in problems)
    assert all(judge(link.claim, CATALOGUE).reason for link in links)
