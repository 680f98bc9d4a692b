"""The way through: run the course, find every link, judge it, and report."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from lecturekit.authoring.errata import Erratum
from lecturekit.authoring.explorers import OF_FAMILY
from lecturekit.authoring.values import Value
from lecturekit.checker.verdicts import Verdict
from lecturekit.notation.macros import shared_faults
from lecturekit.notation.scanner import Page, scan_bytes
from lecturekit.notation.source import Problem
from lecturekit.pipeline import directives
from lecturekit.pipeline.answers import Key, answer_keys
from lecturekit.pipeline.course import Course, gathered
from lecturekit.pipeline.expanding import expanded
from lecturekit.pipeline.judging import judge_passages
from lecturekit.pipeline.labs.pages import lab_page
from lecturekit.pipeline.passages import Passage, card_passage, declared_passage, page_passage
from lecturekit.pipeline.references import reference_faults
from lecturekit.pipeline.report import Report
from lecturekit.pipeline.running import Place, Runner
from lecturekit.pipeline.settings import Settings

_MOST_COMPARISONS = 10_000


@dataclass
class Examination:
    """`passages` holds those of pages by file, and those of declarations and cards by name."""

    settings: Settings
    pages: dict[str, Page]
    course: Course = field(default_factory=Course)
    passages: dict[str, Passage] = field(default_factory=dict)
    report: Report = field(default_factory=Report)
    keys: dict[str, Key] = field(default_factory=dict)
    # Errata that an exercise asks about, and whose answer this edition withholds.
    unlisted: set[str] = field(default_factory=set)

    @property
    def listed_errata(self) -> dict[str, Erratum]:
        return {n: each for n, each in self.course.every(Erratum).items() if n not in self.unlisted}

    @property
    def values(self) -> dict[str, str]:
        return {name: item.latex for name, item in self.course.every(Value).items()}


def examine_pages(pages: Sequence[Page], settings: Settings) -> Examination:
    """Check the pages' own equations. This runs none of the author's code."""
    exam = _unjudged(pages, settings, Course(), {})
    exam.report.unchecked = [
        call.problem(f"not checked: {call.word} {call.name} needs the course; pass -f mkdocs.yml")
        for passage in exam.passages.values()
        for call in passage.calls
        if directives.FORMS[call.word].names not in ("", "new")
    ]
    judge_passages(exam.passages, settings, exam.report)
    return exam


def examine_project(
    pages: Sequence[Page],
    settings: Settings,
    meanwhile: Callable[[Examination], object] = lambda _: None,
) -> Examination:
    """Check the pages, the whole course, and the names that tie them together.

    While workers are busy, `meanwhile` gets a draft with the passages that are known by then.
    It may be called again, so it should keep what it makes.
    """
    cards, explorers = _families_shown(pages)
    with settings.pool:
        runner = Runner(settings, cards, explorers, _drafted(pages, settings))
        try:
            runner.wait_for("module")
            if runner.is_busy:  # only the cache keeps anything of this
                draft = _unjudged(pages, settings, gathered(runner), cards)
                judge_passages(draft.passages, draft.settings, Report(), lambda: meanwhile(draft))
                meanwhile(draft)  # if the links were too few to go to the workers
            runner.wait_for()
        finally:
            runner.cancel()
        exam = _unjudged(pages, settings, gathered(runner), cards)
        judge_passages(exam.passages, exam.settings, exam.report, lambda: meanwhile(exam))
    _check_whole(exam)
    return exam


def _families_shown(pages: Sequence[Page]) -> tuple[dict[str, Place], dict[str, Place]]:
    """Where each family's card, and where its explorer, is first asked for."""
    cards: dict[str, Place] = {}
    explorers: dict[str, Place] = {}
    for call in (call for page in pages for call in directives.calls(page)):
        if call.word == "card":
            cards.setdefault(call.name, (call.title.file, call.title.line))
        if call.word == "explorer" and call.name.endswith(OF_FAMILY):
            family = call.name.removesuffix(OF_FAMILY)
            explorers.setdefault(family, (call.title.file, call.title.line))
    return cards, explorers


def _unjudged(
    pages: Sequence[Page], settings: Settings, course: Course, cards: Mapping[str, Place]
) -> Examination:
    settings = replace(settings, families=course.printings)
    remembered = settings.cache.remembered
    pages = [*pages, *(remembered(file, lab_page, lab) for file, lab in course.labs.items())]
    exam = Examination(settings, {}, course)
    exam.report.problems += shared_faults(settings.macros)
    values = exam.values
    for file, page in ((page.source.file, page) for page in pages):
        exam.pages[file] = remembered(file, expanded, page, settings.macros)
        exam.passages[file] = remembered(file, page_passage, exam.pages[file], values)
        exam.report.problems += directives.faults(exam.pages[file])
    for name, item in course.declarations.items():
        comparisons = course.comparisons.get(name, [])
        exam.passages[name] = remembered(name, declared_passage, item, comparisons, values)
    for name, card in course.cards.items():
        if name in cards:
            exam.passages[name] = card_passage(card, *cards[name])
    return exam


def _check_whole(exam: Examination) -> None:
    """Find the faults that no passage has by itself, and the keys of the graded answers."""
    course, settings = exam.course, exam.settings
    calls = [call for passage in exam.passages.values() for call in passage.calls]
    problems = exam.report.problems
    problems += course.problems
    problems += reference_faults(calls, course)
    exam.keys, ungradable = answer_keys(exam.passages, course, settings.cache)
    problems += ungradable
    for name, erratum in course.every(Erratum).items():
        problems += _unconfirmed(erratum, exam.passages[name])
    comparisons = [each for group in course.comparisons.values() for each in group]
    for excess in comparisons[_MOST_COMPARISONS:][:1]:
        message = f"with over {_MOST_COMPARISONS} comparisons, some may fail by chance"
        problems.append(Problem(excess.label.file, excess.label.line, message))


def _drafted(pages: Sequence[Page], settings: Settings) -> set[str]:
    """The names that only drafts show. A fault in one is the draft's, so they are left out."""
    drafts = (scan_bytes(path.read_bytes(), str(path)) for path in settings.drafts)
    calls = (call for draft in drafts for call in directives.calls(draft))
    names = {call.name for call in calls if call.word not in ("ref", "value", "graded")}
    if not names:
        return names
    return names - {call.name for page in pages for call in directives.calls(page)}


def _unconfirmed(erratum: Erratum, passage: Passage) -> Iterator[Problem]:
    """A correction must hold even where the site is not strict."""
    steps = range(len(erratum.wrong), len(passage.places))
    findings = [finding for number in steps for finding in passage.checked(number)[1]]
    judgements = [finding.judgement for finding in findings]
    is_settled = not any(j.fails(strict=True) or j.verdict is Verdict.SKIPPED for j in judgements)
    if not is_settled or (erratum.wrong and not any(j.verdict.confirms for j in judgements)):
        verdicts = ", ".join(judgement.verdict for judgement in judgements) or "it has no link"
        latex = erratum.corrected[0].latex
        message = f"the correction of {erratum.name.text} is not confirmed ({verdicts})"
        yield Problem(latex.file, latex.line, message)
