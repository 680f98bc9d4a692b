"""The kinds of job, and what a worker does to run one. Only workers import course modules."""

import importlib
import os
import sys
import traceback
import types
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import msgspec

from lecturekit.authoring import figures, simulations
from lecturekit.authoring.declaring import Declaration, Declared, collecting
from lecturekit.authoring.derivations import Derivation
from lecturekit.authoring.errata import Erratum
from lecturekit.authoring.explorers import OF_FAMILY, Explorer, Model
from lecturekit.authoring.figures import Figure
from lecturekit.authoring.locating import SHARED_MACROS
from lecturekit.authoring.maps import FamilyMap
from lecturekit.authoring.simulations import Comparison, Simulation
from lecturekit.authoring.values import Value
from lecturekit.distributions.base import DEFINED, Distribution
from lecturekit.distributions.cards import Card
from lecturekit.distributions.catalogue import CLASSES, own_classes
from lecturekit.notation.source import Problem
from lecturekit.pipeline.authorship import is_local
from lecturekit.pipeline.families import OwnFamily, describe
from lecturekit.pipeline.inputs import Inputs
from lecturekit.pipeline.labs.pages import Lab, LabError

# The course's folder is imported under this name, so that `from .gamma import x` works in it.
_PACKAGE = "_lecturekit_course"
_COMMON_LIBRARIES = ("matplotlib.figure", "sympy", "lecturekit.checker.judging", "scipy.stats")


@dataclass(frozen=True)
class Job:
    """`module` is the path of a module or a lab. A card has none, and is named for its family."""

    kind: Literal["module", "figure", "simulation", "card", "explorer", "lab"]
    module: str = ""
    name: str = ""


@dataclass
class Outcome:
    """What a job made."""

    derivations: list[Derivation] = field(default_factory=list)
    errata: list[Erratum] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    simulations: list[Simulation] = field(default_factory=list)
    values: list[Value] = field(default_factory=list)
    explorers: list[Explorer] = field(default_factory=list)
    maps: list[FamilyMap] = field(default_factory=list)
    families: list[OwnFamily] = field(default_factory=list)
    svg: str = ""
    model: Model | None = None
    comparisons: list[Comparison] = field(default_factory=list)
    card: Card | None = None
    lab: Lab | None = None
    inputs: Inputs = field(default_factory=dict)

    @property
    def declarations(self) -> list[Declaration]:
        pictures = [*self.figures, *self.explorers, *self.maps]
        return [*self.derivations, *self.errata, *pictures, *self.simulations, *self.values]


@dataclass(frozen=True)
class Failure:
    """`inputs` are what the job had read by then, since mending one of them may mend it."""

    problem: Problem
    inputs: Inputs = field(default_factory=dict)


def perform(job: Job, root: Path, place: tuple[str, int], macros: str) -> Outcome | Failure:
    """Run a job. A failure is blamed on the author's own innermost line, or else on `place`."""
    from lecturekit.pipeline.isolating import isolated
    from lecturekit.pipeline.watching import watching

    os.chdir(root)
    SHARED_MACROS.set(macros)
    DEFINED.clear()
    with isolated(Path(job.module).name + job.name), watching() as inputs:
        try:
            outcome = _run(job)
        except LabError as error:
            return Failure(Problem(place[0], error.line, str(error)), inputs)
        except (Exception, SystemExit) as error:
            return Failure(_blame(error, root, place), inputs)
    outcome.inputs = inputs
    return msgspec.convert(_with_short_paths(msgspec.to_builtins(outcome), root), Outcome)


def load_libraries() -> None:
    """What most modules import. A worker that has called this is quick at its first job."""
    for name in _COMMON_LIBRARIES:
        importlib.import_module(name)


def short_path(file: str | Path, root: Path) -> str:
    """How findings name a file: a published report holds no path of the author's machine."""
    return Path(os.path.relpath(file, root)).as_posix()


def _run(job: Job) -> Outcome:
    if job.kind == "card":
        from lecturekit.distributions import card

        return Outcome(card=card(_family(job.module, job.name)))
    if job.kind == "explorer" and job.name[0].isupper():
        from lecturekit.authoring.explorer_models import family_model

        return Outcome(model=family_model(_family(job.module, job.name.removesuffix(OF_FAMILY))))
    if job.kind == "lab":
        from lecturekit.pipeline.labs.running import run_lab

        with collecting() as declared:
            lab = run_lab(Path(job.module))
        derivations = [item for item, _ in declared if isinstance(item, Derivation)]
        return Outcome([each for each in derivations if each.name.file == job.module], lab=lab)
    declared = _import(Path(job.module))
    if job.kind == "module":
        own = [item for item, _ in declared if item.name.file == job.module]
        return Outcome(
            derivations=[item for item in own if isinstance(item, Derivation)],
            errata=[item for item in own if isinstance(item, Erratum)],
            figures=[item for item in own if isinstance(item, Figure)],
            simulations=[item for item in own if isinstance(item, Simulation)],
            values=[item for item in own if isinstance(item, Value)],
            explorers=[item for item in own if isinstance(item, Explorer)],
            maps=[item for item in own if isinstance(item, FamilyMap)],
            families=[each for each in map(describe, own_classes()) if is_local(each.file)],
        )
    item, function = next((d, f) for d, f in declared if f and d.name.text == job.name)
    if isinstance(item, Figure):
        return Outcome(svg=figures.draw(item, function))
    if isinstance(item, Explorer):
        return Outcome(model=function())
    return Outcome(comparisons=simulations.run(job.name, function))


def _family(module: str, name: str) -> type[Distribution]:
    if not module:
        return CLASSES[name]
    _import(Path(module))
    return DEFINED[name]


def _import(module: Path) -> Declared:
    folder = str(module.parent)
    package = sys.modules[_PACKAGE] = types.ModuleType(_PACKAGE)
    package.__path__ = [folder]
    sys.path.append(folder)
    with collecting() as declared:
        importlib.import_module(f"{_PACKAGE}.{module.stem}")
    return declared


def _blame(error: BaseException, root: Path, place: tuple[str, int]) -> Problem:
    lines = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        lines.append((error.filename or "", error.lineno))
    for file, line in lines:
        if line and Path(file).is_file() and is_local(file):
            place = (short_path(file, root), line)
    return Problem(*place, f"{type(error).__name__}: {error}")


def _with_short_paths(data: Any, root: Path) -> Any:
    if isinstance(data, list | tuple):
        return [_with_short_paths(item, root) for item in data]
    if not isinstance(data, dict):
        return data
    return {
        key: short_path(item, root) if key == "file" else _with_short_paths(item, root)
        for key, item in data.items()
    }
