"""A map of families, each of whose arrows leads to the derivation that justifies it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from lecturekit.authoring.declaring import Declaration, declare, named, required
from lecturekit.authoring.locating import Written, written


@dataclass(frozen=True)
class Place:
    """`see` names the card, or whatever else the box leads to."""

    see: Written
    label: Written
    column: float
    row: float


@dataclass(frozen=True)
class Arrow:
    start: str
    end: str
    label: Written
    see: Written
    explanation: Written


@dataclass(frozen=True)
class FamilyMap(Declaration):
    alt: Written
    caption: Written
    places: tuple[Place, ...]
    arrows: tuple[Arrow, ...]


def arrow(start: str, end: str, label: str, explanation: str, *, see: str) -> Arrow:
    """`label` is a word or two on the arrow, and `see` names the derivation that it leads to."""
    return Arrow(
        start,
        end,
        required(label, "a label"),
        written(see),
        required(explanation, "an explanation"),
    )


def family_map(
    name: str,
    *,
    alt: str,
    caption: str,
    places: Mapping[str, tuple[str, float, float]],
    arrows: Sequence[Arrow],
) -> None:
    """Declare a map. `places` gives the name of each card a label, a column and a row."""
    boxes = [
        Place(written(see), required(label, "a label"), float(column), float(row))
        for see, (label, column, row) in places.items()
    ]
    if not arrows:
        raise ValueError(f"the map {name} needs at least one arrow")
    for first, second in combinations(boxes, 2):
        if (first.column, first.row) == (second.column, second.row):
            raise ValueError(f"{first.see.text} and {second.see.text} have the same column and row")
    for each in arrows:
        if each.start == each.end or not {each.start, each.end} <= places.keys():
            raise ValueError(
                f"the arrow from {each.start} to {each.end} must join two of the places"
            )
    texts = required(alt, "alt"), required(caption, "a caption")
    declare(FamilyMap(named(name), *texts, tuple(boxes), tuple(arrows)))
