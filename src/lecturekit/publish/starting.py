"""`lecturekit new`: writes the small course of `starter/` into a folder."""

import json
from importlib.metadata import distribution
from pathlib import Path

from lecturekit.pipeline.errors import UnusableError

_STARTER = Path(__file__).parent / "starter"
# lecturekit's own workflow, which the build hook copies here. A course's differs in these parts.
_WORKFLOW = ".github/workflows/pages.yml"
_IN_A_COURSE = {
    "constraints.txt": "requirements.txt",
    "run: python scripts/test.py": """run: |
          pip install -r requirements.txt
          find docs -name '*.md' -print0 | xargs -0 python -m doctest""",
    "python scripts/build.py": "lecturekit build",
}


def start_course(folder: Path) -> str:
    """Writes every file or, if any is in the way, none. Returns what to do next."""
    files = {
        folder / path.relative_to(_STARTER).with_suffix(""): path.read_text(encoding="utf-8")
        for path in sorted(_STARTER.rglob("*.in"))
    }
    for old, new in _IN_A_COURSE.items():
        files[folder / _WORKFLOW] = files[folder / _WORKFLOW].replace(old, new)
    requirement = _requirement()
    files[folder / "requirements.txt"] = f"{requirement}\n"
    taken = {path for path in files if path.exists() or path.is_symlink()}
    taken |= {above for path in files for above in path.parents if above.is_file()}
    if taken:
        names = ", ".join(map(str, sorted(taken)))
        raise UnusableError(f"nothing was written, since that would replace {names}")
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    advice = [f"Wrote a course into {folder}. In that folder, run: lecturekit serve"]
    if "file:" in requirement:
        advice.append(
            "requirements.txt names a copy of lecturekit on this machine. "
            "Put its git address there before you push the course to GitHub."
        )
    return "\n".join(advice)


def _requirement() -> str:
    """This very lecturekit, from wherever it was installed, as PEP 610 records it."""
    installed = distribution("lecturekit")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if not origin:
        return f"lecturekit=={installed.version}"
    if source := origin.get("vcs_info"):
        return f"lecturekit @ {source['vcs']}+{origin['url']}@{source['commit_id']}"
    return f"lecturekit @ {origin['url']}"
