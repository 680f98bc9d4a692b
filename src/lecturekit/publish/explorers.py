"""Puts an explorer into a page: its generated script, its controls, and the still for print."""

import re
from dataclasses import asdict

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from lecturekit.authoring.explorers import Explorer, Model
from lecturekit.notation.source import Problem
from lecturekit.pipeline.cache import Cache
from lecturekit.pipeline.directives import Call
from lecturekit.pipeline.fingerprints import digest
from lecturekit.publish.bundling import bundle
from lecturekit.publish.svg import inline_svg
from lecturekit.publish.writer import Writer


def explorer_block(writer: Writer, call: Call, explorer: Explorer) -> Markup:
    if (model := writer.course.models.get(call.name)) is None:
        return writer.missing(call.name)
    publication, anchor, alt = writer.publication, writer.anchor(call.name), explorer.alt.text
    names = [_as_text(writer, explorer, control.slider.symbol) for control in model.controls]
    script = _script(model, names, [_as_text(writer, explorer, axis) for axis in model.axes])
    if not (still := _still(writer, script, publication.exam.settings.cache)):
        _report(writer, explorer, "the sliders start at values that break a family's conditions")
        return writer.missing(call.name)
    pictures = Markup("{}{}<script>document.currentScript.parentElement.lkModel = {};</script>")
    live = writer.part("explorers.live", model=model, anchor=anchor, alt=alt, names=names)
    passage = publication.exam.passages[call.name]
    return writer.part(
        "explorers.explorer",
        explorer=explorer,
        anchor=anchor,
        label=writer.index[call.name].label if call.name in writer.index else "",
        pictures=publication.defer(
            pictures.format(inline_svg(still, anchor, alt), live, Markup(script))
        ),
        claims=writer.steps(call.name, passage, enumerate(explorer.claims)),
    )


def _as_text(writer: Writer, explorer: Explorer, latex: str) -> str:
    typeset = writer.publication.typesetter.typeset(latex)
    if typeset.error:
        _report(writer, explorer, f"{latex} can't be typeset: {typeset.error}")
    # The entry 1 of μ₀ comes as μ_(0, 1).
    return re.sub(r"_\((.+)\)", lambda found: re.sub(r"\W*(\w)", r"_\1", found[1]), typeset.text)


def _report(writer: Writer, explorer: Explorer, message: str) -> None:
    problem = Problem(explorer.name.file, explorer.name.line, message)
    writer.publication.report.problems.append(problem)


def _script(model: Model, names: list[str], axes: list[str]) -> str:
    """An author's words get in only as JSON. All else is written from numbers and operators."""
    sliders = [
        {**asdict(control.slider), "key": control.key, "isWhole": control.is_whole, "name": name}
        for control, name in zip(model.controls, names, strict=True)
    ]
    data = {
        "view": model.view,
        "sliders": sliders,
        "axes": axes,
        "canDraw": model.can_draw,
        "logScale": model.log_scale,
    }
    curves = ", ".join(
        f"{curve.role}: {{ label: {htmlsafe_json_dumps(curve.label)}, ...{curve.script} }}"
        for curve in model.curves
    )
    special = "{ logGamma, gammaFunction, erf, weightedLog, weightedLog1p }"
    return f"({special}) => ({{ ...{htmlsafe_json_dumps(data)}, curves: {{ {curves} }} }})"


def _still(writer: Writer, script: str, kept: Cache) -> str:
    """Drawn by the very code that draws in the browser."""
    key = (digest(bundle().encode()), script)
    if (svg := kept.get("stills", key, str)) is None:
        library = f"globalThis.explorers ??= {bundle()}"
        svg = writer.publication.typesetter.run(
            f"{library} new explorers.picture.Explorer({script}).still()"
        )
        kept.put("stills", key, svg)
    return svg
