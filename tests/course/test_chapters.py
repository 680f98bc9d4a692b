import json

from lecturekit.pipeline.directives import EXERCISE_PARTS


def test_every_exercise_has_a_hint_an_answer_and_a_solution(book):
    pages = {file: file.read_text(encoding="utf-8") for file in book.rglob("index.html")}
    counts = {file: html.count('class="lk-exercise"') for file, html in pages.items()}
    assert any(counts.values())
    for file, html in pages.items():
        for part in EXERCISE_PARTS[1:-1]:
            assert html.count(f"lk-fold--{part}") == counts[file], (file, part)


def test_most_of_the_claims_are_proved(book):
    links = json.loads((book / "verification.json").read_text())["links"]
    claims = [link["verdict"] for link in links if link["verdict"] != "definition"]
    assert claims.count("proved") >= 0.85 * len(claims)
