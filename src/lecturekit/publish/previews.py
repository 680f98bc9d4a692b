"""What a reference shows before it is followed. Each page carries the previews that it needs."""

from markupsafe import Markup

from lecturekit.authoring.derivations import Derivation
from lecturekit.pipeline.references import has_result
from lecturekit.publish.writer import Writer


def previews(writer: Writer) -> Markup:
    """Call this last: it serves the references that `writer` has written so far."""
    return writer.for_scripts(Markup().join(_preview(writer, n) for n in list(writer.referred)))


def _preview(writer: Writer, name: str) -> Markup:
    target, exam = writer.index[name], writer.publication.exam
    item = writer.course.declarations.get(name)
    if isinstance(item, Derivation) and has_result(item):
        body = writer.part("steps.result", derivation=item)
    elif isinstance(item, Derivation):
        last = exam.passages[name].checked(len(item.steps) - 1)[0]
        given = writer.conditions(item)
        body = writer.part("previews.formula", lines=writer.lines(last.source), conditions=given)
    elif target.word == "label" and name in (passage := exam.passages[target.leaf.file]).labels:
        formula, findings = passage.checked(passage.labels[name])
        blocks = findings[-1].link.claim.given if findings else ()
        given = [line for block in blocks for line in block.lines]
        body = writer.part("previews.formula", lines=writer.lines(formula.source), conditions=given)
    elif card := writer.course.cards.get(name):
        lines = writer.equation(f"{card.call} = {card.formula}")
        given = [*card.support, *card.conditions]
        body = writer.part("previews.formula", lines=lines, conditions=given)
    else:
        body = writer.sentence(getattr(item, "caption", None) or getattr(item, "explanation", ""))
    chapter = writer.publication.titles[target.leaf.file]
    return writer.part("previews.preview", name=name, target=target, body=body, chapter=chapter)
