"""Finds the line of a fault in the author's files, since a rendered page knows no lines."""

from collections.abc import Iterator

from lecturekit.notation.passage import Formula
from lecturekit.notation.source import Problem, Source
from lecturekit.pipeline.examination import Examination
from lecturekit.publish.pdf.manuscript import Fault


def located(fault: Fault, exam: Examination) -> Problem:
    """At the page's first line, if the clue is nowhere as it stands."""
    clue = _squeezed(fault.clue)
    for source in _sources(fault.file, exam) if clue else ():
        if (offset := _squeezed(source.text).find(clue)) >= 0:
            kept = [n for n, character in enumerate(source.text) if _squeezed(character)]
            return Problem(source.file, source.line_at(kept[offset]), fault.message)
    return Problem(fault.file, 1, fault.message)


def _sources(file: str, exam: Examination) -> Iterator[Source]:
    if file in exam.pages:
        yield exam.pages[file].source
    for name, passage in exam.passages.items():
        if name not in exam.pages:
            yield from (block.source for block in passage.blocks if isinstance(block, Formula))


def _squeezed(text: str) -> str:
    return "".join(text.replace("&", "").split())
