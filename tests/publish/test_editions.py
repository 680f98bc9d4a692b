"""Private solutions, the two editions, and drafts."""

import io
import re
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image
from printouts import Printout

# Each channel has a marker of its own, so that each is seen to reach the instructor's edition.
WORDS = ["Zebra" + each for each in ("answer", "prose", "footnote", "title", "reason", "caption")]
WORDS += ["Zebra" + each for each in ("slider", "trial", "slip", "waiver")]
NUMBERS = ["7351", "8462", "9573", "6248"]
MARKERS = [*WORDS, *NUMBERS, "Zebrafile", "#7a51c3"]

SETTINGS = """
site_name: Notes
theme: {name: material, font: false}
markdown_extensions: [admonition, footnotes, pymdownx.snippets]
plugins:
  - search
  - lecturekit:
      course: course
      strict: true
      chapters: [chapter*]
      solutions:
        private: [chapter.md]
        released: [first-week]
"""
COURSE = r"""
from lecturekit.authoring import *
from lecturekit.distributions import Poisson

derivation("shared", "Shared", given="x > 0", steps=[step("x + x = 2x", "Sharedreason.")])
derivation("hidden", "Zebratitle", given="x > 0", steps=[
    step("x (x + 7351) = x^2 + 7351 x", "Zebrareason."),
])
derivation("later", "Later", given="x > 0", steps=[
    step("3x = x + 2x", "As in {{ ref hidden }}, {{ result hidden }}.", uses="hidden"),
])
derivation("asked", "Asked", given="x > 0", steps=[
    step("4x = (8462 - 8458) x"), step("y := 8462"), step("4x = 2x + 2x"),
])
derivation("never-shown", "Never shown", given="x > 0", steps=[
    step("x = 2x", skip="Zebrawaiver"),
])
value("secret", 9573)
erratum("slip", "A slip", heading="H", kind="false-step", explanation="Zebraslip", given="x > 0",
    printed="5x = 6x - x = 7x", corrected="5x = 3x + 2x")
explorer("counts", Poisson, alt="Counts", caption="Counts",
    sliders=[slider(r"\lambda", "Zebraslider", 1, 9, start=4)])

@figure("plot", alt="A line", caption="Zebracaption")
def plot(fig):
    fig.subplots().plot([0, 1], color="#7a51c3")

@simulation("trial", "Zebratrial")
def trial(rng):
    return [mean("Zebratrial", rng.random(10_000), exact=0.5)]
"""
CHAPTER = r"""
# Chapter

<!-- given
x > 0
-->
{{ derivation shared }}

{{ derivation later }}

See {{ ref hidden }}, {{ ref plot "a plot" }} and {{ ref worked }}.[^open] ![Open](open/key.png)

{{ exercise first-week "First week" }}
Releasedquestion.
{{ solution }}
Releasedsolution.
{{ end }}

{{ exercise second-week "Second week" }}
Openquestion: show that {{ result asked }}.
{{ hint }}
Openhint.
{{ answer }}
{{ graded secret }}
{{ graded hidden }}
Zebraanswer {{ value secret }}.
{{ solution }}
## Zebraprose
Zebraprose[^closed] ![Closed](key.png) [data](<a file.txt>) [code][listing]
{{ derivation hidden }}
{{ derivation asked }}
{{ derivation shared }}
{{ figure plot }}
{{ explorer counts }}
{{ simulation trial }}
{{ label worked "Zebratitle" }}
$$6248 x = 6247 x + x$$
{{ end }}

!!! note

    {{ exercise third-week "Third week" }}
    {{ wrong-step slip }}
    <!-- given
    x > 0
    -->
    <!-- wrong -->
    $$11x = 12x - x = 13x$$
    {{ answer }}
    {{ wrong-step slip answer }}
    {{ erratum slip }}
    {{ end }}

    Openending.

[^closed]: Zebrafootnote

    Zebrafootnote again.

[^open]: Openfootnote
[listing]: listing.txt
"""
BACK = """
# Back

{{ derivation hidden reveal }}

{{ result hidden }}

{{ errata }}

{{ formula-sheet }}

{{ verification }}
"""
EXERCISE = '# T\n\n{{ exercise one "One" }}\nAsk.\n{{ solution }}\nSOLUTION\n{{ end }}\n'


def outputs(site: Path) -> dict[str, bytes]:
    """Every file, every member of the zip, and what each PDF says, with its alt texts."""
    files = {str(p.relative_to(site)): p.read_bytes() for p in site.rglob("*") if p.is_file()}
    with ZipFile(io.BytesIO(files["offline.zip"])) as archive:
        files |= {f"zip/{name}": archive.read(name) for name in archive.namelist()}
    for path in site.rglob("*.pdf"):
        name, printout = str(path.relative_to(site)), Printout(path)
        assert files[f"zip/notes/{name}"] == files[name]
        files[f"{name} text"] = " ".join(
            [printout.text, *(t.alt for t in printout.tagged)]
        ).encode()
    return files


