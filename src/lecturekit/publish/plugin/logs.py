"""Gathers the warnings of MkDocs, so that a build that is skipped can give them again."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from lecturekit.publish.plugin.hooks import FAULTS_FOUND


@contextmanager
def gathering(messages: list[str]) -> Iterator[None]:
    logger, handler = logging.getLogger("mkdocs"), _Gatherer(messages)
    builder = logging.getLogger("mkdocs.commands.build")
    logger.setLevel(logging.WARNING)
    logger.addHandler(handler)
    builder.addFilter(_is_no_warning_of_dirt)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        builder.removeFilter(_is_no_warning_of_dirt)


class _Gatherer(logging.Handler):
    def __init__(self, messages: list[str]) -> None:
        super().__init__()
        self._messages = messages

    def emit(self, record: logging.LogRecord) -> None:
        # Our own findings are printed apart, so that each line begins with its file.
        if not record.getMessage().startswith(FAULTS_FOUND):
            self._messages.append(self.format(record))


def _is_no_warning_of_dirt(record: logging.LogRecord) -> bool:
    """In strict mode MkDocs would count its warning against dirty builds, and fail."""
    return "'dirty' build" not in record.getMessage()
