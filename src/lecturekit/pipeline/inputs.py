"""What a job's result rests on. An input is a path that was read, or a mark and then a name."""

import os
from collections.abc import Mapping
from pathlib import Path

from lecturekit.pipeline.fingerprints import digest, fingerprint

LOOKED_FOR = "?"  # a path whose existence, kind or target was asked about
VARIABLE = "$"  # of the environment
UNSEEN = "!"  # another process or host was asked, and what it read can't be known
NEVER_THE_SAME = ""

# The state of each input, as it was when the job ran.
Inputs = dict[str, str]


def state_of(name: str) -> str:
    mark, rest = name[0], name[1:]
    if mark == LOOKED_FOR:
        path = Path(rest)
        target = digest(os.fsencode(path.readlink())) if path.is_symlink() else ""
        return target + ("folder" if path.is_dir() else fingerprint(path))
    if mark == VARIABLE:
        return digest(ascii(os.environ.get(rest)).encode())
    return "unknown" if mark == UNSEEN else fingerprint(Path(name))


def path_of(name: str) -> Path | None:
    return None if name.startswith((VARIABLE, UNSEEN)) else Path(name.removeprefix(LOOKED_FOR))


def merge(inputs: Inputs, more: Mapping[str, str]) -> None:
    """If two jobs saw a file in different states, it was saved between them."""
    for name, state in more.items():
        inputs[name] = state if inputs.get(name, state) == state else NEVER_THE_SAME
