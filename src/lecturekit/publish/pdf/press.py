"""From rendered pages to PDFs in the site, with a fault for all that could not be printed."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from lecturekit.pipeline.errors import UnusableError
from lecturekit.pipeline.pool import Pool, WorkerDiedError
from lecturekit.pipeline.settings import Settings
from lecturekit.publish.pdf import exhibits, mathematics, pictures, prose, tables
from lecturekit.publish.pdf.compiling import (
    Printed,
    RefusedError,
    compile_source,
    templates_version,
)
from lecturekit.publish.pdf.manuscript import Converted, Fault, Imprint, Rendered
from lecturekit.publish.pdf.volumes import Volume, volumes
from lecturekit.publish.pdf.walker import Walker

RULES = {**prose.RULES, **tables.RULES, **pictures.RULES, **mathematics.RULES, **exhibits.RULES}
_OVERFULL = (
    "the formula sheet does not fit on two pages even in its smallest type; "
    "keep some derivations off it with sheet=False"
)


class Press:
    """Typst works while the build goes on. `paths` are where in the site the PDFs will be."""

    def __init__(self, site: Path, settings: Settings, fonts: Path | None) -> None:
        self._site, self._settings, self._fonts = site, settings, fonts
        self._pages: list[Converted] = []
        self._volumes: list[tuple[Volume, Printed | Future[Printed]]] = []
        self._closing = ExitStack()
        self._folder = Path(self._closing.enter_context(TemporaryDirectory()))
        self._pool = self._closing.enter_context(Pool(1))  # one volume may take a gigabyte
        self._version = templates_version(fonts)
        self.is_complete = True

    @property
    def paths(self) -> list[str]:
        return [volume.path for volume, _ in self._volumes]

    def start(self, pages: Iterable[Rendered], imprint: Imprint, terms: Sequence[str]) -> None:
        for page in pages:
            self._settings.progress.report(f"Converting {page.file} for print")
            self._pages.append(Walker(page, RULES, self._site, imprint.address, terms).convert())
            for name, image in self._pages[-1].images.items():
                (self._folder / name).write_bytes(image)
        for volume in volumes(self._pages, imprint) if self._pages else ():
            kept = self._settings.cache.get("pdf", volume.path, Printed, self._stamp(volume))
            task = (compile_source, volume.source, self._folder, self._fonts)
            self._volumes.append((volume, kept or self._pool.submit(*task)))

    def finish(self) -> list[Fault]:
        """Write the PDFs into the site. If Typst refuses one, the press is not `is_complete`."""
        faults = [fault for each in self._pages for fault in each.faults]
        for volume, printed in self._volumes:
            if isinstance(printed, Future):
                self._settings.progress.report(f"Printing {volume.path}")
                try:
                    printed = printed.result()
                except RefusedError as error:
                    faults.append(Fault(volume.file, "", f"Typst refused {volume.path}: {error}"))
                    self.is_complete = False
                    continue
                except WorkerDiedError as death:
                    raise UnusableError(f"Typst, at work on {volume.path}, {death}") from death
                self._settings.cache.put("pdf", volume.path, printed, self._stamp(volume))
            faults += _faults(printed, self._pages, volume.file)
            (self._site / volume.path).parent.mkdir(parents=True, exist_ok=True)
            (self._site / volume.path).write_bytes(printed.pdf)
        return faults

    def close(self) -> None:
        self._closing.close()

    def _stamp(self, volume: Volume) -> object:
        """An image is named by its content, so the source stands for the images too."""
        return self._version, volume.source


def _faults(printed: Printed, pages: Sequence[Converted], file: str) -> Iterator[Fault]:
    for report in printed.misfits:
        if report == "sheet":
            yield Fault(file, "formula-sheet", _OVERFULL)
        is_tall, _, name = report.rpartition(" ")
        for fault in (each.misfits[name] for each in pages if name in each.misfits):
            tall = replace(fault, message=f"too tall for a page of the PDF: {fault.clue}")
            yield tall if is_tall else fault
    for character in printed.unknown_characters:
        message = f"no font of the PDF has {character}; name a folder of fonts in pdf.fonts"
        files = [each.page.file for each in pages if character in each.body + each.title] or [file]
        yield from (Fault(each, character, message) for each in files)
    yield from (Fault(file, "", f"Typst warns: {warning}") for warning in printed.warnings)
