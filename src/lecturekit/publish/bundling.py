"""Joins the explorers' modules into one classic script: a page opened as a file loads no module."""

import re
from functools import cache
from graphlib import TopologicalSorter

from lecturekit.publish.katex import ASSETS

SOURCES = ASSETS / "explorers"
_IMPORT = re.compile(r'^import (\{.*\}) from "\./(\w+)\.mjs";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|function|class) (\w+))", re.MULTILINE)


@cache
def bundle() -> str:
    """Its value holds each module's exports, under the module's name."""
    texts = {file.stem: file.read_text(encoding="utf-8") for file in sorted(SOURCES.glob("*.mjs"))}
    needs = {name: [source for _, source in _IMPORT.findall(text)] for name, text in texts.items()}
    scoped = (_scoped(name, texts[name]) for name in TopologicalSorter(needs).static_order())
    body = f'"use strict";\nconst modules = {{}};\n{"".join(scoped)}return modules;\n'
    return f"(() => {{\n{body}}})();\n"


def _scoped(name: str, text: str) -> str:
    exported = ", ".join(each for _, each in _EXPORT.findall(text))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(r"const \1 = modules.\2;", text))
    return f"{{\n{body}modules.{name} = {{ {exported} }};\n}}\n"
