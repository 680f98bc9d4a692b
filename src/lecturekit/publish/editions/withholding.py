"""Takes private solutions out of an examined course, with all that only they show.

They have been checked by then. No page, index or PDF is made from anything but what is left.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from lecturekit.notation.passage import Formula
from lecturekit.notation.scanner import Directive, Page, scan_bytes
from lecturekit.pipeline.directives import PLACING, Call, calls, parse
from lecturekit.pipeline.examination import Examination
from lecturekit.pipeline.expanding import expanded
from lecturekit.pipeline.judging import judge_passages
from lecturekit.pipeline.passages import Passage, page_passage
from lecturekit.pipeline.report import Finding
from lecturekit.publish.editions.attachments import attachments
from lecturekit.publish.editions.choosing import Edition
from lecturekit.publish.editions.cutting import Cut, cut, parts


@dataclass(frozen=True)
class Withheld:
    """`names` gives the exercise of each thing that only its solution shows.

    `pages` are the files that lost some text, and `attachments` paths in the docs folder.
    """

    exercises: Collection[str] = ()
    names: dict[str, str] = field(default_factory=dict)
    pages: Collection[str] = ()
    attachments: Collection[str] = ()

    def public(self, page: Page) -> Page:
        """A block that repeats a withheld thing, as for revision, points to its exercise."""
        left = cut(page, self.exercises).left
        text = left.source.text
        for piece in reversed(left.pieces):
            call = parse(piece.item) if isinstance(piece.item, Directive) else None
            if isinstance(call, Call) and call.word in PLACING and call.name in self.names:
                pointer = f"{{{{ ref {self.names[call.name]} }}}}"
                text = text[: piece.span[0]] + pointer + text[piece.span[1] :]
        return left if text == left.source.text else scan_bytes(text.encode(), left.source.file)

    def reported(self, page: Page, passage: Passage) -> Iterator[Finding]:
        """The verdicts on a question's wrong display are its answer, the true links' as well."""
        asked = {
            passage.places[number]
            for number, name, _ in parts(page)
            if name in self.exercises and isinstance(page.pieces[number].item, Formula)
        }
        for block, findings in passage.findings.items():
            if not (block in asked and any(each.is_erratum for each in findings)):
                yield from findings


def withhold(exam: Examination, exercises: Collection[str], edition: Edition) -> Withheld:
    """Change `exam` to hold only what students may see."""
    cuts = {file: cut(page, exercises) for file, page in exam.pages.items()}
    # What the questions need in order to be put: a result to be shown, or a wrong chain.
    asked = {
        call: exercise
        for each in cuts.values()
        for call, exercise, _ in _calls_within(each.left, exercises)
        if call.word in ("result", "wrong-step")
    }
    names = _private_names(exam, cuts.values(), exercises, asked)
    withheld = Withheld(exercises, names)
    public = {file: withheld.public(page) for file, page in exam.pages.items()}
    changed = {
        file: expanded(page, exam.settings.macros)
        for file, page in public.items()
        if page is not exam.pages[file]
    }

    exam.pages |= changed
    exam.passages |= {file: page_passage(page, exam.values) for file, page in changed.items()}
    left = {f"{file}, public": exam.passages[file] for file in changed}
    judge_passages(left, exam.settings, exam.report)
    quoted = {call.name for call in asked}
    for name in names.keys() - quoted:
        exam.course.forget(name)
        exam.passages.pop(name, None)
        exam.keys.pop(name, None)
    exam.unlisted = names.keys() & quoted
    _reduce_report(exam, withheld)
    return replace(withheld, pages=set(changed), attachments=_only_attached(cuts, edition))


def _calls_within(page: Page, exercises: Collection[str]) -> Iterator[tuple[Call, str, str]]:
    for number, exercise, part in parts(page):
        item = page.pieces[number].item
        call = parse(item) if exercise in exercises and isinstance(item, Directive) else None
        if isinstance(call, Call):
            yield call, exercise, part


def _private_names(
    exam: Examination, cuts: Collection[Cut], exercises: Collection[str], asked: dict[Call, str]
) -> dict[str, str]:
    names = {call.name: exercise for call, exercise in asked.items() if call.word == "wrong-step"}
    names |= {
        call.name: exercise
        for page in exam.pages.values()
        for call, exercise, part in _calls_within(page, exercises)
        if call.word in PLACING and part in ("answer", "solution")
    }
    shown = {
        call.name
        for each in cuts
        for call in calls(each.left)
        if (call.word in PLACING and not call.option)
        or (call.word == "wrong-step" and call not in asked)
    }
    return {name: exercise for name, exercise in names.items() if name not in shown}


def _reduce_report(exam: Examination, withheld: Withheld) -> None:
    """Keep the links that students can read, and any that fails, since a preview must show it."""
    owners = list(exam.pages)
    if any(call.word == "errata" for file in owners for call in exam.passages[file].calls):
        owners += exam.listed_errata
    for owner in owners:  # the list grows
        named = (call.name for call in exam.passages[owner].calls if call.word != "ref")
        owners += [
            name
            for name in dict.fromkeys(named)
            if name in exam.passages and name not in withheld.names and name not in owners
        ]
    kept: list[Finding] = []
    for owner in owners:
        passage = exam.passages[owner]
        if owner in exam.pages:
            kept += withheld.reported(exam.pages[owner], passage)
        else:
            kept += (finding for group in passage.findings.values() for finding in group)
    failing = [each for each in exam.report.findings if each.fails(exam.settings.strict)]
    exam.report.findings = kept + [each for each in failing if each not in kept]


def _only_attached(cuts: dict[str, Cut], edition: Edition) -> set[str]:
    private, public = set[str](), set[str]()
    for file, each in cuts.items():
        path = edition.paths.get(file, file)
        public |= attachments(each.left.source.text, path)
        private |= attachments("\n".join(each.taken.values()), path)
    return private - public
