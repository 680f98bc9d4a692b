"""Lays out a map of families as SVG whose boxes and arrows are links."""

import math
from dataclasses import dataclass

from markupsafe import Markup

from lecturekit.authoring.maps import Arrow, FamilyMap
from lecturekit.notation.source import Problem
from lecturekit.pipeline.directives import Call
from lecturekit.publish.writer import Writer

# Points are complex numbers: across, and down.
_CELL, _BOX, _MARGIN = 216 + 90j, 144 + 34j, 8 + 8j


@dataclass(frozen=True)
class _Drawn:
    arrow: Arrow
    shaft: str
    head: str
    middle: complex


def map_block(writer: Writer, call: Call, chart: FamilyMap) -> Markup:
    for see in (arrow.see for arrow in chart.arrows):
        if see.text in writer.index and writer.index[see.text].word not in ("derivation", "label"):
            message = f"an arrow must lead to a derivation, and {see.text} is not one"
            writer.publication.report.problems.append(Problem(see.file, see.line, message))
    left, top = min(p.column for p in chart.places), min(p.row for p in chart.places)
    centres = {
        place.see.text: complex((place.column - left) * _CELL.real, (place.row - top) * _CELL.imag)
        + _BOX / 2
        + _MARGIN
        for place in chart.places
    }
    farthest = complex(max(c.real for c in centres.values()), max(c.imag for c in centres.values()))
    svg = writer.part(
        "maps.picture",
        chart=chart,
        centres=centres,
        box=_BOX,
        above=11j,
        size=farthest + _BOX / 2 + _MARGIN,
        arrows=[_drawn(arrow, centres[arrow.start], centres[arrow.end]) for arrow in chart.arrows],
        links={
            name: _address(writer, name)
            for name in (*centres, *(arrow.see.text for arrow in chart.arrows))
        },
    )
    return writer.part(
        "maps.figure",
        chart=chart,
        anchor=writer.anchor(call.name),
        label=writer.index[call.name].label if call.name in writer.index else "",
        svg=writer.publication.defer(svg),
        titles={place.see.text: place.label.text for place in chart.places},
    )


def _address(writer: Writer, name: str) -> str:
    name = writer.publication.withheld.names.get(name, name)
    return writer.href(writer.index[name].leaf, name) if name in writer.index else "#"


def _drawn(arrow: Arrow, start: complex, end: complex) -> _Drawn:
    along = (end - start) / abs(end - start)
    sides = ((_BOX.real, along.real), (_BOX.imag, along.imag))
    inside = min(side / 2 / abs(part) if part else math.inf for side, part in sides)
    tail, tip = start + along * (inside + 2), end - along * (inside + 3)
    barbs = (tip - along * (9 + 4j), tip, tip - along * (9 - 4j))
    return _Drawn(arrow, _path(tail, tip - 6 * along), _path(*barbs), (tail + tip) / 2 - 3 * along)


def _path(*points: complex) -> str:
    return "M" + "L".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)
