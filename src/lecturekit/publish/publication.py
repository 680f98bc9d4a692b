"""One build's checked course, ready for its pages to be rendered. This knows nothing of MkDocs."""

import re
from collections.abc import Callable, Mapping, Sequence

from markupsafe import Markup, escape

from lecturekit.notation.scanner import Directive, Page, scan
from lecturekit.notation.source import Problem, Source
from lecturekit.pipeline import directives
from lecturekit.pipeline.examination import Examination, examine_project
from lecturekit.pipeline.expanding import expanded
from lecturekit.pipeline.fingerprints import digest_of
from lecturekit.pipeline.judging import judge_passages
from lecturekit.pipeline.passages import Passage, page_passage
from lecturekit.pipeline.references import unknown_names
from lecturekit.pipeline.report import Finding, Report
from lecturekit.pipeline.settings import Settings
from lecturekit.publish.editions.choosing import Edition
from lecturekit.publish.editions.cutting import cut
from lecturekit.publish.editions.withholding import Withheld, withhold
from lecturekit.publish.index import Leaf, Target, make_index, page_title
from lecturekit.publish.katex import Typesetter
from lecturekit.publish.ledger import Ledger
from lecturekit.publish.typos import passage_typos, quotation_typos

_STAND_IN = re.compile(r'<span data-lk-late="(\d+)">[^<]*</span>')
_UNCUT = "{} is private, so its answer and solution must begin in the page's own file"


