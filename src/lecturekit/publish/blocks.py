"""What each block directive puts into a page. A new directive is one function, listed below."""

import math
from collections.abc import Callable
from typing import TypeVar

import msgspec
from markupsafe import Markup

from lecturekit.authoring.declaring import Declaration
from lecturekit.authoring.derivations import Derivation
from lecturekit.authoring.errata import KINDS, Erratum
from lecturekit.authoring.explorers import Explorer
from lecturekit.authoring.figures import Figure
from lecturekit.authoring.maps import FamilyMap
from lecturekit.authoring.simulations import STANDARD_ERRORS, Comparison, Simulation
from lecturekit.pipeline.directives import Call
from lecturekit.publish.explorers import explorer_block
from lecturekit.publish.maps import map_block
from lecturekit.publish.svg import inline_svg
from lecturekit.publish.writer import Numbered, Writer

D = TypeVar("D", bound=Declaration)
Block = Callable[[Writer, Call], Markup]


def _showing(kind: type[D], show: Callable[[Writer, Call, D], Markup]) -> Block:
    def block(writer: Writer, call: Call) -> Markup:
        item = writer.course.declarations.get(call.name)
        return show(writer, call, item) if isinstance(item, kind) else writer.missing(call.name)

    return block


def _label(writer: Writer, name: str) -> str:
    return writer.index[name].label if name in writer.index else ""


def _derivation(writer: Writer, call: Call, derivation: Derivation) -> Markup:
    passage = writer.publication.exam.passages[call.name]
    return writer.part(
        "steps.derivation",
        derivation=derivation,
        label=_label(writer, call.name),
        steps=writer.steps(call.name, passage, enumerate(derivation.steps)),
        reveal=call.option,
    )


def erratum_block(writer: Writer, erratum: Erratum) -> Markup:
    name = erratum.name.text
    corrected = enumerate(erratum.corrected, len(erratum.wrong))
    return writer.part(
        "errata.erratum",
        erratum=erratum,
        kind=KINDS[erratum.kind][0],
        wrong=_wrong_steps(writer, erratum, f"{name}-printed"),
        corrected=writer.steps(name, writer.publication.exam.passages[name], corrected, True),
    )


def _wrong_steps(writer: Writer, erratum: Erratum, anchor: str) -> list[Numbered]:
    passage = writer.publication.exam.passages[erratum.name.text]
    return writer.steps(anchor, passage, enumerate(erratum.wrong), by_link=True)


def _wrong_step(writer: Writer, call: Call, erratum: Erratum) -> Markup:
    part = "answer" if call.option else "question"
    steps = _wrong_steps(writer, erratum, f"{call.name}-{part}")
    if call.option:
        return writer.part("errata.answer", name=call.name, steps=steps)
    given = writer.part("steps.given", declarations=writer.declarations(erratum.given))
    question = writer.part("errata.question", name=call.name, steps=steps)
    return Markup("<div>{}{}</div>").format(given, question)


def _figure(writer: Writer, call: Call, figure: Figure) -> Markup:
    if call.name not in writer.course.svgs:
        return writer.missing(call.name)
    anchor = writer.anchor(call.name)
    svg = writer.publication.defer(
        inline_svg(writer.course.svgs[call.name], anchor, figure.alt.text)
    )
    label = _label(writer, call.name)
    return writer.part("exhibits.figure", figure=figure, anchor=anchor, label=label, svg=svg)


def _simulation(writer: Writer, call: Call, simulation: Simulation) -> Markup:
    comparisons = writer.course.comparisons.get(call.name, [])
    return writer.part(
        "exhibits.simulation",
        simulation=simulation,
        label=_label(writer, call.name),
        means=[(each, _decimals(each)) for each in comparisons if each.kind == "mean"],
        fits=[each for each in comparisons if each.kind == "fit"],
        standard_errors=STANDARD_ERRORS,
    )


def _decimals(comparison: Comparison) -> int:
    """Enough to show two digits of the standard error, and no digit that is only noise."""
    error = comparison.standard_error
    return max(0, 1 - math.floor(math.log10(error))) if error > 1e-12 else 4


def _card(writer: Writer, call: Call) -> Markup:
    if (card := writer.course.cards.get(call.name)) is None:
        return writer.missing(call.name)
    passage = writer.publication.exam.passages[call.name]
    facts = [
        (fact, passage.checked(n)[1] if fact.claim else []) for n, fact in enumerate(card.facts)
    ]
    return writer.part("exhibits.card", card=card, facts=facts)


def _graded(writer: Writer, call: Call) -> Markup:
    if (key := writer.publication.exam.keys.get(call.name)) is None:
        return writer.missing(call.name)
    item, prompt = writer.course.declarations.get(call.name), call.title.text or "Your answer"
    if not call.title.text and isinstance(item, Derivation) and item.ends:
        prompt = f"Your answer for ${item.ends[0].strip()}$"
    json = msgspec.json.encode(key).decode()
    box = writer.part("answers.box", key=key, json=json, prompt=writer.sentence(prompt))
    return writer.for_scripts(box)


def _heading(macro: str) -> Block:
    return lambda writer, call: writer.part(macro, call=call, label=_label(writer, call.name))


BLOCKS: dict[str, Block] = {
    "derivation": _showing(Derivation, _derivation),
    "erratum": _showing(Erratum, lambda writer, _, erratum: erratum_block(writer, erratum)),
    "wrong-step": _showing(Erratum, _wrong_step),
    "figure": _showing(Figure, _figure),
    "simulation": _showing(Simulation, _simulation),
    "card": _card,
    "explorer": _showing(Explorer, explorer_block),
    "map": _showing(FamilyMap, map_block),
    "graded": _graded,
    "label": _heading("steps.labelled"),
    "exercise": _heading("exhibits.exercise"),
    "marks": lambda writer, _: writer.part("back.legend", counts=None),
}
