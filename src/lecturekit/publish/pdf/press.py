"""From rendered pages to PDFs in the site, with a fault for all that could not be printed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from lecturekit.pipeline.settings import Settings
from lecturekit.publish.pdf import exhibits, mathematics, pictures, prose, tables
from lecturekit.publish.pdf.compiling import Compiler, Printed, RefusedError
from lecturekit.publish.pdf.manuscript import Converted, Fault, Imprint, Rendered
from lecturekit.publish.pdf.volumes import volumes
from lecturekit.publish.pdf.walker import Walker

RULES = {**prose.RULES, **tables.RULES, **pictures.RULES, **mathematics.RULES, **exhibits.RULES}
_OVERFULL = (
    "the formula sheet does not fit on two pages even in its smallest type; "
    "keep some derivations off it with sheet=False"
)


@dataclass
class Run:
    """`written` holds paths in the site. A run that is not `complete` lacks some PDF."""

    written: list[str] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    complete: bool = True


def print_all(
    pages: Iterable[Rendered],
    imprint: Imprint,
    site: Path,
    settings: Settings,
    terms: Sequence[str] = (),
    fonts: Path | None = None,
) -> Run:
    converted = [Walker(page, RULES, site, imprint.address, terms).convert() for page in pages]
    run = Run(faults=[fault for each in converted for fault in each.faults])
    images = {name: image for each in converted for name, image in each.images.items()}
    with TemporaryDirectory() as folder:
        compiler = Compiler(Path(folder), settings.cache, fonts)
        for volume in volumes(converted, imprint) if converted else ():
            settings.progress.report(f"Printing {volume.path}")
            try:
                printed = compiler.print(volume, images)
            except RefusedError as error:
                run.faults.append(Fault(volume.file, "", f"Typst refused {volume.path}: {error}"))
                run.complete = False
                continue
            run.faults += _faults(printed, converted, volume.file)
            (site / volume.path).parent.mkdir(parents=True, exist_ok=True)
            (site / volume.path).write_bytes(printed.pdf)
            run.written.append(volume.path)
    return run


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
