"""Rules for lecturekit's blocks: derivations, cards, errata, exercises and the formula sheet."""

from lecturekit.publish.pdf import places
from lecturekit.publish.pdf.manuscript import Exercise
from lecturekit.publish.pdf.prose import paragraph, wrapped
from lecturekit.publish.pdf.syntax import array, call, content, string
from lecturekit.publish.pdf.walker import (
    Node,
    Rule,
    Walker,
    child,
    classes,
    is_within,
    plain,
    taken,
)


def _head(walker: Walker, node: Node) -> str:
    """The title of a block. What is numbered can be cited, and a derivation is in the index."""
    label = child(node, "lk-label")
    number = label.text() if label else ""
    owner = node if node.id or node.parent is None else node.parent
    walker.cite(owner, number)
    is_at_home = (walker.page.chapter or "." not in number) and not is_within(node, "lk-fold")
    is_listed = number.startswith("Derivation") and is_at_home
    listed = walker.index.derivation(plain(node).removeprefix(number).strip()) if is_listed else ""
    return call("head", content(listed + walker.fitted(node)))


def _card(walker: Walker, node: Node) -> str:
    title = walker.tree.css_first("h1")
    is_alone = len(walker.tree.css(".lk-card")) == 1  # then the page is about this family
    listed = walker.index.family(plain(title)) if title and is_alone else ""
    lists = [part for part in node.iter() if part.tag == "dl"]
    density = walker.each(part for part in node.iter() if part.tag != "dl")
    return call("card", content(listed + density), *(_facts(walker, each) for each in lists))


def _facts(walker: Walker, node: Node) -> str:
    rows, name = [], "[]"
    for part in node.iter():
        if part.tag == "dt":
            name = walker.content(part)
        else:
            rows.append(array([name, content(walker.fitted(part))]))
            name = "[]"
    return array(rows)


def _exercise(walker: Walker, node: Node) -> str:
    """The question stays in its chapter, and what was folded away goes to the appendix."""
    place, head = walker.place(node), child(node, "lk-head")
    number = head.css_first(".lk-label") if head else None
    label = number.text() if number else ""
    walker.cite(node, label)
    taken(walker, number)
    title = taken(walker, head)
    parts = list(node.iter(include_text=True))
    folds = [part for part in parts if part.tag == "details" and "lk-fold" in classes(part)]
    for derivation in node.css(".lk-derivation[id]"):  # a reader on paper finds it by its exercise
        walker.cite(derivation, label)
    folded = "".join(_fold(walker, fold) for fold in folds)
    see = "hinted-on" if all("lk-fold--hint" in classes(fold) for fold in folds) else "solved-on"
    for fold in folds:
        fold.decompose()
    exercise = Exercise(place, label, title, walker.fitted(node), folded, _is_short(node))
    walker.result.exercises.append(exercise)
    solution = solution_place(exercise)
    return posed(exercise, places.link(solution, f"#{see}(<{solution}>)") if folded else "")


def posed(exercise: Exercise, see: str = "") -> str:
    """`see` stands beside the title."""
    parts = string(exercise.label), content(exercise.title), content(exercise.question)
    markup = call("exercise", *parts, see=content(see))
    return call("together", content(markup)) if exercise.is_short else markup


def _is_short(node: Node) -> bool:
    """Surely less than a page, so that it can be kept on one."""
    lines = len(node.css("p, li, tr, mtr, br, .lk-step"))
    return lines <= 16 and len(plain(node)) < 1200 and not node.css_first("img, svg, pre")


def _simulation(walker: Walker, node: Node) -> str:
    is_short, markup = _is_short(node), wrapped("simulation")(walker, node)
    return call("together", content(markup)) if is_short else markup


def _given(walker: Walker, node: Node) -> str:
    """Conditions stay with the chain after them, unless they are those of the result before."""
    return wrapped("provided" if _follows(node, "lk-frame") else "given")(walker, node)


def _aside(walker: Walker, node: Node) -> str:
    return wrapped("byline" if _follows(node, "lk-head") else "aside")(walker, node)


def _follows(node: Node, name: str) -> bool:
    before = node.prev
    while before and before.is_empty_text_node:
        before = before.prev
    return before is not None and name in classes(before)


def solution_place(exercise: Exercise) -> str:
    return f"{exercise.place}s"


def _fold(walker: Walker, fold: Node) -> str:
    """The name of the part runs into its first words, or into the title of its derivation."""
    name, first = child(fold, "summary"), _first_words(fold)
    if name and first:
        first.insert_before(name, move=True)
        return walker.anchor(fold) + paragraph(walker, fold)
    heading = call("fold-heading", content(taken(walker, name)))
    return walker.anchor(fold) + heading + paragraph(walker, fold)


def _first_words(node: Node) -> Node | None:
    """None, if the node begins with something that is not a line of text."""
    parts = (part for part in node.iter(include_text=True) if part.tag != "summary")
    first = next((part for part in parts if part.text().strip()), None)
    if first is None or {"lk-frame", "lk-given"}.intersection(classes(first)):
        return None
    if node.tag == "p":
        return first
    is_open = first.tag == "p" or {"lk-derivation", "lk-wrong-step"}.intersection(classes(first))
    return _first_words(first) if is_open else None


def _derivation(walker: Walker, node: Node) -> str:
    return wrapped("worked" if is_within(node, "lk-fold") else "derivation")(walker, node)


def _erratum(walker: Walker, node: Node) -> str:
    is_false = "lk-erratum--refuted" in classes(node)
    return call("erratum", str(is_false).lower(), content(walker.fitted(node)))


def _sheet(walker: Walker, node: Node) -> str:
    entries = walker.inside(node)
    walker.result.sheet.append(call("topic", walker.section or "[]") + entries)
    return entries


def _entry(walker: Walker, node: Node) -> str:
    title = taken(walker, child(node, "p"))
    return call("entry", content(title), content(walker.fitted(node)))


def _facts_in_a_row(walker: Walker, node: Node) -> str:
    return call("facts", *(content(walker.markup(fact)) for fact in node.iter()))


def _spanned(function: str) -> Rule:
    return lambda walker, node: call(function, walker.content(node))


RULES: dict[str, Rule] = {
    "summary": _spanned("fold-name"),
    ".lk-aside": _aside,
    ".lk-caption": wrapped("caption"),
    ".lk-card": _card,
    ".lk-derivation": _derivation,
    ".lk-entry": _entry,
    ".lk-erratum": _erratum,
    ".lk-exercise": _exercise,
    ".lk-facts": _facts_in_a_row,
    ".lk-given": _given,
    ".lk-head": _head,
    ".lk-label": _spanned("tag"),
    ".lk-notice": _spanned("notice"),
    ".lk-notice--refuted": _spanned("refutation"),
    ".lk-sheet": _sheet,
    ".lk-simulation": _simulation,
}