def holders(files: dict[str, bytes], marker: str) -> set[str]:
    """Four digits turn up by chance in libraries and in coordinates, but not by themselves."""
    found = {name for name, data in files.items() if marker.lower().encode() in data.lower()}
    if not marker.isdecimal():
        return found
    alone = re.compile(rb"(?<![\d.])%s(?!\d)" % marker.encode())
    texts = (name for name in found if not re.search(r"assets/|\.(pdf|zip|png|gz)$", name))
    return {name for name in texts if alone.search(files[name])}


@pytest.fixture(scope="module")
def editions(shared_notes):
    """The instructor's edition, and then the student's on the same cache."""
    notes = shared_notes
    sources = {"mkdocs.yml": SETTINGS, "course/a.py": COURSE}
    sources |= {"docs/chapter.md": CHAPTER, "docs/index.md": "# Home", "docs/rest.md": BACK}
    sources |= {"docs/a file.txt": "Zebrafile", "docs/listing.txt": "Zebrafile"}
    for name, text in sources.items():
        notes.write(name, text)
    (notes.root / "docs/open").mkdir()
    for name in ("key.png", "open/key.png"):
        Image.new("L", (len(name), 4)).save(notes.root / "docs" / name)
    result = notes.build("--edition", "instructor")
    assert result.exit_code == 0, result.output
    assert not (notes.root / "site").exists()
    result = notes.build()
    assert result.exit_code == 0, result.output
    assert "Private solutions withheld: 2." in result.output
    return outputs(notes.root / "site-instructor"), outputs(notes.root / "site")


def test_no_marker_of_a_private_solution_reaches_the_students(editions):
    instructors, students = editions
    assert [marker for marker in MARKERS if not holders(instructors, marker)] == []
    assert holders(instructors, "7351") >= {
        *("chapter/index.html", "rest/index.html", "search/search_index.json"),
        *("verification.json", "book.pdf text", "pdf/chapter.pdf text"),
        *("zip/notes/chapter/index.html", "zip/notes/search/search_index.js"),
    }
    assert {marker: found for marker in MARKERS if (found := holders(students, marker))} == {}
    lost = {name for name in instructors.keys() - students.keys() if not name.startswith("zip/")}
    assert lost == {"key.png", "a file.txt", "listing.txt"}


def test_the_verdicts_on_a_wrong_chain_are_its_answer(editions):
    instructors, students = editions
    for name, clue in [
        *(("verification.json", clue) for clue in ("refuted", "6x - x", "12x - x")),
        *(("chapter/index.html", clue) for clue in ("data-lk-wrong-answer", "data-lk-key")),
        ("rest/index.html", "A slip"),
    ]:
        assert clue.encode() in instructors[name]
        assert clue.encode() not in students[name]
    assert students["chapter/index.html"].count(b"data-lk-wrong-question") == 2


def test_students_keep_questions_hints_and_all_that_is_public(editions):
    students = editions[1]
    kept = ["Releasedsolution", "Openquestion", "Openhint", "Openending", "Openfootnote"]
    for word in (*kept, "Sharedreason"):
        assert {"chapter/index.html", "book.pdf text"} <= holders(students, word), word
    assert b"Hint on page" in students["book.pdf text"]
    assert b'"left": "x + x"' in students["verification.json"]
    assert students["chapter/index.html"].count(b"has not been released") == 2
    assert b'href="#second-week">a plot<' in students["chapter/index.html"]
    assert students["rest/index.html"].count(b'href="../chapter/#second-week">Exercise 1.2<') == 2


@pytest.mark.usefixtures("editions")
def test_every_page_of_the_instructors_edition_says_so(shared_notes):
    for folder, says_so in (("site-instructor", True), ("site", False)):
        site = shared_notes.root / folder
        pages = [path.read_text("utf-8") for path in site.rglob("*.html")]
        pages += [text for path in site.rglob("*.pdf") for text in Printout(path).texts]
        assert {"instructor’sedition" in "".join(p.lower().split()) for p in pages} == {says_so}


def test_a_release_takes_effect_on_a_warm_build_and_can_be_taken_back(notes):
    notes.write("docs/index.md", EXERCISE)
    for lists, is_shown in [
        ("private: ['*']", False),
        ("private: ['*'], released: [one]", True),
        ("private: [one]", False),
    ]:
        notes.configure(f"solutions: {{{lists}}}")
        assert notes.build("--no-pdf").exit_code == 0
        assert ("SOLUTION" in notes.read("site/index.html")) == is_shown


def test_one_folder_never_keeps_the_other_edition(notes):
    notes.write("docs/index.md", EXERCISE)
    notes.configure("solutions: {private: [one]}")
    for edition in ("instructor", "student"):
        notes.build("--no-pdf", "--site-dir", "out", "--edition", edition)
        assert ("SOLUTION" in notes.read("out/index.html")) == (edition == "instructor")


