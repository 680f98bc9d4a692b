r"""The numbers of a page's displayed lines, as `\tag` sets them and `\eqref` quotes them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lecturekit.authoring.locating import Written
from lecturekit.notation.passage import Block, Formula
from lecturekit.notation.source import Problem, Source
from lecturekit.pipeline.directives import suggestion
from lecturekit.publish.katex import Typesetter
from lecturekit.publish.lines import Line

REFERENCE = re.compile(r"\\(?P<bracketed>eq)?ref\{(?P<name>[^{}]*)\}")
_LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
_TAG = re.compile(r"\\tag\*?\s*(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\w))")


@dataclass(frozen=True)
class Marked:
    """A line without its tag, and what its author marked it with."""

    line: Line
    tag: str
    labels: tuple[str, ...]


def marked(source: Source, lines: Sequence[Line], typesetter: Typesetter) -> list[Marked]:
    """What stands outside every line, as after an inner environment, marks the last."""
    texts = [" ".join([line.left, *line.pieces]) for line in lines]
    labels = [_LABEL.findall(text) for text in texts]
    tags = [_TAG.findall(text) for text in texts]
    for found, pattern in ((labels, _LABEL), (tags, _TAG)):
        placed = {each for group in found for each in group}
        found[-1] += [each for each in pattern.findall(source.text) if each not in placed]
    result = []
    for line, names, own in zip(lines, labels, tags, strict=True):
        tag = typesetter.typeset(rf"\text{{{''.join(own[0])}}}").text if len(own) == 1 else ""
        if tag:
            pieces = tuple(_TAG.sub("", piece) for piece in line.pieces)
            line = Line(_TAG.sub("", line.left), pieces, line.findings, line.reason)
        result.append(Marked(line, tag, tuple(name.strip() for name in names)))
    return result


def as_text(number: str) -> str:
    """LaTeX that prints a number, whatever characters its tag has."""
    return r"\text{" + re.sub(r"[\\{}$&#%_^~]", lambda c: rf"\char{ord(c[0])} ", number) + "}"


def label_faults(blocks: Sequence[Block]) -> Iterator[Problem]:
    r"""A `\label` belongs to a display typed in a page, and is known in that page alone."""
    formulas = [block for block in blocks if isinstance(block, Formula)]
    lines: dict[str, int] = {}
    for source in (f.source for f in formulas if not (f.inline or isinstance(f.source, Written))):
        for found in _LABEL.finditer(source.text):
            name, line = found[1].strip(), source.line_at(found.start())
            if name in lines:
                yield Problem(
                    source.file, line, f"the label {name} is taken, at line {lines[name]}"
                )
            lines.setdefault(name, line)
    for source in (formula.source for formula in formulas):
        for found in REFERENCE.finditer(source.text):
            if (name := found["name"].strip()) not in lines:
                message = rf"no display of this page has \label{{{name}}}{suggestion(name, lines)}"
                yield Problem(source.file, source.line_at(found.start()), message)
