"""Holds the names that pages and derivations use against the names that exist."""

from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from lecturekit.authoring.derivations import Derivation
from lecturekit.authoring.errata import Erratum
from lecturekit.authoring.explorers import OF_FAMILY, Explorer
from lecturekit.authoring.figures import Figure
from lecturekit.authoring.maps import FamilyMap
from lecturekit.authoring.simulations import Simulation
from lecturekit.authoring.values import Value
from lecturekit.distributions.catalogue import FAMILIES
from lecturekit.notation.source import Problem, UnreadableError
from lecturekit.pipeline.course import Course
from lecturekit.pipeline.directives import FORMS, PLACING, Call, suggestion


def reference_faults(calls: Sequence[Call], course: Course) -> Iterator[Problem]:
    yield from _taken_names(calls, course)
    yield from _circles(course.every(Derivation))
    yield from unknown_names(calls, calls, course)


def unknown_names(
    asked: Sequence[Call], calls: Sequence[Call], course: Course
) -> Iterator[Problem]:
    """The faults in `asked`, where `calls` are the directives of the whole site."""
    if course.is_partial:  # the module that failed may hold any name, and its failure is reported
        return
    known = _known_names(calls, course, {call.name for call in asked if call.word == "result"})
    for call in asked:
        kind = FORMS[call.word].names
        if kind in known and call.name not in known[kind]:
            yield call.problem(_why_unknown(call.name, kind, known))


def has_result(derivation: Derivation) -> bool:
    try:
        return derivation.ends is not None
    except UnreadableError:  # reported where its links are found
        return False


def _known_names(calls: Sequence[Call], course: Course, quoted: set[str]) -> dict[str, set[str]]:
    """Telling whether a derivation has a result takes time, so only the `quoted` are asked."""
    derivations, errata = course.every(Derivation), course.every(Erratum)
    listed = errata if any(call.word == "errata" for call in calls) else {}
    families = {*FAMILIES, *course.families}
    labels = (call.name for call in calls if call.word == "label")
    return {
        "derivation": set(derivations),
        "result": {
            name for name, item in derivations.items() if name not in quoted or has_result(item)
        },
        "erratum": set(errata),
        "refuted erratum": {name for name, item in errata.items() if item.wrong},
        "simulation": set(course.every(Simulation)),
        "figure": set(course.every(Figure)),
        "value": set(course.every(Value)),
        "gradable": {*derivations, *course.every(Value), *labels},
        "family": families,
        "explorer": {*course.every(Explorer), *(family + OF_FAMILY for family in families)},
        "map": set(course.every(FamilyMap)),
        "target": {call.name for call in calls if call.word in PLACING} | set(listed),
    }


def _why_unknown(name: str, kind: str, known: Mapping[str, set[str]]) -> str:
    actual = next((other for other, names in known.items() if name in names), None)
    if actual and kind == "target":
        return f"no page shows the {actual} {name}, so nothing can link to it"
    if actual == "derivation" and kind == "result":
        return f"{name} has no result to quote: it does not end in a chain of equalities"
    what = {
        "target": "result, figure or exercise",
        "result": "derivation",
        "gradable": "derivation, value or label",
    }.get(kind, kind)
    return f"there is no {what} named {name}{suggestion(name, known[kind])}"


def _taken_names(calls: Sequence[Call], course: Course) -> Iterator[Problem]:
    taken = {name: item.name for name, item in course.declarations.items()}
    places = {name: f"{source.file}:{source.line}" for name, source in taken.items()}
    for call in calls:
        if FORMS[call.word].names == "new":
            if call.name in places:
                yield call.problem(f"the name {call.name} is taken, at {places[call.name]}")
            places.setdefault(call.name, f"{call.title.file}:{call.title.line}")


def _circles(derivations: Mapping[str, Derivation]) -> Iterator[Problem]:
    uses = {
        name: {used.text: used for step in item.steps for used in step.uses}
        for name, item in derivations.items()
    }
    while True:
        try:
            TopologicalSorter(uses).prepare()
        except CycleError as error:
            circle = error.args[1][::-1]
            citation = uses[circle[0]].pop(circle[1])
            message = f"these results rest on each other: {' uses '.join(circle)}"
            yield Problem(citation.file, citation.line, message)
        else:
            return
