"""What the pipeline needs to know of a project."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from lecturekit.notation.source import Source
from lecturekit.pipeline.cache import Cache
from lecturekit.pipeline.pool import default_workers

if TYPE_CHECKING:
    from lecturekit.pipeline.families import Printing

DEFAULT_TIMEOUT = 60


@dataclass(frozen=True)
class Settings:
    """`root` is the folder of mkdocs.yml. `timeout` is in seconds, for each job."""

    root: Path
    cache: Cache
    course: Path | None = None
    strict: bool = False
    timeout: float = DEFAULT_TIMEOUT
    workers: int = field(default_factory=default_workers)
    labs: tuple[Path, ...] = ()
    drafts: tuple[Path, ...] = ()
    macros: Source | None = None  # shared by every page and module
    families: tuple["Printing", ...] = ()  # the course's own, once its modules have run


class UnusableError(Exception):
    """A command cannot run as asked. No page or module is at fault."""
