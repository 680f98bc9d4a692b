"""The PDFs of one build: makes them, reports their faults, and links to them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from markupsafe import Markup

from lecturekit.pipeline.report import as_line
from lecturekit.publish.marks import mark_of
from lecturekit.publish.pdf import downloads
from lecturekit.publish.pdf.locating import located
from lecturekit.publish.pdf.manuscript import Imprint, Rendered
from lecturekit.publish.pdf.press import Run, print_all
from lecturekit.publish.publication import Publication

_INSTRUCTORS = "Instructor’s edition: includes private solutions"


class Printing:
    """A strict build fails on a fault. Any other has it among its `warnings`, and goes on."""

    def __init__(
        self,
        publication: Publication,
        pages: Sequence[Rendered],
        imprint: Imprint,
        site: Path,
        terms: Sequence[str],
        fonts: Path | None,
    ) -> None:
        report, settings = publication.report, publication.exam.settings
        self._pages = {page.url: page for page in pages}
        self._run = Run()
        if not report.failures(settings.strict):
            marks = [mark_of(finding.judgement) for finding in report.links]
            imprint = replace(
                imprint,
                copyright=Markup(imprint.copyright).striptags(),
                unsettled=marks.count("unsettled"),
                edition=_INSTRUCTORS if publication.edition.is_instructors else "",
            )
            filled = (
                replace(
                    page, title=Markup(page.title).striptags(), html=publication.fill(page.html)
                )
                for page in pages
            )
            self._run = print_all(filled, imprint, site, settings, terms, fonts)
        problems = sorted({located(fault, publication.exam) for fault in self._run.faults})
        self.warnings = list(map(as_line, problems))
        if settings.strict or not self._run.complete:
            report.problems += problems

    def links(self, url: str) -> Markup:
        return downloads.links(url, self._pages.get(url), self._run.written)
