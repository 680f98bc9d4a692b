"""Tells the author's files and code from those of Python, the libraries and the toolkit."""

import os
import site
import sysconfig
from functools import lru_cache
from pathlib import Path
from types import FrameType

from lecturekit.pipeline.fingerprints import BUNDLED_COURSE, TOOLKIT

# The versions of Python, the libraries and the toolkit are in every cache entry's stamp.
_VERSIONED = (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())
_FOREIGN = tuple(
    f"{Path(folder).resolve()}{os.sep}"
    for folder in (*_VERSIONED, str(TOOLKIT), "/dev", "/proc", "/sys")
)
# Through these the author's own code asks for a file, a module or a variable.
_GO_BETWEENS = {
    *("os", "genericpath", "posixpath", "ntpath", "pathlib", "glob", "collections"),
    *("importlib", "_frozen_importlib", "_frozen_importlib_external"),
}


@lru_cache(maxsize=4096)
def is_local(file: str) -> bool:
    path = f"{os.path.realpath(file)}{os.sep}"
    return path.startswith(f"{BUNDLED_COURSE}{os.sep}") or not path.startswith(_FOREIGN)


def module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def is_asked_by_author(frame: FrameType) -> bool:
    """Whether the author's code made this call, with no library between."""
    while frame.f_back and module_of(frame).partition(".")[0] in _GO_BETWEENS:
        frame = frame.f_back
    return _is_authors(frame)


def is_loading_library(frame: FrameType | None) -> bool:
    """Whether this call is part of an import. A library may then ask the system about itself."""
    while frame and not _is_authors(frame):
        if "importlib" in module_of(frame):
            return True
        frame = frame.f_back
    return False


def _is_authors(frame: FrameType) -> bool:
    file = frame.f_code.co_filename
    return not file.startswith("<") and is_local(file)
