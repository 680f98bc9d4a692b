"""Rules for formulas, and for chains of steps."""

import re

from lecturekit.publish.pdf.breaking import Cut, Term, cut
from lecturekit.publish.pdf.formulas import UnconvertibleError
from lecturekit.publish.pdf.manuscript import Fault
from lecturekit.publish.pdf.syntax import arguments, array, call, content, string
from lecturekit.publish.pdf.walker import Node, Rule, Walker, child, classes, is_within, plain

_FITS_BESIDE_A_STEP = 16  # characters
_ADDED_BY_US = re.compile(r"^(?:\\quad )?\{\}|\\(?:no|allow)break |^\\displaystyle ")
_LONGEST_BESIDE = 170  # characters of a reason
# In these, a chain without reasons stands as those with reasons do.
_FLUSH_LEFT = ("lk-derivation", "lk-entry", "lk-erratum")
_SIGN = re.compile(r"[^\w^()\[\]′.]")
_SILENT_MARKS = ("proved", "definition")


def _latex(formula: Node) -> str:
    annotation = formula.css_first("annotation")
    return " ".join(_ADDED_BY_US.sub("", annotation.text() if annotation else "").split())


def _cut(walker: Walker, formula: Node) -> Cut:
    semantics = formula.css_first("semantics")
    try:
        if semantics is None:
            raise UnconvertibleError("MathML that KaTeX did not write")
        return cut(semantics.html or "")
    except UnconvertibleError as error:
        latex = _latex(formula)
        walker.fault(latex, f"the PDF can't show {error}, in {latex}")
        gap = Term(f"omitted({string('a formula')})", "a formula that could not be printed")
        return Cut(gap, (gap,))


def _too_wide(walker: Walker, formula: Node, advice: str) -> Fault:
    latex = _latex(formula)
    return Fault(walker.page.file, latex, f"too wide for the PDF, {advice}: {latex}")


def _inline(walker: Walker, node: Node) -> str:
    formula = _cut(walker, node)
    is_short = formula.whole.length <= _FITS_BESIDE_A_STEP  # and is then never broken
    fault = _too_wide(walker, node, "with no relation or sum to break its line at")
    for term in [formula.whole] if is_short else formula.terms:
        walker.needs_room(f"#short{term}", term.length, fault)
    # A box keeps it on one line, if a line can hold it. Boxes cost time, and one symbol needs none.
    is_boxed = (is_short or is_within(node, "lk-given")) and _SIGN.search(formula.whole.alt)
    return f"#{'short' if is_boxed else 'formula'}{formula.whole}"


def _pieces(walker: Walker, formulas: list[Node]) -> str:
    """The terms of a line, in a group for each relation."""
    pieces: list[list[str]] = []
    for formula in formulas:
        advice = "even when broken at its relations and sums, and shrunk by 10%"
        name = walker.misfit(_too_wide(walker, formula, advice))
        for term in _cut(walker, formula).terms:
            if term.begins_at_relation or not pieces:
                pieces.append([])
            pieces[-1].append(f"({string(term.alt)},${term.source}$,{name})")
    return array(map(array, pieces))


def _chain(walker: Walker, node: Node) -> str:
    steps = (_step(walker, step) for step in node.iter())
    return call("chain", str(not is_within(node, *_FLUSH_LEFT)).lower(), *steps)


def _step(walker: Walker, node: Node) -> str:
    line, margin = child(node, "lk-math"), child(node, "lk-margin")
    words = child(node, "lk-reason")
    with walker.measuring(_FITS_BESIDE_A_STEP) as needs:
        reason = walker.content(words)
    is_wordy = words and len(" ".join(plain(words).partition("Uses ")[0].split())) > _LONGEST_BESIDE
    number = margin.css_first(".lk-number") if margin else None
    known = {"lk-math", "lk-margin", "lk-reason"}
    before = "".join(
        walker.markup(part) for part in node.iter() if not known.intersection(classes(part))
    )
    return "step" + arguments(
        left=_pieces(walker, line.css(".lk-left math") if line else []),
        right=_pieces(walker, line.css(".lk-right math") if line else []),
        before=content(before),
        anchor=content(walker.anchor(node)),
        reason=reason,
        needs=array(needs),
        wordy="true" if is_wordy else "",
        number=string(number.text()) if number else "",
        mark=content(walker.each(margin.css(".lk-mark")) if margin else ""),
    )


def _mark(walker: Walker, node: Node) -> str:
    """A legend shows every mark. A step wears one only if it is less than proved."""
    kind = next((c.partition("--")[2] for c in classes(node) if c.startswith("lk-mark--")), "")
    if node.tag == "button":
        return "" if kind in _SILENT_MARKS else call("mark", string(kind))
    return "" if kind == "unsettled" else call("mark", string(kind)) + " "


RULES: dict[str, Rule] = {"math": _inline, ".lk-chain": _chain, ".lk-mark": _mark}
