"""The book works from a sub-path of a host, and from its zip with no server at all."""

import re
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZipFile

import pytest


@pytest.fixture(scope="module")
def unpacked(book, tmp_path_factory) -> Path:
    folder = tmp_path_factory.mktemp("mes téléchargements")
    with ZipFile(book / "offline.zip") as archive:
        archive.extractall(folder)
    return folder / "random-distributions"


@pytest.fixture(scope="module", params=["file", "sub-path"])
def address(request, address, unpacked) -> str:
    return f"{unpacked.as_uri()}/" if request.param == "file" else address


def test_every_address_in_the_zip_leads_to_a_file_in_it(unpacked):
    pages = list(unpacked.rglob("*.html"))
    wanted = {
        (page.parent, unquote(found))
        for page in pages
        for found in re.findall(r' (?:href|src)="(?!\w+:)([^"#?]+)', page.read_text("utf-8"))
    }
    assert len(wanted) > len(pages) > 20
    assert [each for each in wanted if not Path(*each).is_file()] == []


def test_a_reader_searches_explores_and_answers(visit, address, submit):
    page = visit("index.html")
    field = page.get_by_role("textbox", name="Search")
    field.fill("inverse gamma variance")
    field.press("End")  # Material searches when a key goes up
    page.locator(".md-search-result__link").first.click(timeout=60_000)
    page.wait_for_url(re.compile(re.escape(f"{address}univariate/inverse-gamma/")))
    page.locator(".md-footer__link--prev").click()
    page.wait_for_url(re.compile(re.escape(f"{address}univariate/gamma/")))
    assert page.evaluate("document.fonts.load('1em KaTeX_Main').then(fonts => fonts.length)")

    explorer = page.locator(".lk-explorer--live").first
    picture = explorer.locator(".lk-panels svg").first
    before = picture.inner_html()
    explorer.get_by_role("slider").first.press("End")
    page.wait_for_function(
        "([svg, old]) => svg.innerHTML != old", arg=[picture.element_handle(), before]
    )

    assert submit(page, "#gamma-mode .lk-answer", "a/b - 1/b") == "right"
    assert submit(page, "#gamma-mode .lk-answer", "a/b") == "wrong"
