"""Puts converted pages together as the book, its chapters, the problem sheet and the formulas."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import groupby

from lecturekit.publish.marks import MEANINGS
from lecturekit.publish.pdf import downloads, indexing, places
from lecturekit.publish.pdf.exhibits import posed, solution_place
from lecturekit.publish.pdf.manuscript import Converted, Imprint
from lecturekit.publish.pdf.syntax import arguments, array, call, content, string


@dataclass(frozen=True)
class Volume:
    """`path` is the PDF's, in the site. `file` is the page that its faults are laid to."""

    path: str
    file: str
    source: str


def volumes(pages: Sequence[Converted], imprint: Imprint) -> Iterator[Volume]:
    numbers = {place: number for each in pages for place, number in each.numbers.items()}
    numbers |= {
        places.key(p.page.url): f"Chapter {p.page.chapter}" for p in pages if p.page.chapter
    }

    brief = {place: number.removeprefix("Derivation ") for place, number in numbers.items()}
    indexed = {mention.place for each in pages for mention in each.mentions}
    facts = arguments(**{name: string(str(fact)) for name, fact in asdict(imprint).items()})

    def source(template: str, name: str, body: str) -> str:
        opening = f'#import "{template}.typ": *\n#let imprint = {facts}\n'
        opening += f"#show: volume.with(imprint, {string(name)})\n"
        cited = brief if template == "sheet" else numbers
        return opening + places.resolved(body, cited, indexed if template == "book" else ())

    home = pages[0].page.file
    yield Volume(downloads.BOOK, home, source("book", "", "\n".join(_book(pages, imprint))))
    for each in (each for each in pages if each.page.chapter):
        page, body = each.page, _chapter(each, 1) + _solutions([each], "closing")
        yield Volume(downloads.of_chapter(page), page.file, source("offprint", page.title, body))
    if problems := "\n".join(_problems(pages)):
        body = call("chapter", "1", string(""), "[Problem sheet]", content(problems))
        yield Volume(downloads.PROBLEMS, home, source("offprint", "Problem sheet", body))
    if sheet := next((each for each in pages if each.sheet), None):
        body = "\n".join(sheet.sheet)
        yield Volume(downloads.FORMULAS, sheet.page.file, source("sheet", "Formula sheet", body))


def _book(pages: Sequence[Converted], imprint: Imprint) -> Iterator[str]:
    yield call(
        "title-pages",
        "imprint",
        str(any(each.page.chapter for each in pages)).lower(),
        array(array(map(string, pair)) for pair in MEANINGS.items()),
    )
    first = next((n for n, each in enumerate(pages) if each.page.chapter or each.page.part), 0)
    yield from (_chapter(_as_preface(each, imprint), 1) for each in pages[:first])
    yield "#show: main-matter"
    count = 0
    for title, group in groupby(pages[first:], lambda each: each.page.part):
        members = list(group)
        if title:
            count += 1
            listed = (array([_number(each), content(places.bare(each.title))]) for each in members)
            yield call("part", str(count), string(title), array(listed))
        yield from (_chapter(each, 2 if title else 1) for each in members)
    yield _solutions(pages, "appendix")
    if mentions := [mention for each in pages for mention in each.mentions]:
        yield call("index", indexing.entries(mentions))


def _as_preface(each: Converted, imprint: Imprint) -> Converted:
    """A home page that bears the book's own title would say it twice."""
    return replace(each, title="Preface") if each.title == f"#{string(imprint.title)}" else each


def _chapter(each: Converted, level: int) -> str:
    """The title is printed in several places, so its anchors are set apart from it."""
    anchors = places.anchor(places.key(each.page.url)) + places.anchors_in(each.title)
    title = content(places.bare(each.title))
    return call("chapter", str(level), _number(each), title, content(anchors + each.body))


def _solutions(pages: Sequence[Converted], function: str) -> str:
    sections = []
    for each in pages:
        solutions = "\n".join(
            places.anchor(solution_place(exercise))
            + call(
                "solution",
                string(exercise.label),
                content(places.bare(exercise.title)),
                content(places.link(exercise.place, f"#set-on(<{exercise.place}>)")),
                content(exercise.folded),
            )
            for exercise in each.exercises
            if exercise.folded
        )
        if solutions:
            sections.append(
                array([_number(each), content(places.bare(each.title)), f"[{solutions}]"])
            )
    return call(function, array(sections)) if sections else ""


def _problems(pages: Sequence[Converted]) -> Iterator[str]:
    for each in (each for each in pages if each.exercises):
        yield call("section", "1", _number(each), content(places.bare(each.title)))
        for exercise in each.exercises:
            yield places.anchor(exercise.place) + posed(exercise)


def _number(each: Converted) -> str:
    return string(str(each.page.chapter or ""))
