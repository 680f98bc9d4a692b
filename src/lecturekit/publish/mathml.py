"""A typeset formula as a line of plain text, for search snippets and the table of contents."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element, fromstring

_RAISED = str.maketrans("0123456789+−T⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵀᵀ")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SPACED = "=<>≤≥≈∼∈∝≡"
_INVISIBLE = re.compile("[\u2061-\u2064\u200b\x00-\x08\x0b-\x1f]")


def plain_text(html: str) -> str:
    """Read the MathML that KaTeX puts beside its HTML."""
    mathml = html[html.index("<math") : html.index("</math>") + len("</math>")]
    return " ".join(_text(fromstring(_INVISIBLE.sub("", mathml))).split())


def text_of(nodes: Iterable[Element]) -> str:
    """The same, for a part of a formula."""
    return " ".join(_INVISIBLE.sub("", "".join(map(_text, nodes))).split())


def _text(node: Element) -> str:
    parts = [_text(child) for child in node]
    match node.tag.rpartition("}")[2], parts:
        case "annotation" | "mphantom", _:
            return ""
        case "mspace", _:
            return " "
        case "mfrac", [above, below]:
            bar = " choose " if node.get("linethickness") == "0px" else "/"
            return f"{_grouped(above)}{bar}{_grouped(below)} "
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
        case "msup", [base, power]:
            return base + _script(power, _RAISED, "^")
        case "msub" | "munder", [base, index]:
            return base + _script(index, _LOWERED, "_")
        case "msubsup" | "munderover", [base, index, power]:
            return f"{base}{_script(index, _LOWERED, '_')}{_script(power, _RAISED, '^')} "
        case "mtable", _:
            return f" {'; '.join(parts)} "
        case "mtr", _:
            return " ".join(parts)
        case "mo", [] if node.text:
            return f" {node.text} " if node.text in _SPACED else node.text.replace(",", ", ")
        case _:
            return (node.text or "") + "".join(parts)


def _grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"\d+|\w[²³]?|.", text) else f"({text})"


def _script(text: str, small: dict[int, int], sign: str) -> str:
    return text.translate(small) if all(ord(c) in small for c in text) else sign + _grouped(text)
