"""Puts a lab's code, outputs and figures into its page, once its Markdown has been rendered."""

from pathlib import PurePosixPath

from markupsafe import Markup

from lecturekit.pipeline.labs.pages import STAND_IN, Lab
from lecturekit.publish.svg import inline_svg

_FIGURE = Markup('<figure class="lk-figure">{}</figure>')
_DOWNLOAD = Markup(
    '<p class="lk-screen-only"><a class="lk-notebook" href="{}" download>'
    "Download the notebook</a></p>"
)


def notebook_path(source: str) -> str:
    """Where in the site the notebook of a lab lies."""
    return str(PurePosixPath(source).with_suffix(".ipynb"))


def filled(html: str, lab: Lab, notebook_address: str) -> str:
    def shown(number: int) -> str:
        part = lab.parts[number]
        if part.kind != "figure":
            return part.text
        return _FIGURE.format(inline_svg(part.text, f"lab-figure-{number}", part.alt))

    title, end, rest = html.partition("</h1>")
    link = str(_DOWNLOAD.format(notebook_address))
    html = f"{title}{end}{link}{rest}" if end else link + html
    return STAND_IN.sub(lambda found: shown(int(found[1])), html)
