"""Finds the LaTeX that can't be typeset, before any page is written."""

from collections.abc import Iterator

from lecturekit.authoring.errata import Erratum
from lecturekit.notation.passage import Formula, Given
from lecturekit.notation.source import Problem, Source
from lecturekit.pipeline.course import Course
from lecturekit.pipeline.passages import Passage, lines_of
from lecturekit.publish.katex import Typesetter
from lecturekit.publish.lines import likely_parts, lines
from lecturekit.publish.numbering import label_faults


def passage_typos(passage: Passage, typesetter: Typesetter) -> Iterator[Problem]:
    yield from label_faults(passage.blocks)
    formulas = list(_formulas(passage))
    typesetter.prepare(
        (part, is_display)
        for source, is_display in formulas
        for part in (likely_parts(source) if is_display else [source.text])
    )
    for source, is_display in formulas:
        yield from _typo(source, typesetter, is_display)


def quotation_typos(course: Course, typesetter: Typesetter) -> Iterator[Problem]:
    """An erratum's unjudged line is in no passage, but is typeset all the same."""
    for erratum in course.every(Erratum).values():
        if erratum.quoted:
            yield from _typo(erratum.quoted, typesetter, display=True)


def _formulas(passage: Passage) -> Iterator[tuple[Source, bool]]:
    """Each with whether it is a display."""
    for block in passage.blocks:
        if isinstance(block, Given):
            yield from ((declaration, False) for declaration in lines_of(block.source))
        elif isinstance(block, Formula):
            yield block.source, not block.inline


def _typo(source: Source, typesetter: Typesetter, display: bool) -> Iterator[Problem]:
    # A display that could be cut has been typeset piece by piece.
    if display and lines(source, (), typesetter)[0].pieces != (source.text,):
        return
    result = typesetter.typeset(source.text, display)
    if result.error:
        line = source.line_at(min(result.offset, len(source.text.rstrip())))
        yield Problem(source.file, line, f"this LaTeX can't be typeset: {result.error}")
