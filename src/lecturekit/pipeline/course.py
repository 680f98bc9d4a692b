"""Gathers what a course's jobs made."""

from dataclasses import dataclass, field
from typing import TypeVar

from lecturekit.authoring.declaring import Declaration
from lecturekit.authoring.explorers import OF_FAMILY, Model, family_explorer
from lecturekit.authoring.simulations import Comparison
from lecturekit.distributions.cards import Card
from lecturekit.distributions.catalogue import FAMILIES
from lecturekit.notation.source import Problem
from lecturekit.pipeline.families import OwnFamily, Printing, clashes
from lecturekit.pipeline.inputs import Inputs, merge
from lecturekit.pipeline.jobs import Failure, Job, Outcome
from lecturekit.pipeline.labs.pages import Lab
from lecturekit.pipeline.running import Runner

D = TypeVar("D", bound=Declaration)


@dataclass
class Course:
    """All by name. `inputs` are what the jobs read. If a module failed, it is partial."""

    declarations: dict[str, Declaration] = field(default_factory=dict)
    svgs: dict[str, str] = field(default_factory=dict)
    models: dict[str, Model] = field(default_factory=dict)
    comparisons: dict[str, list[Comparison]] = field(default_factory=dict)
    cards: dict[str, Card] = field(default_factory=dict)
    labs: dict[str, Lab] = field(default_factory=dict)
    families: dict[str, OwnFamily] = field(default_factory=dict)
    inputs: Inputs = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    is_partial: bool = False
    is_provisional: bool = False

    @property
    def printings(self) -> tuple[Printing, ...]:
        return tuple(family.printing for family in self.families.values())

    def every(self, kind: type[D]) -> dict[str, D]:
        return {name: item for name, item in self.declarations.items() if isinstance(item, kind)}

    def forget(self, name: str) -> None:
        for made in (self.declarations, self.svgs, self.models, self.comparisons, self.cards):
            made.pop(name, None)


def gathered(runner: Runner) -> Course:
    """What the jobs have made so far. The order in which they finished leaves no trace."""
    course, results = Course(is_provisional=runner.is_provisional), runner.results
    for job in sorted(results, key=lambda job: (job.module, job.kind, job.name)):
        result = results[job]
        merge(course.inputs, result.inputs)
        if isinstance(result, Failure):
            course.problems.append(result.problem)
            course.is_partial |= job.kind in ("module", "lab")
        else:
            _gather(course, job, result)
    for name, place in runner.explorers.items():
        if family := FAMILIES.get(name) or course.families.get(name):
            course.declarations[name + OF_FAMILY] = family_explorer(name, family.title, *place)
    for name in runner.unwanted:
        course.forget(name)
    return course


def _gather(course: Course, job: Job, outcome: Outcome) -> None:
    for item in sorted(outcome.declarations, key=lambda item: item.name.line):
        first = course.declarations.setdefault(item.name.text, item).name
        if first is not item.name:
            message = f"the name {first.text} is taken, at {first.file}:{first.line}"
            course.problems.append(Problem(item.name.file, item.name.line, message))
    for family in (each for each in outcome.families if each not in course.families.values()):
        faults = list(clashes(family, list(course.families.values())))
        course.problems += faults
        course.families |= {} if faults else {family.name: family}
    if outcome.svg:
        course.svgs[job.name] = outcome.svg
    if outcome.model:
        course.models[job.name] = outcome.model
    if outcome.lab:
        course.labs[outcome.lab.file] = outcome.lab
    if outcome.card:
        course.cards[job.name] = outcome.card
    if outcome.comparisons:
        course.comparisons[job.name] = outcome.comparisons
        course.problems += [_disagreement(job, c) for c in outcome.comparisons if not c.agrees]


def _disagreement(job: Job, comparison: Comparison) -> Problem:
    if comparison.kind == "fit":
        numbers = f"the distribution functions are {comparison.estimate:.3g} apart"
    else:
        numbers = f"estimate {comparison.estimate:.6g}, exact value {comparison.exact:.6g}"
    label = comparison.label
    entry = f", entry {[index + 1 for index in comparison.entry]}" if comparison.entry else ""
    message = (
        f"the simulation {job.name} disagrees on {label.text}{entry}: {numbers}, "
        f"where chance allows a gap of {comparison.limit:.3g}"
    )
    return Problem(label.file, label.line, message)
