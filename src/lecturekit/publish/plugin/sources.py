"""The files of a MkDocs project that lecturekit reads, and the settings that they make."""

# mypy: allow-untyped-calls

from fnmatch import fnmatch
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, get_files

from lecturekit.notation.source import Source
from lecturekit.pipeline.cache import Cache
from lecturekit.pipeline.expanding import shared_macros
from lecturekit.pipeline.jobs import short_path
from lecturekit.pipeline.pool import Pool
from lecturekit.pipeline.settings import Settings
from lecturekit.publish.editions.choosing import Edition
from lecturekit.publish.plugin.options import Options


class Sources:
    """The docs folder, as it is when this is made. A preview publishes the drafts too."""

    def __init__(self, config: MkDocsConfig, options: Options, is_preview: bool) -> None:
        self._options, self._is_preview = options, is_preview
        self._config_file = Path(config.config_file_path)
        self.root = self._config_file.resolve().parent
        self._names: dict[str, str] = {}
        files = list(get_files(config))
        self._pages = [file for file in files if file.is_documentation_page()]
        # As in the course folder, a file whose name begins with an underscore is a helper.
        self.labs = [
            file
            for file in files
            if any(fnmatch(file.src_uri, pattern) for pattern in options.labs)
            and fnmatch(file.src_uri.rpartition("/")[2], "[!_]*.py")
            and self.is_published(file)
        ]

    @property
    def pages(self) -> list[Path]:
        return [self._path(file) for file in self._pages if self.is_published(file)]

    def is_published(self, file: File) -> bool:
        level = file.inclusion
        return bool(level.is_in_serve() if self._is_preview else level.is_included())

    def name(self, file: File) -> str:
        """What findings call the file."""
        if (path := file.abs_src_path) is None:
            return file.src_uri
        if path not in self._names:
            self._names[path] = short_path(self._path(file), self.root)
        return self._names[path]

    def settings(self) -> Settings:
        options = self._options
        if options.timeout <= 0 or options.workers <= 0:
            raise PluginError("lecturekit's timeout and workers must be above 0")
        drafts = (f for f in self._pages if f.inclusion.is_in_serve() and not self.is_published(f))
        return Settings(
            self.root,
            Cache.under(self.root, options.cache),
            course=Path(options.course).resolve() if options.course else None,
            strict=options.strict,
            timeout=options.timeout,
            labs=tuple(map(self._path, self.labs)),
            drafts=tuple(map(self._path, drafts)),
            macros=shared_macros(options.macros, self._config_file),
            pool=Pool(options.workers),
        )

    def edition(self, is_instructors: bool) -> Edition:
        lists, file = self._options.solutions, self._config_file
        if not (lists.private or lists.released):
            return Edition(is_instructors)
        paths: dict[str, str] = {}
        for page in (*self._pages, *self.labs):
            if (first := paths.setdefault(self.name(page), page.src_uri)) != page.src_uri:
                raise PluginError(
                    f"{self.name(page)}:1: {first} and {page.src_uri} are one file, so the lists "
                    "of solutions can't tell them apart; link to the page instead"
                )
        written = Source(file.read_text(encoding="utf-8"), file.name, 1)
        return Edition(is_instructors, lists.private, lists.released, paths, written)

    def _path(self, file: File) -> Path:
        return Path(str(file.abs_src_path)).resolve()
