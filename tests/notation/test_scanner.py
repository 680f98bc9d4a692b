import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lecturekit.notation.passage import Formula, Given, Heading, Move, MoveKind
from lecturekit.notation.scanner import Directive, scan_bytes


def items(text, kind):
    page = scan_bytes(text.encode(), "page.md")
    assert not page.problems
    return [piece.item for piece in page.pieces if isinstance(piece.item, kind)]


def formulas(text):
    return [" ".join(formula.source.text.split()) for formula in items(text, Formula)]


FOUND = {
    "dollars": ("So $a$, and $$b$$.", ["a", "b"]),
    "brackets": (r"So \(a\), and \[b^2\].", ["a", "b^2"]),
    "brackets on their own lines": ("\\[\nb\n\\]", ["b"]),
    "display after text": ("Text\n$$\na\n$$\nmore", ["a"]),
    "spaced dollars": ("So $ a = b $ holds.", ["a = b"]),
    "math fence": ("```math\na = b\n```", ["a = b"]),
    "equation": ("\\begin{equation}\na\n\\end{equation}", ["a"]),
    "align": (r"\begin{align*} a &= b \end{align*}", [r"\begin{align*} a &= b \end{align*}"]),
    "list": ("- one\n\n    $$a$$\n\n    - two\n\n        $b$", ["a", "b"]),
    "quote": ("> $$\n> a\n> > 0\n> $$", ["a > 0"]),
    "admonition": ('!!! note "$a$"\n\n    > $b$\n\n    $$c$$', ["a", "b", "c"]),
    "table": ("| $|a|$ | $b$ |\n|---|---|", ["|a|", "b"]),
    "dollars inside text": (r"$a \text{ if $b$}$", [r"a \text{ if $b$}"]),
    "unbalanced braces": (r"$\frac{a$ and $b$", [r"\frac{a", "b"]),
    "after a price": ("It costs $5, so $x = 5$.", ["x = 5"]),
    "blank line inside": ("$$\na\n\n= b\n$$", ["a = b"]),
    "indented continuation": ("Text\n    $a$", ["a"]),
    "after a lone backtick": ("A ` tick\n\n$a$ and `b`", ["a"]),
}
IGNORED = {
    "code span": "`$a = b$` and `` ` $c$ ``",
    "fence": "````\n```\n$$a$$\n```\n````",
    "fence in a list": "- ~~~\n  $a$\n  ~~~",
    "indented code": "Text\n\n    $a$\n    $$b$$",
    "indented code after a list": "- one\n\nText\n\n    $a$",
    "indented code in a list": "- one\n\n        $a$",
    "front matter": "---\ntitle: $a$\n---\nText",
    "prices": "From $5 to $10, or $5-$10, or US$ 3 and US$ 4.",
    "escaped dollars": r"\$a\$",
    "escaped brackets": r"He wrote \[sic\].",
    "comment": "<!-- $a$\n\n$$b$$ -->",
    "html": '<pre>$a$</pre> <a href="x$y$z">link</a>',
    "address": "[link](x$y$z) and https://example.org/$a$",
}


@pytest.mark.parametrize(("text", "expected"), FOUND.values(), ids=FOUND)
def test_finds_mathematics(text, expected):
    assert formulas(text) == expected


@pytest.mark.parametrize("text", IGNORED.values(), ids=IGNORED)
def test_passes_over_what_is_not_mathematics(text):
    assert formulas(text + "\n\nThen $z$.") == ["z"]


def test_headings_and_declarations():
    text = "# One\n<!-- given\na > 0\n-->\n\nTwo\n---\n<!-- also a > 1 -->\n```\n# code\n```"
    assert [heading.level for heading in items(text, Heading)] == [1, 2]
    blocks = [(g.source.text, g.source.line, g.narrows) for g in items(text, Given)]
    assert blocks == [("\na > 0\n", 2, False), (" a > 1 ", 8, True)]


def test_a_move_belongs_to_the_display_directly_after_it():
    text = """
<!-- skip this paragraph when lecturing -->
Prose. $$a$$
<!-- substitute z = -t -->
<!-- link 2: skip too hard -->

$$b$$
<!-- skipping is a word, not a move -->
$$c$$
"""
    moves = (Move(MoveKind.SUBSTITUTE, "z = -t"), Move(MoveKind.SKIP, "too hard", 2))
    assert [formula.moves for formula in items(text, Formula)] == [(), moves, ()]


def test_directives():
    text = (
        '{{ figure a-b }}\nSee {{ ref a "$x^{2}$" }}, {{ variable }}, `{{ figure c }}`.\n{{ end }}'
    )
    found = [(d.word, d.arguments, d.line, d.alone) for d in items(text, Directive)]
    assert found == [
        ("figure", "a-b", 1, True),
        ("ref", 'a "$x^{2}$"', 2, False),
        ("end", "", 3, True),
    ]


@pytest.mark.parametrize("opening", ["$$", "\\[", "\\begin{align}", "<!--", "~~~"])
def test_what_is_left_open_is_located_and_the_rest_is_read(opening):
    page = scan_bytes(
        f"# T\n\n{opening}\na = b\n\nAnd then more prose.\n\n$$\nc\n$$".encode(), "p.md"
    )
    assert [(p.line, p.message) for p in page.problems] == [(3, f"this {opening} is never closed")]
    assert page.pieces[-1].item.source.text.strip() == "c"


def test_a_file_that_is_not_utf8_is_located():
    (problem,) = scan_bytes(b"one\ntwo\ncaf\xe9", "page.md").problems
    assert (problem.line, "not UTF-8" in problem.message) == (3, True)


def test_line_endings_and_a_byte_order_mark_change_nothing():
    text = "---\na: b\n---\n# T\n<!-- given\na > 0\n-->\n$$\na = b\n$$\n"
    windows = b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()
    assert scan_bytes(windows, "page.md") == scan_bytes(text.encode(), "page.md")


@pytest.mark.parametrize("opening", [r"\( a ", "![a](", "${", "<pre>", "{{ ab c ", "<!-- "])
def test_a_flood_of_openings_is_read_to_its_end(opening):
    """Were each to search the rest of the page, this would take minutes."""
    page = scan_bytes(f"{opening * 20_000}\n\n$z$".encode(), "page.md")
    assert page.pieces[-1].item.source.text == "z"


FRAGMENTS = [
    *(r"\def", r"\a", "{math}", "{note}", ":::", r"\ref{a}", "}", "\xa0"),
    *("$", "$$", r"\(", r"\)", r"\[", r"\]", r"\begin{align}", "`", "```", "<!--", "-->"),
    *("given", "skip", "{{", "}}", "end", ">", "-", "#", "a", "=", "\\", "{"),
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*FRAGMENTS, " ", "    ", "\n", "\n\n"]), max_size=40))
def test_pieces_never_overlap(fragments):
    text = "".join(fragments)
    offsets = [at for piece in scan_bytes(text.encode(), "page.md").pieces for at in piece.span]
    assert [0, *offsets, len(text)] == sorted([0, *offsets, len(text)])
