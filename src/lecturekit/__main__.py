"""`python -m lecturekit`."""

from lecturekit.cli import main

if __name__ == "__main__":
    main(prog_name="lecturekit")
