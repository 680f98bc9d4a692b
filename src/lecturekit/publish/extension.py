"""The Markdown extension: puts checked, typeset mathematics where the scanner found its source."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from markdown import Markdown
from markdown.extensions import Extension
from markdown.preprocessors import Preprocessor
from markupsafe import Markup, escape

from lecturekit.notation.passage import Formula, Given, Heading, Move
from lecturekit.notation.scanner import Directive
from lecturekit.pipeline.directives import EXERCISE_PARTS, FORMS, Call, parse
from lecturekit.pipeline.fingerprints import digest
from lecturekit.pipeline.report import Finding
from lecturekit.publish.back_matter import PAGES
from lecturekit.publish.blocks import BLOCKS
from lecturekit.publish.index import Leaf
from lecturekit.publish.numbering import marked
from lecturekit.publish.previews import previews
from lecturekit.publish.publication import Publication
from lecturekit.publish.writer import Numbered, Writer

# After snippets (32) and the normalising of white space (30), and before fenced code (25).
_PRIORITY = 28
_LINE_BREAK = re.compile(r"[ \t]*\n[ \t>]*(?=[^\s>])")


@dataclass(frozen=True)
class Reading:
    """The page that is being rendered, and its Markdown as it was read from its file."""

    leaf: Leaf
    body: str = ""


class LecturekitExtension(Extension):
    """Its host sets `publication` once, and `reading` for each page."""

    NO_PAGE = Reading(Leaf("(generated Markdown)", ""))

    def __init__(self) -> None:
        super().__init__()
        self.publication: Publication | None = None
        self.reading = self.NO_PAGE

    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_Mathematics(md, self), "lecturekit", _PRIORITY)


class _Mathematics(Preprocessor):
    def __init__(self, md: Markdown, extension: LecturekitExtension) -> None:
        super().__init__(md)
        self.extension = extension

    def run(self, lines: list[str]) -> list[str]:
        publication, reading = self.extension.publication, self.extension.reading
        if publication is None:
            return lines
        return _Rewriting(self.md, publication, reading).run("\n".join(lines)).split("\n")


class _Rewriting:
    def __init__(self, md: Markdown, publication: Publication, reading: Reading) -> None:
        self.md, self.publication, self.reading = md, publication, reading
        self.writer = Writer(publication, reading.leaf)
        self.equations = 0
        self.label = ""  # the name that the next display was given
        self.exercise = ""  # the name of the last that was begun
        self.part = "end"  # the last of EXERCISE_PARTS that was passed
        self.refutations = Markup()  # of this question's wrong displays, kept for its answer

    def run(self, markdown: str) -> str:
        file, body = self.reading.leaf.file, self.reading.body
        page, passage, position = self.publication.checked(file, markdown, body)
        text = page.source.text
        # Formulas are written last, since one may quote the number of a later one.
        output: list[str | Callable[[], Markup]] = []
        for number, piece in enumerate(page.pieces):
            (start, end), item = piece.span, piece.item
            if isinstance(item, Heading) or start < position:
                continue
            output.append(text[position:start])
            position = end
            if isinstance(item, Formula):
                if item.source.text.strip():  # it may have held only the definitions of macros
                    output.append(self._formula(*passage.checked(number)))
            elif isinstance(item, Given):
                given = self.writer.declarations(item.source)
                html = self.writer.part("steps.given", declarations=given, narrows=item.narrows)
                output.append(self._stash(html))
            elif isinstance(item, Move) and (line_break := _LINE_BREAK.match(text, end)):
                position = line_break.end()  # an empty line would end a list item
            elif isinstance(item, Directive):
                output.append(self._directive(item, text[text.rfind("\n", 0, start) + 1 : start]))
        parts = [each if isinstance(each, str) else self._stash(each()) for each in output]
        ending = self._stash(previews(self.writer)) if self.writer.referred else ""
        return "".join([*parts, text[position:], "\n\n", ending, "\n\n"])

    def _stash(self, html: str) -> str:
        return self.md.htmlStash.store(str(html))

    def _formula(self, formula: Formula, findings: list[Finding]) -> Callable[[], Markup]:
        writer = self.writer
        if formula.inline:
            return partial(
                writer.part, "steps.inline", latex=formula.source.text, findings=findings
            )
        name, self.label = self.label, ""
        offers_choice = len(findings) > 1 and any(each.is_erratum for each in findings)
        is_asked = self.part == "exercise" and offers_choice
        if is_asked:
            name = name or f"wrong-{digest(formula.source.text.encode())[:8]}"
        steps = []
        lines = writer.lines(formula.source, findings, is_asked)
        for count, row in enumerate(marked(formula.source, lines, self.publication.typesetter), 1):
            line = row.line
            if name:
                number, anchor = str(count), f"{name}-step-{count}"
            else:
                counts = bool(line.findings or row.labels) and not row.tag
                self.equations += counts
                number = self.reading.leaf.number(self.equations) if counts else ""
                # Made from the mathematics, so that it survives renumbering.
                anchor = f"eq-{digest(''.join([line.left, *line.pieces]).encode())[:8]}"
            steps.append(Numbered(line, row.tag or number, writer.anchor(anchor)))
            writer.labelled |= dict.fromkeys(row.labels, steps[-1])
        if is_asked:
            self.refutations += writer.part("errata.answer", name=name, steps=steps)
            return partial(writer.part, "errata.question", name=name, steps=steps)
        return partial(writer.part, "steps.chain", steps=steps)

    def _directive(self, directive: Directive, margin: str) -> str:
        call = parse(directive)
        if not isinstance(call, Call):
            return self._stash(self.writer.missing(directive.word))
        if FORMS[call.word].inline:
            return self._stash(self.writer.inline(call))
        if call.word in PAGES:
            blocks = [
                block
                for heading, html in PAGES[call.word](self.writer)
                for block in (f"## {self._stash(escape(heading))}", self._stash(html))
            ]
        elif call.word in EXERCISE_PARTS[1:]:
            blocks = [self._stash(self._exercise_part(call.word))]
        else:
            self.label = call.name if call.word == "label" else ""
            if call.word == "exercise":
                self.part, self.exercise = call.word, call.name
            blocks = [self._stash(BLOCKS[call.word](self.writer, call))]
        return f"\n{margin}\n{margin}".join(["", *blocks, ""]).removeprefix(f"\n{margin}")

    def _exercise_part(self, word: str) -> Markup:
        was_folded, self.part = self.part not in ("exercise", "end"), word
        note = self._privacy_note() if word == "end" else ""
        html = self.writer.part(
            "exhibits.exercise_part", word=word, was_folded=was_folded, note=note
        )
        if word == "hint":
            return html
        refutations, self.refutations = self.refutations, Markup()
        return html if word == "end" else html + refutations

    def _privacy_note(self) -> str:
        if self.exercise not in self.publication.private:
            return ""
        is_shown = self.publication.edition.is_instructors
        return self.writer.part("editions.private" if is_shown else "editions.withheld")
