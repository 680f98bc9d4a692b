"""Build the book into site/. Arguments go to `lecturekit build`, run in the project's root."""

import sys

from environment import run, set_up

if __name__ == "__main__":
    set_up()
    sys.exit(run("lecturekit", "build", *sys.argv[1:]))
