"""The set-up that the scripts share: a .venv with the package and its tools, made when needed."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
STAMP = VENV / "installed-from.sha256"
BROWSER_LIBRARIES = ROOT / "src/lecturekit/publish/assets/vendor"
INPUTS = (
    *("pyproject.toml", "constraints.txt", "package-lock.json", "hatch_build.py"),
    ".github/workflows/pages.yml",
)


def set_up() -> None:
    """Install, unless the last installation finished and was made from the same files."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before pip can say so)
        _give_up(f"lecturekit needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    contents = b"".join((ROOT / name).read_bytes() for name in INPUTS)
    fingerprint = hashlib.sha256(os.fsencode(ROOT) + contents).hexdigest()
    if STAMP.exists() and STAMP.read_text() == fingerprint and BROWSER_LIBRARIES.exists():
        return
    print("Installing into .venv. Later runs skip this.", file=sys.stderr, flush=True)
    STAMP.unlink(missing_ok=True)
    if not any(PROGRAMS.glob("pip*")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if run("python", *pip, "--constraint", "constraints.txt", "--editable", ".[dev]"):
        _give_up("The installation failed; pip says why above.")
    # pip compiles the libraries, but not a package that is installed in place.
    run("python", "-m", "compileall", "-q", "src/lecturekit")
    STAMP.write_text(fingerprint)


def run(program: str, *arguments: str) -> int:
    """Run a program of .venv in the project's root, and return its exit status."""
    path = os.pathsep.join([str(PROGRAMS), os.environ.get("PATH", os.defpath)])
    return subprocess.call(
        [PROGRAMS / program, *arguments], cwd=ROOT, env={**os.environ, "PATH": path}
    )


def _give_up(message: str) -> None:
    print(message, file=sys.stderr)
    sys.exit(2)
