"""Every Python example in the book, the manual, the README and the docstrings is a test."""

from doctest import ELLIPSIS, NORMALIZE_WHITESPACE

from sybil import Sybil
from sybil.parsers import markdown, rest
from sybil.parsers.abstract import AbstractCodeBlockParser
from sybil.parsers.markdown.lexers import FencedCodeBlockLexer
from sybil.typing import Evaluator

FLAGS = ELLIPSIS | NORMALIZE_WHITESPACE


class PythonFences(AbstractCodeBlockParser):
    """Sybil's own parser passes over `pycon`, `py` and a fence with a title in silence."""

    def __init__(self, language: str, evaluator: Evaluator) -> None:
        super().__init__([self._fences], language, evaluator)

    def _fences(self, document):
        for region in FencedCodeBlockLexer(r"[ {.]*(?:python3?|pycon|py)\b.*")(document):
            region.lexemes["arguments"] = self.language
            yield region


class PythonExamples(markdown.PythonCodeBlockParser):
    """A block that opens with a prompt is a doctest, and any other is run."""

    codeblock_parser_class = PythonFences


pages = Sybil([PythonExamples(doctest_optionflags=FLAGS), markdown.SkipParser()], pattern="*.md")
docstrings = Sybil([rest.DocTestParser(FLAGS)], pattern="*.py", path="src")

pytest_collect_file = (pages + docstrings).pytest()
