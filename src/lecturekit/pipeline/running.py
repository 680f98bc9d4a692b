"""Runs a course's jobs in the pool, or finds them in the cache."""

from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import cache

from lecturekit.authoring.declaring import Declaration
from lecturekit.authoring.explorers import OF_FAMILY
from lecturekit.distributions.catalogue import FAMILIES
from lecturekit.notation.source import Problem
from lecturekit.pipeline.inputs import state_of
from lecturekit.pipeline.jobs import Failure, Job, Outcome, perform, short_path
from lecturekit.pipeline.pool import WorkerDiedError
from lecturekit.pipeline.settings import Settings

Place = tuple[str, int]

_SECONDS_BETWEEN_REPORTS = 0.02


class Runner:
    """Runs every lab and module, and makes the cards and the explorers of these families.

    A module's figures and simulations start as soon as the module has said what they are. A
    family of the course's own always gets its card, which shows that its density adds up to 1.
    """

    def __init__(
        self,
        settings: Settings,
        cards: Mapping[str, Place],
        explorers: Mapping[str, Place],
        unwanted: Collection[str],
    ) -> None:
        self.settings, self.explorers, self.unwanted = settings, explorers, unwanted
        self.results: dict[Job, Outcome | Failure] = {}
        self.is_provisional = False  # a hurried run took an outcome that is out of date
        self._macros = settings.macros.text if settings.macros else ""
        self._running: dict[Future[Outcome | Failure], tuple[Job, Place]] = {}
        self._state_of = cache(state_of)
        modules = sorted(settings.course.glob("[!_.]*.py")) if settings.course else []
        for path in modules:
            self._start(Job("module", str(path)), (short_path(path, settings.root), 1))
        for path in settings.labs:
            self._start(Job("lab", str(path)), (short_path(path, settings.root), 1))
        for family in sorted(FAMILIES.keys() & cards.keys()):
            self._start(Job("card", name=family), cards[family])
        for family in sorted(FAMILIES.keys() & explorers.keys()):
            self._start(Job("explorer", name=family + OF_FAMILY), explorers[family])

    @property
    def is_busy(self) -> bool:
        return bool(self._running)

    def wait_for(self, *kinds: str) -> None:
        """Wait for the jobs of these kinds, or else for all."""
        while any(job.kind in kinds or not kinds for job, _ in self._running.values()):
            done = len(self.results)
            self.settings.progress.report("Running the course", done, done + len(self._running))
            for future in wait(self._running, _SECONDS_BETWEEN_REPORTS, FIRST_COMPLETED).done:
                self._finish(future, *self._running.pop(future))

    def cancel(self) -> None:
        for future in self._running:
            future.cancel()

    def _start(self, job: Job, place: Place) -> None:
        settings = self.settings
        kept = settings.cache.get("jobs", job, Outcome, (str(settings.root), self._macros))
        inputs = kept.inputs if kept else {}
        changed = [name for name, seen in inputs.items() if self._state_of(name) != seen]
        can_wait = settings.hurried and not (
            job.kind in ("module", "lab") and job.module in changed
        )
        if kept and (can_wait or not changed):
            self.is_provisional |= bool(changed)
            self._record(job, kept)
        else:
            future = settings.pool.submit(
                perform, job, settings.root, place, self._macros, timeout=settings.timeout
            )
            self._running[future] = (job, place)

    def _finish(self, future: Future[Outcome | Failure], job: Job, place: Place) -> None:
        settings, subject = self.settings, f"the {job.kind} {job.name}".strip()
        try:
            result = future.result()
        except TimeoutError:
            result = Failure(Problem(*place, f"{subject} did not finish in {settings.timeout:g} s"))
        except WorkerDiedError as death:
            result = Failure(Problem(*place, f"{subject} {death}"))
        if isinstance(result, Outcome) and all(each.agrees for each in result.comparisons):
            settings.cache.put("jobs", job, result, (str(settings.root), self._macros))
        self._record(job, result)

    def _record(self, job: Job, result: Outcome | Failure) -> None:
        self.results[job] = result
        if isinstance(result, Outcome):
            for follower, item in _followers(job.module, result):
                if follower.name not in self.unwanted:
                    self._start(follower, (item.name.file, item.name.line))
            for family in result.families:
                place = family.file, family.line
                self._start(Job("card", job.module, family.name), place)
                if family.name in self.explorers:
                    self._start(Job("explorer", job.module, family.name + OF_FAMILY), place)


def _followers(module: str, outcome: Outcome) -> Iterator[tuple[Job, Declaration]]:
    for figure in outcome.figures:
        yield Job("figure", module, figure.name.text), figure
    for explorer in outcome.explorers:
        yield Job("explorer", module, explorer.name.text), explorer
    for simulation in outcome.simulations:
        yield Job("simulation", module, simulation.name.text), simulation