class Publication:
    """Once it is arranged, all that a page can look up is either in the `ledger` or in `stamp`.

    `texts` holds each page as it was read, private solutions included.
    """

    def __init__(
        self,
        pages: Sequence[Page],
        settings: Settings,
        edition: Edition,
        typesetter: Typesetter,
        meanwhile: Callable[[], object],
    ) -> None:
        """`meanwhile` is work that can be done ahead, while the workers are busy."""

        def work_ahead(draft: Examination) -> None:
            self._typos(draft.passages)
            meanwhile()

        self.typesetter, self.edition, self.ledger = typesetter, edition, Ledger()
        self._cache, self.progress = settings.cache, settings.progress
        self.exam = examine_project(pages, settings, work_ahead)
        self.report = self.exam.report
        self.values = self.exam.values
        self.texts = {file: page.source.text for file, page in self.exam.pages.items()}
        self.leaves: dict[str, Leaf] = {}
        self.index: dict[str, Target] = {}
        self.titles: dict[str, Source] = {}
        self.sentences: dict[str, Markup] = {}  # those that read the same in every page
        self._late: list[str] = []
        self.report.problems += self._typos(self.exam.passages)
        self.report.problems += quotation_typos(self.exam.course, typesetter)
        examined = list(self.exam.pages.values())
        misnamed = list(edition.faults(examined, settings.drafts))
        self.report.problems += misnamed
        # Where an exercise or its name can't be made out, its solution can't be withheld.
        self.may_leak = bool(edition.private and not edition.is_instructors) and any(
            [*misnamed, *page.problems, *directives.faults(page)] for page in examined
        )
        self.private = edition.private_exercises(examined)
        self.withheld = Withheld()
        if self.private and not edition.is_instructors:
            self.withheld = withhold(self.exam, self.private, edition)
            # A solution may have defined a macro.
            left = {f"{file}, public": self.exam.passages[file] for file in self.withheld.pages}
            self.report.problems += self._typos(left)

    @property
    def stamp(self) -> str:
        withheld = [sorted(self.withheld.names.items()), sorted(self.exam.unlisted)]
        edition = [self.edition.is_instructors, sorted(self.private), withheld]
        return digest_of(
            [self.leaves, edition, self.exam.settings.families, self.typesetter.version]
        )

    def public(self, file: str, markdown: str) -> str:
        """A page's Markdown, as this edition has it."""
        if file not in self.withheld.pages:
            return markdown
        return self.withheld.public(scan(Source(markdown, file, 1))).source.text

    def arrange(self, leaves: Sequence[Leaf]) -> None:
        """Take the pages in their reading order, which gives everything its number."""
        self.leaves = {leaf.file: leaf for leaf in leaves}
        self.index = make_index(self.exam, [k for k in leaves if k.file in self.exam.pages])
        self.titles = {file: page_title(page) for file, page in self.exam.pages.items()}
        self._watch_tables()

    def defer(self, html: str, text: str = "") -> Markup:
        """A stand-in until `fill`: search and the table of contents see only its text."""
        self._late.append(html)
        return Markup(f'<span data-lk-late="{len(self._late) - 1}">{escape(text)}</span>')

    def fill(self, html: str) -> str:
        return _STAND_IN.sub(lambda found: self.fill(self._late[int(found[1])]), html)

    def checked(self, file: str, markdown: str, body: str) -> tuple[Page, Passage, int]:
        """The page that `markdown` is, its passage, and the offset of `markdown` in its text.

        `body` is the page as MkDocs read it. If a snippet or a plugin has changed it since,
        whatever is new in it is checked now.
        """
        page = self.exam.pages.get(file)
        on_disk = page.source.text.rstrip() if page else ""
        if page and markdown.rstrip() == body.rstrip() and on_disk.endswith(body.rstrip()):
            return page, self.exam.passages[file], len(on_disk) - len(body.rstrip())
        first_line = 1 + max(0, on_disk.count("\n") - body.rstrip().count("\n"))
        changed = expanded(scan(Source(markdown, file, first_line)), self.exam.settings.macros)
        return changed, self._check_late(changed, page), 0

    def _watch_tables(self) -> None:
        exam, course, watched = self.exam, self.exam.course, self.ledger.watched
        self.index = watched("index", self.index)
        self.titles = watched("titles", self.titles)
        self.values = watched("values", self.values)
        exam.keys = watched("keys", exam.keys)
        exam.pages = watched("pages", exam.pages, lambda page: page.source.text)
        exam.passages = watched(
            "passages", exam.passages, lambda p: (p.blocks, p.findings, p.places, p.labels, p.calls)
        )
        for table, entries in vars(course).items():
            if isinstance(entries, dict) and entries is not course.inputs:
                setattr(course, table, watched(table, entries))

    def _typos(self, passages: Mapping[str, Passage]) -> list[Problem]:
        typos = []
        for done, (owner, passage) in enumerate(passages.items()):
            stamp = passage.stamp, self.typesetter.version
            if (found := self._cache.get("typos", owner, list[Problem], stamp)) is None:
                self.progress.report("Typesetting", done, len(passages))
                found = list(passage_typos(passage, self.typesetter))
                self._cache.put("typos", owner, found, stamp)
            typos += found
        return typos

    def _check_late(self, page: Page, original: Page | None) -> Passage:
        passage, late, file = page_passage(page, self.values), Report(), page.source.file
        judge_passages({f"{file}, rendered": passage}, self.exam.settings, late)
        late.problems += [*directives.faults(page), *passage_typos(passage, self.typesetter)]
        calls = [call for each in self.exam.passages.values() for call in each.calls]
        named = [call for call in passage.calls if call.name not in self.withheld.names]
        late.problems += unknown_names(named, calls, self.exam.course)
        late.problems += [
            Problem(page.source.file, page.source.line, _UNCUT.format(name))
            for name in cut(page, self.withheld.exercises).taken
        ]
        written = (
            {(d.word, d.arguments) for d in directives.directives(original)} if original else ()
        )
        late.problems += [
            _out_of_place(directive)
            for directive in directives.directives(page)
            if directive.word in directives.PLACING
            and (directive.word, directive.arguments) not in written
        ]
        shown = list(self.withheld.reported(page, passage))
        own = self.exam.passages[file].findings.values() if original else ()
        if late.problems or {*map(_identity, shown)} - {_identity(f) for each in own for f in each}:
            self.ledger.spoil()
        seen = set(map(_identity, self.report.findings))
        self.report.findings += [each for each in shown if _identity(each) not in seen]
        said = {problem.message for problem in self.report.problems}
        self.report.problems += [each for each in late.problems if each.message not in said]
        return passage


def _identity(finding: Finding) -> tuple[str, bool]:
    claim = finding.link.claim
    words = f"{claim.left} = {claim.right} {finding.judgement.verdict}".split()
    return " ".join(words), finding.is_erratum


def _out_of_place(directive: Directive) -> Problem:
    message = (
        f"{directive.word} {directive.arguments} must stand in a page's own file to be numbered"
    )
    return Problem(directive.file, directive.line, message)
