"""What the pipeline needs to know of a project, and what it works with."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from lecturekit.notation.source import Source
from lecturekit.pipeline.cache import Cache
from lecturekit.pipeline.pool import Pool
from lecturekit.pipeline.progress import Progress

if TYPE_CHECKING:
    from lecturekit.pipeline.families import Printing

DEFAULT_TIMEOUT = 60
# Each worker holds SymPy, SciPy and matplotlib, about 170 MB.
DEFAULT_WORKERS = min(os.cpu_count() or 1, 4)


@dataclass(frozen=True)
class Settings:
    """`root` is the folder of mkdocs.yml. `timeout` is in seconds, for each job.

    A `hurried` run waits only for new jobs and for modules whose own file changed. The other
    jobs that are out of date give what they made before.
    """

    root: Path
    cache: Cache
    course: Path | None = None
    strict: bool = False
    timeout: float = DEFAULT_TIMEOUT
    labs: tuple[Path, ...] = ()
    drafts: tuple[Path, ...] = ()
    macros: Source | None = None  # shared by every page and module
    families: tuple["Printing", ...] = ()  # the course's own, once its modules have run
    pool: Pool = field(default_factory=lambda: Pool(DEFAULT_WORKERS))
    progress: Progress = field(default_factory=Progress)
    hurried: bool = False
