"""How a build succeeds, fails and is skipped."""

import os
import subprocess
import sys
from select import select

from edits import contents
from processes import PROGRAM

TRUE, FALSE = "# T\n\n$$1 + 1 = 2$$\n", "# T\n\n$$1 + 1 = 3$$\n"


def test_a_failed_build_reports_everything_and_keeps_the_old_site(notes):
    notes.write("docs/index.md", TRUE)
    assert notes.build().exit_code == 0
    before = contents(notes.root / "site")
    notes.write("docs/index.md", FALSE + "$$\na +\n\\fracc{1}{2}\n$$\n{{ figure missing }}")
    result = notes.build()
    assert result.exit_code == 1
    for start in ("3: refuted", "6: this LaTeX can't be typeset", "8: there is no figure"):
        assert f"\ndocs/index.md:{start}" in f"\n{result.output}"
    assert contents(notes.root / "site") == before


def test_a_build_is_skipped_until_an_input_or_an_output_changes(notes):
    notes.write("docs/index.md", "{{ value n }}")
    notes.write("n.txt", "41")
    notes.write(
        "course/a.py", "from lecturekit.authoring import *\nvalue('n', int(open('n.txt').read()))"
    )
    assert "Built" in notes.build().output
    assert "Nothing changed" in notes.build().output
    (notes.root / "site/index.html").unlink()
    assert "Built" in notes.build().output
    notes.write("n.txt", "42")
    notes.build()
    assert "<mn>42</mn>" in notes.read("site/index.html")
    notes.build("--no-cache", "--site-dir", "cold")
    assert contents(notes.root / "site") == contents(notes.root / "cold")


def test_a_folder_that_is_not_a_site_is_left_alone(notes):
    notes.write("docs/index.md", TRUE)
    notes.write("thesis/index.html", "years of work")
    assert notes.build("--site-dir", "thesis").exit_code == 2
    assert contents(notes.root / "thesis") == {"index.html": b"years of work"}


def test_hidden_entries_outlive_a_swap_unless_the_last_build_made_them(notes):
    notes.write("mkdocs.yml", notes.read("mkdocs.yml") + "exclude_docs: '!.well-known'")
    notes.write("docs/index.md", TRUE)
    notes.write("docs/.well-known/kept.txt", "built")
    gone = notes.write("docs/.well-known/gone.txt", "built")
    assert notes.build("--no-pdf").exit_code == 0
    notes.write("site/.well-known/own.txt", "the author's")
    gone.unlink()
    assert notes.build("--no-pdf").exit_code == 0
    assert set(contents(notes.root / "site/.well-known")) == {"kept.txt", "own.txt"}


def test_a_warning_is_given_once_by_every_build(notes):
    notes.write("docs/other.md", "# Other")
    for title in ("One", "One", "Two"):
        notes.write("docs/index.md", f"# {title}\n\n[A link](nowhere.md)")
        assert notes.build("--no-pdf").stderr.count("is not found among") == 1


def test_mathematics_from_a_snippet_is_checked_on_every_build(notes):
    notes.configure(extensions=", pymdownx.snippets")
    notes.write("docs/index.md", '$$2 + 2 = 4$$\n\n--8<-- "part.txt"')
    notes.write("part.txt", TRUE)
    assert notes.build().exit_code == 0
    assert len(notes.verification()["links"]) == 2
    notes.write("part.txt", FALSE)
    result = notes.build()
    assert (result.exit_code, "refuted" in result.output) == (1, True)


def test_what_is_unsettled_has_no_mark_and_fails_only_a_strict_site(notes):
    notes.write("docs/index.md", r"$$a \bowtie b = a$$")
    assert notes.build().exit_code == 1
    notes.configure("strict: false")
    assert notes.build().exit_code == 0
    assert "lk-mark" not in notes.read("site/index.html")


def test_the_plugin_alone_is_enough_for_plain_mkdocs(notes):
    def mkdocs_build():
        return subprocess.run(
            [sys.executable, "-m", "mkdocs", "build"], capture_output=True, text=True
        )

    notes.write("mkdocs.yml", "site_name: Notes\ntheme: material\nplugins: [lecturekit]")
    notes.write("docs/index.md", TRUE)
    assert mkdocs_build().returncode == 0
    notes.write("docs/index.md", FALSE)
    failed = mkdocs_build()
    assert (failed.returncode, "docs/index.md:3: refuted" in failed.stderr) == (1, True)
    assert "lk-mark--proved" in notes.read("site/index.html")


def test_long_work_shows_its_progress_on_a_terminal(notes):
    notes.write("docs/index.md", TRUE)
    notes.write(
        "course/a.py", "import os, time\nwhile not os.path.exists('seen'): time.sleep(0.05)"
    )
    screen, terminal = os.openpty()
    with subprocess.Popen(
        [PROGRAM, "build", "--no-pdf"], stdout=subprocess.PIPE, stderr=terminal
    ) as process:
        shown = b""
        while b"Running the course: 0 of 1" not in shown and select([screen], [], [], 30)[0]:
            shown += os.read(screen, 1000)
        notes.write("seen", "")
        assert process.stdout.read().decode().splitlines() == ["1 link: 1 proved.", "Built site."]
    assert b"Running the course: 0 of 1" in shown


def test_what_only_print_shows_is_not_found_by_search(notes):
    notes.write("docs/index.md", '# T\n\n<p class="lk-print-only">Paper.</p>\n\nScreen.')
    notes.build("--no-pdf")
    index = notes.read("site/search/search_index.json")
    assert ("Screen" in index, "Paper" in index) == (True, False)
