"""Reads a PDF back with PDFium, which shares nothing with the code that made it."""

import ctypes
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pypdfium2
from PIL import ImageOps
from pypdfium2 import raw

MM = 72 / 25.4


@dataclass(frozen=True)
class Tagged:
    """An element of the structure tree. `ink` is the text that is drawn in it."""

    kind: str
    alt: str
    ink: str
    page: int


class Printout:
    def __init__(self, path: Path) -> None:
        self.document = pypdfium2.PdfDocument(path.read_bytes())
        self.pages = list(self.document)

    @cached_property
    def texts(self) -> list[str]:
        """By page, with hyphenated words joined."""
        read = (page.get_textpage().get_text_range() for page in self.pages)
        return [" ".join(text.replace("\ufffe", "").split()) for text in read]

    @cached_property
    def text(self) -> str:
        return " ".join(self.texts)

    @cached_property
    def tagged(self) -> list[Tagged]:
        """The formulas and figures, in reading order."""
        found = []
        for number, page in enumerate(self.pages):
            tree, ink = raw.FPDF_StructTree_GetForPage(page), _ink_by_tag(page)
            for n in range(raw.FPDF_StructTree_CountChildren(tree)):
                found += _described(raw.FPDF_StructTree_GetChildAtIndex(tree, n), ink, number)
            raw.FPDF_StructTree_Close(tree)
        return found

    def of_kind(self, kind: str) -> list[Tagged]:
        return [each for each in self.tagged if each.kind == kind]

    def bookmarks(self) -> list[str]:
        return [bookmark.get_title() for bookmark in self.document.get_toc()]

    def linked_pages(self, number: int) -> set[int]:
        position, link, pages = ctypes.c_int(), raw.FPDF_LINK(), set()
        while raw.FPDFLink_Enumerate(self.pages[number], position, ctypes.byref(link)):
            if place := raw.FPDFLink_GetDest(self.document, link):
                pages.add(raw.FPDFDest_GetDestPageIndex(self.document, place))
        return pages

    def pages_inked_beyond(self, width: float = 152 * MM, rim: float = 12 * MM) -> list[int]:
        """Judged from pictures. `rim` is for the top and the bottom. Punctuation may overhang."""
        beyond = []
        for number, page in enumerate(self.pages, 1):
            picture = ImageOps.invert(page.render(0.5, grayscale=True).to_pil().convert("L"))
            left, top, right, bottom = (2 * edge for edge in picture.getbbox())
            sides = min(left, page.get_width() - right) - (page.get_width() - width) / 2
            if sides < -5 or min(top, page.get_height() - bottom) < rim:
                beyond.append(number)
        return beyond


def _ink_by_tag(page) -> dict[int, str]:
    text, ink = page.get_textpage(), defaultdict(str)
    for n in range(text.count_chars()):
        if drawn := raw.FPDFText_GetTextObject(text.raw, n):
            tag = raw.FPDFPageObj_GetMarkedContentID(drawn)
            ink[tag] += chr(raw.FPDFText_GetUnicode(text.raw, n))
    return ink


def _described(element, ink: dict[int, str], page: int) -> Iterator[Tagged]:
    if not element:
        return
    kind = _string(raw.FPDF_StructElement_GetType, element)
    if kind in ("Formula", "Figure") and (
        alt := _string(raw.FPDF_StructElement_GetAltText, element)
    ):
        drawn = "".join(ink[tag] for tag in _tags(element))
        yield Tagged(kind, alt, drawn.encode("utf-16", "surrogatepass").decode("utf-16"), page)
        return
    for n in range(raw.FPDF_StructElement_CountChildren(element)):
        yield from _described(raw.FPDF_StructElement_GetChildAtIndex(element, n), ink, page)


def _tags(element) -> Iterator[int]:
    for n in range(raw.FPDF_StructElement_CountChildren(element)):
        if inner := raw.FPDF_StructElement_GetChildAtIndex(element, n):
            yield from _tags(inner)
        elif (tag := raw.FPDF_StructElement_GetChildMarkedContentID(element, n)) >= 0:
            yield tag


def _string(getter, element) -> str:
    buffer = ctypes.create_string_buffer(getter(element, None, 0))
    getter(element, buffer, len(buffer))
    return buffer.raw.decode("utf-16-le").rstrip("\0")
