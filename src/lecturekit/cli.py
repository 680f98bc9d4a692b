"""The command line. Each command imports what it needs, so that `check` starts quickly."""

import gc
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lecturekit.pipeline.errors import UnusableError
from lecturekit.pipeline.progress import StatusLine

if TYPE_CHECKING:
    from lecturekit.pipeline.examination import Examination

_EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_config_file = click.option(
    "-f", "--config-file", type=_EXISTING_FILE, default="mkdocs.yml", help="The site's settings."
)
_no_cache = click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
_edition = click.option(
    "--edition",
    type=click.Choice(["student", "instructor"]),
    default="student",
    show_default=True,
    help="The instructor's has the private solutions too, and a folder of its own.",
)


@click.group()
@click.version_option(package_name="lecturekit")
def main() -> None:
    """Check every printed equation of lecture notes, and publish them.

    The exit status is 0 if all is well, 1 if the content is at fault, and 2 if the command
    could not run.
    """


def run() -> None:
    """The program: `main`, in a process of its own."""
    for each in (s for s in signal.Signals if s.name in ("SIGTERM", "SIGHUP")):
        if signal.getsignal(each) == signal.SIG_DFL:
            signal.signal(each, signal.default_int_handler)  # so that it tidies up, as for Ctrl-C
    # Loading libraries and reading pages make many objects and little garbage.
    gc.set_threshold(100_000)
    try:
        main()
    finally:
        gc.freeze()  # or Python would search them all for garbage on its way out


@main.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path))
@click.option("-f", "--config-file", type=_EXISTING_FILE, help="Run this site's course too.")
@click.option("--format", "style", type=click.Choice(["text", "json", "github"]), default="text")
@click.option("--strict", is_flag=True, help="Also fail on what was left unsettled or unchecked.")
@_no_cache
@click.option("--explain", metavar="FILE:LINE", help="Show how that line was read and judged.")
def check(
    paths: Sequence[Path],
    config_file: Path | None,
    style: str,
    strict: bool,
    no_cache: bool,
    explain: str | None,
) -> None:
    """Check the equations in Markdown, Quarto and MyST files, notebooks, and folders of them."""
    from lecturekit.pipeline import selection

    if explain:
        file, line = _file_and_line(explain)
        paths = [file]
    if not paths:
        raise click.UsageError("give the files or folders to check")
    if missing := [
        f"{path}:1: there is no such file or folder" for path in paths if not path.exists()
    ]:
        click.echo("\n".join(missing), err=True)
        sys.exit(2)
    with _reporting_misuse(), StatusLine(in_logs=False) as status:
        if config_file:
            from lecturekit.publish.plugin import Project

            project = Project(config_file, use_cache=not no_cache)
            exam = selection.within_project(
                paths, replace(project.settings, progress=status), project.pages
            )
        else:
            exam = selection.standing_alone(paths, not no_cache, status)
    report = exam.report
    if explain:
        click.echo(_explanation(exam, file, line))
        report = report.where(lambda name, at: at == line and _is_file(exam, name, file))
    else:
        render = {"text": report.as_text, "json": report.as_json, "github": report.as_github}
        click.echo(render[style](strict))
    sys.exit(1 if report.failures(strict) else 0)


@main.command()
@_config_file
@click.option("--site-dir", type=click.Path(file_okay=False, path_type=Path), help="Build here.")
@_no_cache
@click.option("--no-pdf", is_flag=True, help="Leave out the PDFs, the zip and their links.")
@_edition
def build(
    config_file: Path, site_dir: Path | None, no_cache: bool, no_pdf: bool, edition: str
) -> None:
    """Check the course and build its site. A build that fails leaves the old site as it was."""
    from lecturekit.publish.building import Request, build_site

    request = Request(config_file, site_dir, not no_cache, not no_pdf, edition == "instructor")
    with _reporting_misuse(), StatusLine() as status:
        outcome = build_site(request, status)
    for warning in outcome.log:
        click.echo(warning, err=True)
    click.echo(outcome.message)
    sys.exit(0 if outcome.succeeded else 1)


@main.command()
@_config_file
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@_edition
def serve(config_file: Path, port: int, edition: str) -> None:
    """Preview the site on 127.0.0.1, and rebuild it when a page or a course module is saved."""
    from lecturekit.publish.plugin import preview

    with _reporting_misuse(), suppress(KeyboardInterrupt):
        preview.serve(config_file, port, edition == "instructor")


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def new(folder: Path) -> None:
    """Write a small course that builds at once. No file is ever overwritten."""
    from lecturekit.publish.starting import start_course

    with _reporting_misuse():
        click.echo(start_course(folder))


@contextmanager
def _reporting_misuse() -> Iterator[None]:
    try:
        yield
    except (UnusableError, OSError) as error:
        click.echo(f"lecturekit: {error}", err=True)
        sys.exit(2)
    except KeyboardInterrupt:
        click.echo("lecturekit: interrupted", err=True)
        sys.exit(2)


def _file_and_line(place: str) -> tuple[Path, int]:
    file, _, line = place.rpartition(":")
    if not (line.isdecimal() and Path(file).is_file()):
        raise click.BadParameter(f"{place} is not FILE:LINE of a file", param_hint="--explain")
    return Path(file), int(line)


def _is_file(exam: "Examination", name: str, file: Path) -> bool:
    return (exam.settings.root / name).resolve() == file.resolve()


def _explanation(exam: "Examination", file: Path, line: int) -> str:
    from lecturekit.checker import explain
    from lecturekit.pipeline.families import catalogue_with
    from lecturekit.pipeline.report import as_line

    report = exam.report.where(lambda name, _: _is_file(exam, name, file))
    catalogue = catalogue_with(exam.settings.families)
    links = [finding.link for finding in report.findings]
    parts = [f"{file}:{line}:\n{explain(k.claim, catalogue)}" for k in links if k.line == line]
    parts += [as_line(problem) for problem in report.problems if problem.line == line]
    if not parts:
        nearest = min((link.line for link in links), key=lambda at: abs(at - line), default=None)
        hint = f"; the nearest is on line {nearest}" if nearest else ""
        raise click.BadParameter(f"{file}:{line} holds no link{hint}", param_hint="--explain")
    return "\n\n".join(parts)
