"""Tells from a site's settings what its build will read, and so what may be skipped."""

import os
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

# These read nothing but the settings and the pages. Any other may read what we can't see.
_KNOWN_PLUGINS = {"lecturekit", "search", "material/search", "offline", "material/offline"}
_KNOWN_EXTENSIONS = re.compile(
    r"(?:markdown\.extensions\.)?(?:abbr|admonition|attr_list|codehilite|def_list|extra"
    r"|fenced_code|footnotes|md_in_html|meta|nl2br|sane_lists|smarty|tables|toc)"
    r"|pymdownx\.(?:arithmatex|betterem|blocks\.\w+|caret|critic|details|emoji|highlight"
    r"|inlinehilite|keys|magiclink|mark|smartsymbols|superfences|tabbed|tasklist|tilde)"
)
_READS_ELSEWHERE = re.compile(
    rb"!ENV|INHERIT|custom_icons|jieba|!!python(?!/[a-z/]+:(?:material|pymdownx)\.)"
)
_INHERIT = re.compile(rb"^INHERIT: *([^#\n]+)", re.MULTILINE)


def reads_only_known_files(config: MkDocsConfig, written: bytes) -> bool:
    """`written` is mkdocs.yml. A hook is listed among the plugins."""
    return (
        set(config.plugins) <= _KNOWN_PLUGINS
        and all(map(_KNOWN_EXTENSIONS.fullmatch, config.markdown_extensions))
        and not _READS_ELSEWHERE.search(written)
    )


def keeps_pages_apart(config: MkDocsConfig) -> bool:
    """Material shows only the titles and front matter of other pages. Other templates may not."""
    return config.theme.name == "material" and not (
        config.theme.custom_dir or config.extra_templates
    )


def settings_files(config_file: Path) -> list[Path]:
    """mkdocs.yml, and those that it inherits from."""
    files = [config_file]
    while parent := _INHERIT.search(files[-1].read_bytes()):
        files.append(files[-1].parent / os.fsdecode(parent[1].strip(b"'\" \r")))
    return files
