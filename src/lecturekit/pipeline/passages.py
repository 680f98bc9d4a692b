"""Turns pages and declarations into passages: the one form in which everything gets checked."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from lecturekit.authoring.declaring import Declaration
from lecturekit.authoring.derivations import Derivation, Step
from lecturekit.authoring.errata import Erratum
from lecturekit.authoring.explorers import Explorer
from lecturekit.authoring.figures import Figure
from lecturekit.authoring.maps import FamilyMap
from lecturekit.authoring.simulations import Comparison, Simulation
from lecturekit.distributions.cards import Card
from lecturekit.notation.delimiters import lone_brace
from lecturekit.notation.layout import Row, layout
from lecturekit.notation.passage import Block, Formula, Given, Heading
from lecturekit.notation.scanner import DIRECTIVE, Directive, Page, scan_sentence
from lecturekit.notation.source import Problem, Source, UnreadableError
from lecturekit.pipeline.directives import Call, parse
from lecturekit.pipeline.fingerprints import digest_of
from lecturekit.pipeline.report import Finding

_BELOW_HEADINGS = 7


@dataclass
class Passage:
    """`calls` are its directives. Judging fills `findings`, by the index of the block."""

    values: Mapping[str, str]
    blocks: list[Block] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    findings: dict[int, list[Finding]] = field(default_factory=dict)
    # Where each of a page's pieces went, or each of a declaration's steps.
    places: dict[int, int] = field(default_factory=dict)
    # The piece of a page that each label names.
    labels: dict[str, int] = field(default_factory=dict)

    @cached_property
    def stamp(self) -> str:
        """Stands for the blocks. Ask only when all are there."""
        return digest_of(self.blocks)

    def checked(self, number: int) -> tuple[Formula, list[Finding]]:
        """The formula that was made of this piece or step, and its links."""
        formula = self.blocks[self.places[number]]
        assert isinstance(formula, Formula)
        return formula, self.findings.get(self.places[number], [])

    def add_formula(self, formula: Formula, number: int | None = None) -> None:
        if number is not None:
            self.places[number] = len(self.blocks)
        source = formula.source
        for quoted in _quoted_values(source):
            line = source.line_at(quoted.start())
            self.add_directive(Directive("value", quoted["arguments"], source.file, line))
        if (at := lone_brace(source.text)) is not None:  # it may hide an equals sign
            fault = "is never closed" if source.text[at] == "{" else "closes nothing"
            self.problems.append(Problem(source.file, source.line_at(at), f"this brace {fault}"))
        source = with_values(source, self.values)
        self.blocks.append(replace(formula, source=source))
        for row in () if formula.inline or "&" not in source.text else rows(source.text):
            if row.reason:
                self.add_sentences(Source(row.reason, source.file, source.line_at(row.span[1])))

    def add_directive(self, directive: Directive, in_sentence: bool = False) -> None:
        call = parse(directive)
        if isinstance(call, Problem):
            self.problems.append(call)
        else:
            self.calls.append(call)
            if not in_sentence:
                self.add_sentences(call.title)

    def add_sentences(self, *sentences: Source) -> None:
        """The equations in a title, a reason or a caption are printed, so they are checked too."""
        for sentence in map(scan_sentence, sentences):
            self.problems += sentence.problems
            for item in (piece.item for piece in sentence.pieces):
                if isinstance(item, Formula):
                    self.add_formula(replace(item, inline=True))
                elif isinstance(item, Directive):
                    self.add_directive(item, in_sentence=True)

    def add_given(self, lines: Source | None, narrows: bool = False) -> None:
        if lines and lines.text.strip():
            self.blocks.append(Given(lines, narrows))

    def add_steps(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self.add_given(step.also, narrows=True)
            self.add_formula(Formula(step.latex, moves=step.moves), len(self.places))
            self.add_sentences(step.reason)
            self.add_citations(step.uses)

    def add_citations(self, names: Iterable[Source]) -> None:
        self.calls += [
            Call("ref", name.text, False, Source("", name.file, name.line), False) for name in names
        ]


def rows(latex: str) -> tuple[Row, ...]:
    """A formula that can't be laid out is one row. Finding its links reports why."""
    try:
        return layout(latex).rows
    except UnreadableError:
        return (Row((0, len(latex))),)


