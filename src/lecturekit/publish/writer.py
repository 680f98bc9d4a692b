"""The parts from which a page's HTML is put together: formulas, sentences, links and steps."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup, escape

from lecturekit.authoring.derivations import Derivation, Step
from lecturekit.authoring.values import grouped
from lecturekit.notation.passage import Formula
from lecturekit.notation.scanner import Directive, scan_sentence
from lecturekit.notation.source import Source
from lecturekit.pipeline.directives import Call, parse
from lecturekit.pipeline.passages import Passage, lines_of, with_values
from lecturekit.pipeline.references import has_result
from lecturekit.pipeline.report import Finding
from lecturekit.publish import marks
from lecturekit.publish.index import Leaf
from lecturekit.publish.lines import Line, lines
from lecturekit.publish.numbering import REFERENCE, as_text
from lecturekit.publish.publication import Publication
from lecturekit.publish.templating import own_templates

# A left side of more characters than this takes a line of its own, to leave the steps their room.
_LONGEST_LEFT = 13
# An inline formula of up to this many characters fits any screen, and is never broken.
_LONGEST_UNBROKEN = 22


@dataclass(frozen=True)
class Numbered:
    """A printed line with what stands beside it. `step` is set on the last line of a step."""

    line: Line
    number: str
    anchor: str
    step: Step | None = None
    narrowing: Source | None = None


class Writer:
    """Writes for one page, since links are relative and anchors must not repeat in it."""

    def __init__(self, publication: Publication, leaf: Leaf) -> None:
        self.publication, self.leaf = publication, leaf
        self.course, self.index = publication.exam.course, publication.index
        self._anchors: Counter[str] = Counter()
        self.labelled: dict[str, Numbered] = {}  # the lines of this page that have a \label
        self.referred: dict[str, None] = {}  # in the order of their first references

    def part(self, macro: str, **arguments: Any) -> Markup:
        """Call a macro of `templates/`, named as `file.macro`. All text given to it is escaped."""
        file, name = macro.split(".")
        module = (
            own_templates(self.publication.exam.settings.cache).get_template(f"{file}.html").module
        )
        return Markup(getattr(module, name)(self, **arguments).strip())

    def anchor(self, name: str) -> str:
        self._anchors[name] += 1
        return name if self._anchors[name] == 1 else f"{name}_{self._anchors[name]}"

    def math(self, latex: str, display: bool = False) -> Markup:
        if (found := REFERENCE.fullmatch(latex.strip())) and found["name"].strip() in self.labelled:
            anchor = self.labelled[found["name"].strip()].anchor
            return Markup('<a href="#{}">{}</a>').format(anchor, self._quoted_number(found))
        latex = REFERENCE.sub(lambda found: as_text(self._quoted_number(found)), latex)
        typeset = self.publication.typesetter.typeset(latex, display)
        if typeset.error:
            return Markup('<code class="lk-typo">{}</code>').format(latex)
        length = "short" if len(typeset.text) <= _LONGEST_UNBROKEN else "long"
        html = typeset.html if display else f'<span class="lk-{length}">{typeset.html}</span>'
        return self.publication.defer(html, typeset.text)

    def _quoted_number(self, reference: re.Match[str]) -> str:
        line = self.labelled.get(reference["name"].strip())
        number = line.number if line else "?"
        return f"({number})" if reference["bracketed"] else number

    def for_scripts(self, templates: Markup) -> Markup:
        """A block that neither readers, search nor print see."""
        hidden = Markup('<div class="lk-screen-only" hidden>{}</div>')
        return hidden.format(self.publication.defer(templates))

    def number(self, count: int) -> Markup:
        return self.math(grouped(count))

    def is_long(self, left: str) -> bool:
        return len(self.publication.typesetter.typeset(left, display=True).text) > _LONGEST_LEFT

    def sentence(self, words: Source | str) -> Markup:
        """Text, in which only formulas and the inline directives mean anything."""
        source = words if isinstance(words, Source) else Source(words, "", 1)
        if "{{" in source.text or REFERENCE.search(source.text):
            return self._sentence(source)
        if source.text not in self.publication.sentences:
            self.publication.sentences[source.text] = self._sentence(source)
        return self.publication.sentences[source.text]

    def _sentence(self, source: Source) -> Markup:
        html, position = Markup(), 0
        for piece in scan_sentence(source).pieces:
            if isinstance(piece.item, Formula):
                part = self.math(with_values(piece.item.source, self.publication.values).text)
            elif isinstance(piece.item, Directive) and isinstance(call := parse(piece.item), Call):
                part = self.inline(call)
            else:
                continue
            html += escape(source.text[position : piece.span[0]]) + part
            position = piece.span[1]
        return html + source.text[position:]

    def inline(self, call: Call) -> Markup:
        if call.word == "ref":
            return self.reference(call.name, call.title)
        if call.word == "value" and call.name in self.publication.values:
            return self.math(self.publication.values[call.name])
        derivation = self.course.declarations.get(call.name)
        if isinstance(derivation, Derivation) and has_result(derivation):
            if call.alone:
                return self.part("steps.result", derivation=derivation)
            return self.math(" = ".join(derivation.ends or ()))
        return self.missing(call.name)

    def missing(self, name: str) -> Markup:
        """Unless it is withheld, this is seen only in a preview: the build has failed at it."""
        if name in self.publication.withheld.names:
            return self.reference(name)
        return Markup('<code class="lk-typo">{}</code>').format(name)

    def href(self, leaf: Leaf, anchor: str = "") -> str:
        fragment = anchor and f"#{anchor}"
        if leaf == self.leaf:
            return fragment or "#"
        path = posixpath.relpath(f"/{leaf.url}", posixpath.dirname(f"/{self.leaf.url}"))
        return path + ("" if leaf.url.endswith(".html") else "/") + fragment

    def reference(self, name: str, text: Source | None = None) -> Markup:
        name = self.publication.withheld.names.get(name, name)
        if (target := self.index.get(name)) is None:
            return self.missing(name)
        self.referred[name] = None
        by_number = target.word in ("figure", "explorer", "map", "exercise")
        words = text if text and text.text else target.label if by_number else target.title
        link = Markup('<a class="lk-ref" href="{}">{}</a>')
        return link.format(self.href(target.leaf, name), self.sentence(words))

    def declarations(self, *blocks: Source | None) -> list[str]:
        return [line.text for block in blocks for line in lines_of(block)]

    def conditions(self, derivation: Derivation) -> list[str]:
        """All that a result rests on: declarations, narrowings and assumptions."""
        supposed = [each.equation for each in self._findings(derivation) if each.judgement.assumed]
        blocks = [derivation.given, *(step.also for step in derivation.steps)]
        return [*self.declarations(*blocks), *supposed]

    def waived(self, derivation: Derivation) -> list[Finding]:
        return [f for f in self._findings(derivation) if marks.mark_of(f.judgement) == "skipped"]

    def _findings(self, derivation: Derivation) -> list[Finding]:
        passage = self.publication.exam.passages[derivation.name.text]
        return [finding for group in passage.findings.values() for finding in group]

    def equation(self, latex: str) -> list[Line]:
        return self.lines(Source(latex, self.leaf.file, 1))

    def lines(
        self, source: Source, findings: Sequence[Finding] = (), by_link: bool = False
    ) -> list[Line]:
        return lines(source, findings, self.publication.typesetter, by_link)

    def steps(
        self,
        name: str,
        passage: Passage,
        steps: Iterable[tuple[int, Step]],
        by_link: bool = False,
    ) -> list[Numbered]:
        """Number the lines of a declaration's steps, which come with their places in `passage`."""
        numbered: list[Numbered] = []
        for place, step in steps:
            formula, findings = passage.checked(place)
            own = self.lines(formula.source, findings, by_link)
            for line in own:
                number = str(len(numbered) + 1)
                ending, narrowing = line is own[-1], step.also if line is own[0] else None
                anchor = self.anchor(f"{name}-step-{number}")
                numbered.append(Numbered(line, number, anchor, step if ending else None, narrowing))
        return numbered