def test_a_private_solution_is_checked_in_the_students_edition_too(notes):
    notes.write("docs/index.md", EXERCISE.replace("SOLUTION", "$$1 + 1 = 3$$"))
    notes.configure("solutions: {private: [one]}")
    result = notes.build()
    assert result.exit_code == 1
    assert "docs/index.md:6: refuted" in result.output


def test_a_misspelling_publishes_nothing(notes):
    notes.write("docs/index.md", EXERCISE)
    notes.configure("solutions: {private: [onne]}")
    result = notes.build()
    assert result.exit_code == 1
    assert f"{notes.place('mkdocs.yml', 'onne')} solutions lists onne" in result.output
    assert "did you mean one?" in result.output
    for options in ("solution: {private: [one]}", "solutions: {privat: [one]}"):
        notes.configure(options)
        assert notes.build().exit_code == 2
    assert not (notes.root / "site").exists()


@pytest.mark.parametrize(
    "slip", ["{{ soluton }}", "{{ Solution }}", "{{ solution }", "{ answers }"]
)
def test_a_misspelt_part_of_an_exercise_publishes_nothing(notes, slip):
    notes.configure("solutions: {private: [one]}")
    notes.write("docs/index.md", EXERCISE.replace("{{ solution }}", slip))
    result = notes.build("--no-pdf")
    assert f"docs/index.md:5: {slip} is no directive here; did you mean" in result.output
    assert (result.exit_code, (notes.root / "site").exists()) == (1, False)


def test_a_second_name_for_a_private_page_publishes_nothing(notes):
    notes.configure("solutions: {private: [sheet.md]}")
    (notes.root / "docs/this-week.md").symlink_to(notes.write("docs/sheet.md", EXERCISE))
    result = notes.build("--no-pdf")
    assert "sheet.md and this-week.md are one file" in result.output
    assert not (notes.root / "site").exists()


def test_a_snippet_neither_brings_back_a_solution_nor_its_verdicts(notes):
    notes.configure("solutions: {private: [one]}", ", pymdownx.snippets")
    asked = EXERCISE.replace("Ask.", '<!-- wrong -->\n$$2 = 1 + 1 = 3$$\n\n--8<-- "part.txt"')
    notes.write("docs/index.md", asked.replace("SOLUTION", '--8<-- "docs/key.txt"'))
    notes.write("docs/key.txt", "SOLUTION")
    notes.write("part.txt", "More.")
    assert notes.build("--no-pdf").exit_code == 0
    assert "SOLUTION" not in notes.read("site/index.html")
    assert not (notes.root / "site/key.txt").exists()
    assert notes.verification() == {"links": [], "errata": [], "problems": []}
    notes.write("part.txt", "{{ answer }}\nSOLUTION")
    assert "one is private, so its answer and solution must begin in" in notes.build().output


def test_anchors_survive_renumbering(notes):
    page = '{{ label sum "Sum" }}\n$$1 + 2 = 3$$\n\n$$2 + 2 = 4$$\n\n' + EXERCISE
    anchors = []
    for before in ("", '{{ exercise new "New" }}\n$$3 + 3 = 6$$\n{{ end }}\n\n'):
        notes.write("docs/chapter.md", before + page)
        notes.build("--no-pdf")
        html = notes.read("site/chapter/index.html")
        found = re.findall(r'id="(one|sum[\w-]*|eq-\w+)".*?(\d\.\d|\(\d\))[<)]', html, re.S)
        anchors.append(dict(found))
    assert len(anchors[0]) >= 3
    assert anchors[0].keys() < anchors[1].keys()
    assert (anchors[0]["one"], anchors[1]["one"]) == ("1.1", "1.2")


def test_a_draft_and_what_only_it_shows_neither_block_nor_appear(notes):
    notes.configure("strict: true, solutions: {private: [one, next.md]}")
    notes.write("docs/index.md", "# Home\n\n$$1 + 1 = 2$$")
    notes.write("docs/next.md", EXERCISE + "$$1 = 2$$\n{{ derivation off }}\n{{ figure broken }}")
    notes.write(
        "course/a.py",
        """
        from lecturekit.authoring import *
        derivation("off", "Off", steps=[step("2 = 3")])
        figure("broken", alt="A", caption="C")(lambda fig: 1 / 0)
        """,
    )
    failed = notes.build().output
    assert all(each in failed for each in ("next.md:8: refuted", "a.py:2: refuted", "ZeroDivision"))
    drafted = "draft_docs: next.md\nnav: [index.md, Nextweek: next.md]\n"
    notes.write("mkdocs.yml", notes.read("mkdocs.yml") + drafted)
    result = notes.build()
    assert result.exit_code == 0, result.output
    assert [link["left"] for link in notes.verification()["links"]] == ["1 + 1"]
    assert not (notes.root / "site/next").exists()
    assert "Nextweek" not in Printout(notes.root / "site/book.pdf").text