def with_values(source: Source, values: Mapping[str, str]) -> Source:
    """Put computed values into a formula. One that is not known can't be read, so none passes."""
    text = source.text
    for quoted in reversed(_quoted_values(source)):
        latex = values.get(quoted["arguments"].strip(), "?")
        text = f"{text[: quoted.start()]} {latex} {text[quoted.end() :]}"
    return replace(source, text=text)


def page_passage(page: Page, values: Mapping[str, str]) -> Passage:
    passage = Passage(values, problems=list(page.problems))
    exercises, label = 0, ""
    for number, item in enumerate(piece.item for piece in page.pieces):
        if isinstance(item, Formula):
            passage.add_formula(item, number)
            if label:
                passage.labels[label], label = number, ""
        elif isinstance(item, Given | Heading):
            passage.blocks.append(item)
        elif isinstance(item, Directive):
            # An exercise is a section of its own. Each lies deeper than the last, so that it
            # ends its own declarations but not those that were made between the two.
            if item.word in ("exercise", "end"):
                exercises += item.word == "exercise"
                passage.blocks.append(Heading(_BELOW_HEADINGS + exercises))
            passage.add_directive(item)
            label = item.arguments.partition(" ")[0] if item.word == "label" else ""
    return passage


def declared_passage(
    item: Declaration, comparisons: Sequence[Comparison], values: Mapping[str, str]
) -> Passage:
    passage = Passage(values)
    if isinstance(item, Derivation):
        passage.add_given(item.given)
        passage.add_steps(item.steps)
        passage.add_sentences(item.title)
    elif isinstance(item, Erratum):
        passage.add_given(item.given)
        passage.blocks.append(Heading(1))
        passage.add_steps(item.wrong)
        passage.blocks.append(Heading(1))
        passage.add_given(item.needs, narrows=True)
        passage.add_steps(item.corrected)
        passage.add_sentences(item.title, item.heading, item.explanation)
        passage.add_citations(item.see)
    elif isinstance(item, Figure):
        passage.add_given(item.given)
        passage.add_sentences(item.caption)
    elif isinstance(item, Explorer):
        passage.add_given(item.given)
        passage.add_steps(item.claims)
        passage.add_sentences(item.caption)
    elif isinstance(item, FamilyMap):
        passage.add_sentences(item.caption, *(arrow.explanation for arrow in item.arrows))
        passage.add_citations(place.see for place in item.places)
        passage.add_citations(arrow.see for arrow in item.arrows)
    elif isinstance(item, Simulation):
        passage.add_given(item.given)
        passage.add_sentences(item.title, *dict.fromkeys(each.label for each in comparisons))
    return passage


def card_passage(card: Card, file: str, line: int) -> Passage:
    """A card's facts are derived, not typed, so they are located at the directive that asks."""
    passage = Passage({})
    for number, fact in enumerate(card.facts):
        if fact.claim:
            passage.blocks.append(Heading(1))
            passage.add_given(Source("\n".join(fact.given), file, line))
            passage.add_formula(Formula(Source(fact.claim, file, line)), number)
    return passage


def lines_of(block: Source | None) -> Iterator[Source]:
    """The declarations of a block, each at its own line."""
    for found in re.finditer(r"\S.*", block.text) if block else ():
        assert block is not None
        yield Source(found[0].strip(), block.file, block.line_at(found.start()))


def _quoted_values(source: Source) -> list[re.Match[str]]:
    return [found for found in DIRECTIVE.finditer(source.text) if found["word"] == "value"]
