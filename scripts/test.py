"""Run every check, also after one has failed. Arguments go to pytest."""

import sys

from environment import run, set_up

CHECKS = [
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports"],
    ["pytest", "--numprocesses=auto", *sys.argv[1:]],
]

if __name__ == "__main__":
    set_up()
    failed = [" ".join(check) for check in CHECKS if run(*check)]
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")
