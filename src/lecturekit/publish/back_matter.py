"""The generated pages. Each is a list of sections, whose headings go into the table of contents."""

from collections import Counter
from collections.abc import Callable, Iterator

from markupsafe import Markup

from lecturekit.authoring.derivations import Derivation
from lecturekit.authoring.errata import KINDS
from lecturekit.pipeline.references import has_result
from lecturekit.pipeline.report import Finding
from lecturekit.publish.blocks import erratum_block
from lecturekit.publish.index import by_leaf
from lecturekit.publish.marks import mark_of
from lecturekit.publish.writer import Writer

Sections = Iterator[tuple[str, Markup]]


def _errata(writer: Writer) -> Sections:
    listed = writer.publication.exam.listed_errata
    order = {name: position for position, name in enumerate(writer.index)}
    errata = sorted(listed.items(), key=lambda item: order.get(item[0], 0))
    for kind, (_, heading) in KINDS.items():
        if blocks := [erratum_block(writer, item) for _, item in errata if item.kind == kind]:
            yield heading, Markup("\n").join(blocks)


def _formula_sheet(writer: Writer) -> Sections:
    course = writer.course
    derivations = course.every(Derivation)
    for leaf, targets in by_leaf(writer.index).items():
        cards = [course.cards[name] for name in targets if name in course.cards]
        on_cards = {_squeezed(fact.latex) for card in cards for fact in card.facts}
        shown = [
            derivations[n] for n, t in targets.items() if n in derivations and not t.in_exercise
        ]
        results = [
            each
            for each in shown
            if each.sheet
            and has_result(each)
            and _squeezed("=".join(each.ends or ())) not in on_cards
        ]
        if cards or results:
            title = writer.sentence(writer.publication.titles[leaf.file])
            yield title, writer.part("back.sheet", cards=cards, results=results)


def _verification(writer: Writer) -> Sections:
    exam, report, course = writer.publication.exam, writer.publication.report, writer.course
    writer.publication.ledger.spoil()  # the report may grow while pages are rendered
    counts = Counter(mark_of(finding.judgement) for finding in report.links)
    yield (
        "Counts by verdict",
        writer.part("back.legend", counts=counts)
        + writer.part(
            "back.totals",
            errata=len(report.errata),
            quoted=sum(bool(erratum.quoted) for erratum in exam.listed_errata.values()),
            comparisons=sum(map(len, course.comparisons.values())),
            unmarked=sum(not fact.claim for card in course.cards.values() for fact in card.facts),
        ),
    )
    listed = {"skipped": "Waivers", "assumed": "Assumptions", "definition": "Definitions"}
    if counts["unsettled"]:
        listed = {"unsettled": "Left unsettled", **listed}
    for mark, heading in listed.items():
        yield heading, writer.part("back.listing", places=_places(writer, mark))


def _places(writer: Writer, mark: str) -> list[tuple[Markup, list[Finding]]]:
    """The links that wear a mark, under a link to the page or the result that holds them."""
    exam, leaves = writer.publication.exam, writer.publication.leaves
    places, reported = [], set(map(id, exam.report.findings))
    for owner in dict.fromkeys([*leaves, *writer.index, *exam.passages]):
        groups = exam.passages[owner].findings.values() if owner in exam.passages else ()
        findings = [each for group in groups for each in group if mark_of(each.judgement) == mark]
        findings = [each for each in findings if id(each) in reported]
        if not findings:
            continue
        if owner in leaves:
            title = writer.sentence(writer.publication.titles[owner])
            place = Markup('<a href="{}">{}</a>').format(writer.href(leaves[owner]), title)
        else:
            place = writer.reference(owner) if owner in writer.index else Markup.escape(owner)
        places.append((place, findings))
    return places


def _squeezed(latex: str) -> str:
    return "".join(latex.split())


PAGES: dict[str, Callable[[Writer], Sections]] = {
    "errata": _errata,
    "formula-sheet": _formula_sheet,
    "verification": _verification,
}
