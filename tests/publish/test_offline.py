"""The zip, and what dates it. The book's own copy is opened in tests/course/test_anywhere.py."""

import gzip
from datetime import UTC, datetime
from zipfile import ZipFile

import mkdocs.utils
import pytest


@pytest.fixture
def course(notes, monkeypatch):
    monkeypatch.delenv("SOURCE_DATE_EPOCH", raising=False)
    notes.write("mkdocs.yml", notes.read("mkdocs.yml") + "site_url: https://example.org/notes/\n")
    notes.write("docs/index.md", '# Home\n\n[On](<café au lait.md#end>) `<a href=".">`')
    notes.write("docs/café au lait.md", "# Café\n\n## End\n\n[Home](index.md)")
    return notes


def built(course, *arguments):
    result = course.build(*arguments)
    assert result.exit_code == 0, result.output
    site = course.root / "site"
    return {str(p.relative_to(site)): p.read_bytes() for p in site.rglob("*") if p.is_file()}


def test_cold_builds_on_different_days_give_the_same_bytes(course, monkeypatch):
    first = built(course, "--no-cache")
    monkeypatch.setattr(
        mkdocs.utils, "get_build_datetime", lambda: datetime(2041, 2, 3, tzinfo=UTC)
    )
    assert built(course, "--no-cache") == first
    assert b"<loc>" in first["sitemap.xml"]
    assert b"lastmod" not in first["sitemap.xml"]
    with ZipFile(course.root / "site/offline.zip") as archive:
        assert {entry.date_time for entry in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}
        home = archive.read("notes/index.html").decode()
    assert 'href="caf%C3%A9%20au%20lait/index.html#end"' in home
    assert '&lt;a href="."&gt;' in home
    assert "offline.zip" not in home
    assert b'href="../offline.zip"' in first["café au lait/index.html"]


def test_dates_come_from_source_date_epoch(course, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    assert b"<lastmod>2023-11-14<" in gzip.decompress(built(course)["sitemap.xml.gz"])
    with ZipFile(course.root / "site/offline.zip") as archive:
        assert {entry.date_time for entry in archive.infolist()} == {(2023, 11, 14, 22, 13, 20)}
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "yesterday")
    assert course.build().exit_code == 2


def test_without_pdfs_there_is_no_zip_and_no_link_to_it(course):
    files = built(course, "--no-pdf")
    assert "offline.zip" not in files
    assert b"offline.zip" not in files["index.html"]
