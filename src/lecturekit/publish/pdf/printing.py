"""The PDFs of one build: makes them, reports their faults, and links to them."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from lecturekit.pipeline.report import as_line
from lecturekit.publish.marks import mark_of
from lecturekit.publish.pdf import downloads
from lecturekit.publish.pdf.locating import located
from lecturekit.publish.pdf.manuscript import Imprint, Rendered
from lecturekit.publish.pdf.press import Press
from lecturekit.publish.publication import Publication

_INSTRUCTORS = "Instructor’s edition: includes private solutions"


class Printing:
    """A strict build fails on a fault. Any other has it among its `warnings`, and goes on."""

    def __init__(self, publication: Publication, press: Press) -> None:
        self._publication, self.press = publication, press
        self._pages: dict[str, Rendered] = {}
        self.warnings: list[str] = []

    def start(self, pages: Sequence[Rendered], imprint: Imprint, terms: Sequence[str]) -> None:
        publication, report = self._publication, self._publication.report
        self._pages = {page.url: page for page in pages}
        if report.failures(publication.exam.settings.strict):
            return
        marks = [mark_of(finding.judgement) for finding in report.links]
        imprint = replace(
            imprint,
            copyright=Markup(imprint.copyright).striptags(),
            unsettled=marks.count("unsettled"),
            edition=_INSTRUCTORS if publication.edition.is_instructors else "",
        )
        filled = (
            replace(page, title=Markup(page.title).striptags(), html=publication.fill(page.html))
            for page in pages
        )
        self.press.start(filled, imprint, terms)

    def finish(self) -> None:
        exam = self._publication.exam
        problems = sorted({located(fault, exam) for fault in self.press.finish()})
        self.warnings = list(map(as_line, problems))
        if exam.settings.strict or not self.press.is_complete:
            exam.report.problems += problems

    def links(self, url: str) -> Markup:
        return downloads.links(url, self._pages.get(url), self.press.paths)
