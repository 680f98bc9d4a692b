"""Runs a course's jobs, or finds them in the cache, and gathers what they made."""

from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from lecturekit.authoring.declaring import Declaration
from lecturekit.authoring.explorers import OF_FAMILY, Model, family_explorer
from lecturekit.authoring.simulations import Comparison
from lecturekit.distributions.cards import Card
from lecturekit.distributions.catalogue import FAMILIES
from lecturekit.notation.source import Problem
from lecturekit.pipeline.cache import fingerprint
from lecturekit.pipeline.families import OwnFamily, Printing, clashes
from lecturekit.pipeline.jobs import Job, Outcome, perform, short_path
from lecturekit.pipeline.labs.pages import Lab
from lecturekit.pipeline.pool import start_pool
from lecturekit.pipeline.settings import Settings

if TYPE_CHECKING:
    from pebble import ProcessPool

D = TypeVar("D", bound=Declaration)
Place = tuple[str, int]


@dataclass
class Course:
    """All by name. `inputs` are the files that the jobs read. If a module failed, it is partial."""

    declarations: dict[str, Declaration] = field(default_factory=dict)
    svgs: dict[str, str] = field(default_factory=dict)
    models: dict[str, Model] = field(default_factory=dict)
    comparisons: dict[str, list[Comparison]] = field(default_factory=dict)
    cards: dict[str, Card] = field(default_factory=dict)
    labs: dict[str, Lab] = field(default_factory=dict)
    families: dict[str, OwnFamily] = field(default_factory=dict)
    inputs: dict[str, str] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    is_partial: bool = False

    @property
    def printings(self) -> tuple[Printing, ...]:
        return tuple(family.printing for family in self.families.values())

    def every(self, kind: type[D]) -> dict[str, D]:
        return {name: item for name, item in self.declarations.items() if isinstance(item, kind)}

    def forget(self, name: str) -> None:
        for made in (self.declarations, self.svgs, self.models, self.comparisons, self.cards):
            made.pop(name, None)


def run_course(
    settings: Settings,
    families: Mapping[str, Place],
    explorers: Mapping[str, Place],
    unwanted: Collection[str] = (),
) -> Course:
    """Run every lab and module, and make the cards and the explorers of these families.

    A family of the course's own always gets its card, which shows that its density adds up to 1.
    """
    modules = sorted(settings.course.glob("[!_.]*.py")) if settings.course else []
    jobs = {Job("lab", str(path)): (short_path(path, settings.root), 1) for path in settings.labs}
    jobs |= {Job("module", str(path)): (short_path(path, settings.root), 1) for path in modules}
    jobs |= {Job("card", name=f): place for f, place in families.items() if f in FAMILIES}
    jobs |= {Job("explorer", name=f + OF_FAMILY): p for f, p in explorers.items() if f in FAMILIES}
    results = _Runner(settings, unwanted, explorers).run(jobs)
    course = Course()
    for job in sorted(results, key=lambda job: (job.module, job.kind, job.name)):
        result = results[job]
        if isinstance(result, Problem):
            course.problems.append(result)
            course.is_partial |= job.kind in ("module", "lab")
        else:
            _gather(course, job, result)
    for name, place in explorers.items():
        if family := FAMILIES.get(name) or course.families.get(name):
            course.declarations[name + OF_FAMILY] = family_explorer(name, family.title, *place)
    for name in unwanted:
        course.forget(name)
    return course


def _gather(course: Course, job: Job, outcome: Outcome) -> None:
    course.inputs |= outcome.inputs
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


class _Runner:
    """Starts a module's figures and simulations as soon as the module has said what they are."""

    def __init__(
        self, settings: Settings, unwanted: Collection[str], explored: Collection[str]
    ) -> None:
        self.settings, self.unwanted, self.explored = settings, unwanted, explored
        self.macros = settings.macros.text if settings.macros else ""
        self.results: dict[Job, Outcome | Problem] = {}
        self.running: dict[Future[Outcome | Problem], tuple[Job, Place]] = {}

    @cached_property
    def pool(self) -> "ProcessPool":
        return start_pool(self.settings.workers)

    def run(self, jobs: Mapping[Job, Place]) -> dict[Job, Outcome | Problem]:
        try:
            for job, place in jobs.items():
                self._start(job, place)
            while self.running:
                for future in wait(self.running, return_when=FIRST_COMPLETED).done:
                    self._finish(future, *self.running.pop(future))
        finally:
            if "pool" in vars(self):
                self.pool.stop()  # type: ignore[no-untyped-call]
                self.pool.join()
        return self.results

    def _start(self, job: Job, place: Place) -> None:
        settings = self.settings
        kept = settings.cache.get("jobs", (job, str(settings.root), self.macros), Outcome)
        if kept and all(fingerprint(Path(path)) == seen for path, seen in kept.inputs.items()):
            self._record(job, kept)
        else:
            future = self.pool.schedule(
                perform, [job, settings.root, place, self.macros], timeout=settings.timeout
            )
            self.running[future] = (job, place)

    def _finish(self, future: Future[Outcome | Problem], job: Job, place: Place) -> None:
        from pebble import ProcessExpired

        subject = f"the {job.kind} {job.name}".strip()
        try:
            result = future.result()
        except TimeoutError:
            result = Problem(*place, f"{subject} did not finish in {self.settings.timeout:g} s")
        except ProcessExpired as death:
            result = Problem(*place, f"{subject} ended its process, with status {death.exitcode}")
        if isinstance(result, Outcome) and all(each.agrees for each in result.comparisons):
            self.settings.cache.put("jobs", (job, str(self.settings.root), self.macros), result)
        self._record(job, result)

    def _record(self, job: Job, result: Outcome | Problem) -> None:
        self.results[job] = result
        if isinstance(result, Outcome):
            for follower, item in _followers(job.module, result):
                if follower.name not in self.unwanted:
                    self._start(follower, (item.name.file, item.name.line))
            for family in result.families:
                place = family.file, family.line
                self._start(Job("card", job.module, family.name), place)
                if family.name in self.explored:
                    self._start(Job("explorer", job.module, family.name + OF_FAMILY), place)


def _followers(module: str, outcome: Outcome) -> Iterator[tuple[Job, Declaration]]:
    for figure in outcome.figures:
        yield Job("figure", module, figure.name.text), figure
    for explorer in outcome.explorers:
        yield Job("explorer", module, explorer.name.text), explorer
    for simulation in outcome.simulations:
        yield Job("simulation", module, simulation.name.text), simulation
