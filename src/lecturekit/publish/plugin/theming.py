"""Makes the theme's templates quick to load."""

import os
import re
from contextlib import suppress
from pathlib import Path

import jinja2
from mkdocs.theme import Theme

from lecturekit.pipeline.cache import Cache
from lecturekit.publish.templating import CompiledTemplates, own_templates

_NAMED = re.compile(r'{%-? *(?:extends|include|import|from) "([\w/-]+\.html)"')


def quicken(theme: Theme, cache: Cache) -> None:
    """MkDocs and the search plugin each ask the theme for environments of their own."""

    def get_env() -> jinja2.Environment:
        environment = type(theme).get_env(theme)
        environment.loader = _Loader(theme.dirs)
        environment.bytecode_cache = CompiledTemplates(cache)
        return environment

    theme.get_env = get_env  # type: ignore[method-assign]


def compile_ahead(theme: Theme, cache: Cache) -> None:
    """Compile the templates that every page uses, and those that they name, into the cache."""
    for name in own_templates(cache).list_templates(extensions=["html"]):
        own_templates(cache).get_template(name)
    environment, names = theme.get_env(), ["main.html"]
    for name in names:  # the list grows
        with suppress(jinja2.TemplateError):  # MkDocs reports it, if a page does use it
            source = Path(str(environment.get_template(name).filename)).read_text(encoding="utf-8")
            names += [each for each in _NAMED.findall(source) if each not in names]


class _Loader(jinja2.FileSystemLoader):
    def list_templates(self) -> list[str]:
        """MkDocs drops hidden folders from this list, and one holds Material's 14,000 icons."""
        found = set()
        for top in self.searchpath:
            for parent, folders, names in os.walk(top):
                folders[:] = [name for name in folders if not name.startswith(".")]
                prefix = Path(parent).relative_to(top).as_posix()
                found |= {f"{prefix}/{name}".removeprefix("./") for name in names}
        return sorted(found)
