"""KaTeX's MathML as Typst's mathematics."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from unicodedata import normalize
from xml.etree.ElementTree import Element

from lecturekit.publish.pdf.syntax import array, string


class UnconvertibleError(Exception):
    """The message names the part of a formula that has no counterpart in print."""


_VARIANTS = {
    "normal": "upright({})",
    "italic": "italic({})",
    "bold": "bold(upright({}))",
    "bold-italic": "bold({})",
    "double-struck": "bb({})",
    "script": "cal({})",
    "fraktur": "frak({})",
    "sans-serif": "sans(upright({}))",
    "sans-serif-italic": "sans({})",
    "bold-sans-serif": "bold(sans(upright({})))",
    "monospace": "mono({})",
}
# KaTeX writes TeX's small spaces as text.
_SPACES = {"\u2009": 3, "\u2005": 4, "\u205f": 4, "\u2005\u200a": 5, "\u200a": 1, "\xa0": 6}
_NEGATIVE = "\u2063"
_ACCENTS = {
    **{"^": "\u0302", "~": "\u0303", "ˉ": "\u0304", "˙": "\u0307", "¨": "\u0308", "ˇ": "\u030c"},
    **{"˘": "\u0306", "ˊ": "\u0301", "ˋ": "\u0300", "˚": "\u030a", "\u20d7": "\u20d7"},
    **{"→": "\u20d7", "←": "\u20d6", "↔": "\u20e1"},
}
_SPANNING = {"‾": "line", "⏞": "brace", "⏟": "brace", "⎴": "bracket", "⎵": "bracket"}
_ENCLOSURES = {
    "box": "boxed({})",
    "horizontalstrike": "cancel({},angle:#90deg)",
    "updiagonalstrike": "cancel({})",
    "downdiagonalstrike": "cancel({},inverted:#true)",
    "updiagonalstrike downdiagonalstrike": "cancel({},cross:#true)",
}
_BARS = {"∣": "|", "∥": "‖"}
# Their limits move aside in a fraction or a sentence, as Typst does by itself.
_SUMS = set("∑∏∐⋃⋂⨁⨂")
_APPLIES = "\u2061"
_EMS = {"em": 1.0, "ex": 0.431, "pt": 0.1, "px": 0.1}


def row(nodes: Iterable[Element]) -> str:
    parts: list[str] = []
    previous = ""
    for node in nodes:
        if node.text == _APPLIES and previous in ("mi", "mo"):
            parts[-1] = f"op({parts[-1]})"
        parts.append(_convert(node))
        previous = node.tag
    return joined(parts)


def joined(parts: Iterable[str]) -> str:
    """No space is written that isn't needed, since Typst would print it beside text and bars."""
    source = ""
    for part in parts:
        source += f" {part}" if source[-1:].isalnum() and part[:1].isalnum() else part
    return source


def _convert(node: Element) -> str:
    if node.tag not in _RULES:
        raise UnconvertibleError(f"MathML's <{node.tag}>")
    return _RULES[node.tag](node)


def _argument(node: Element) -> str:
    return _convert(node) or "nil"


@cache
def _characters(text: str) -> str:
    return " ".join(c if c.isalnum() else rf"\u{{{ord(c):x}}}" for c in text).replace("} ", "}")


def _styled(node: Element, source: str, default: str = "") -> str:
    variant = node.get("mathvariant", default)
    if variant and variant not in _VARIANTS:
        raise UnconvertibleError(f"the {variant} alphabet")
    return _VARIANTS[variant].format(source) if variant and source else source


def _identifier(node: Element) -> str:
    text = node.text or ""
    if len(node):
        return row(node)
    if len(text) > 1:
        return _styled(node, string(text), "normal")
    if text.isalnum():
        return _styled(node, text)
    return _styled(node, f'class("normal",{_characters(_BARS.get(text, text))})') if text else ""


def _number(node: Element) -> str:
    text = node.text or ""
    return _styled(node, text if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text) else string(text))


def _operator(node: Element) -> str:
    text = normalize("NFC", node.text or "")  # a struck-through sign is one character
    if len(node):
        return f'class("binary",{row(node) or "nil"})' if _is_binary(node) else row(node)
    if text in ("", _APPLIES):
        return ""
    if _is_middle(node):
        return f"mid({_fence(node)})"
    if text.isalpha() and len(text) > 1:
        return f"op({string(text)})"
    is_bracket = node.get("stretchy") or node.get("fence")
    source = _characters(_BARS.get(text, text) if is_bracket else text)
    if node.get("maxsize"):
        source = f"stretch({source},size:#{_length(node.get('maxsize', ''))})"
    if is_bracket and text in "∣∥|/":
        return f'class("normal",{source})'
    if _is_binary(node):
        return f'class("binary",{source})'
    return f"bold({source})" if "bold" in node.get("mathvariant", "") else source


def _is_binary(node: Element) -> bool:
    return node.get("lspace") == "0.22em"


def _text(node: Element) -> str:
    text = "".join(node.itertext())
    if (eighteenths := _SPACES.get(text.removesuffix(_NEGATIVE))) is not None:
        return f"gap(#({-eighteenths if text.endswith(_NEGATIVE) else eighteenths}))"
    return _styled(node, string(text.replace("\xa0", " "))) if text else ""


def _length(length: str) -> str:
    found = re.fullmatch(r"([-+]?[\d.]+)(em|ex|pt|px)", length)
    if not found:
        raise UnconvertibleError(f"the length {length}")
    return f"({float(found[1]) * _EMS[found[2]]:.4f}em)"


def _space(node: Element) -> str:
    if node.get("linebreak"):
        return "std.linebreak()"
    width = _length(node.get("width", "0em"))
    if node.get("mathbackground") and node.get("width") != "0em":
        return f"ruled(#{width},#{_length(node.get('height', '0em'))})"
    return f"std.h(#{width})" if node.get("width") else ""


def _group(node: Element) -> str:
    parts = list(node)
    if not parts:
        return "nil"
    if all(p.tag == "mi" and p.attrib == {"mathvariant": "normal"} and p.text for p in parts):
        letters = "".join(part.text or "" for part in parts)
        if letters.isascii() and letters.isalpha() and len(letters) > 1:
            return f"upright({string(letters)})"  # as one word, which can be searched for
    fences = [p for p in parts if p.get("fence") == "true" and not p.get("maxsize")]
    if not fences:
        return row(parts)
    opening = _fence(parts.pop(0)) if parts[0] in fences and not _is_middle(parts[0]) else "#none"
    is_closed = parts and parts[-1] in fences and not _is_middle(parts[-1])
    closing = _fence(parts.pop()) if is_closed else "#none"
    return f"fenced({opening},{row(parts) or 'nil'},{closing})"


def _is_middle(node: Element) -> bool:
    return node.get("fence") == "true" and node.get("lspace") is not None


def _fence(node: Element) -> str:
    return _characters(_BARS.get(node.text or "", node.text or "")) or "#none"


def _fraction(node: Element) -> str:
    above, below = map(_argument, node)
    return f"{'atop' if node.get('linethickness') == '0px' else 'frac'}({above},{below})"


def _scripts(*corners: str, limits: bool = False) -> Callable[[Element], str]:
    def attach(node: Element) -> str:
        base, *scripts = node
        mark = scripts[0].text or "" if scripts[0].tag == "mo" and len(scripts) == 1 else ""
        if limits and mark in _SPANNING:
            return f"{'over' if corners == ('t',) else 'under'}{_SPANNING[mark]}({_argument(base)})"
        if node.get("accent") == "true" and len(scripts[0]) == 0 and mark:
            if mark not in _ACCENTS:
                raise UnconvertibleError(f"the accent {mark}")
            return f"accent({_argument(base)},{_characters(_ACCENTS[mark])})"
        source = _argument(base)
        if base.get("minsize") and not base.get("maxsize"):
            source = f"stretch({source},size:#(100%+1em))"  # an arrow as long as its label
        is_function = len(base) and base[-1].text == _APPLIES
        if is_function:
            source = f"op({source},limits:#{str(limits).lower()})"
        elif (limits or base.tag == "mo") and not (limits and base.text in _SUMS):
            source = f"{'limits' if limits else 'scripts'}({source})"
        attached = (f"{at}:{_argument(s)}" for at, s in zip(corners, scripts, strict=True))
        return f"attach({source},{','.join(attached)})"

    return attach


def _style(node: Element) -> str:
    source = row(node)
    size = {"1": "script", "2": "sscript"}.get(node.get("scriptlevel", ""))
    size = size or {"true": "display", "false": "inline"}.get(node.get("displaystyle", ""))
    if source and (colour := node.get("mathcolor")):
        source = f"coloured(#{string(colour.lower())},{source})"
    if source and "text-shadow" in node.get("style", ""):  # \pmb
        source = f"bold({source})"
    return f"{size}({source})" if size and source else source


def _table(node: Element, frame: Sequence[str] = ()) -> str:
    rows = [[row(cell) or "nil" for cell in line] for line in node]
    width = max(map(len, rows), default=0)
    if not width:
        return ""
    sides = [s for s in node.get("columnalign", "").split() if s in ("left", "center", "right")]
    sides = (sides + (sides[-1:] or ["center"]) * width)[:width]
    across = [*_rules(node, "rowlines"), *(["0"] * ("top" in frame))]
    across += [str(len(rows))] * ("bottom" in frame)
    is_aligned = node.get("columnspacing", "").startswith("0em")
    cells = ";".join(",".join(line + ["nil"] * (width - len(line))) for line in rows)
    return (
        f"tabular(sides:#{array(sides)},across:#{array(across)},"
        f"down:#{array(_rules(node, 'columnlines'))},tight:#{str(is_aligned).lower()},{cells};)"
    )


def _rules(table: Element, attribute: str) -> list[str]:
    return [str(n) for n, kind in enumerate(table.get(attribute, "").split(), 1) if kind != "none"]


def _enclosure(node: Element) -> str:
    notation = node.get("notation", "").strip()
    if len(node) == 1 and node[0].tag == "mtable" and notation != "box":
        return _table(node[0], notation.split())
    if notation not in _ENCLOSURES:
        raise UnconvertibleError(f"the enclosure {notation}")
    return _ENCLOSURES[notation].format(row(node) or "nil")


_RULES: dict[str, Callable[[Element], str]] = {
    "mi": _identifier,
    "mn": _number,
    "mo": _operator,
    "mtext": _text,
    "mspace": _space,
    "mrow": _group,
    "mfrac": _fraction,
    "msqrt": lambda node: f"sqrt({row(node) or 'nil'})",
    "mroot": lambda node: f"root({_argument(node[1])},{_argument(node[0])})",
    "msub": _scripts("b"),
    "msup": _scripts("t"),
    "msubsup": _scripts("b", "t"),
    "munder": _scripts("b", limits=True),
    "mover": _scripts("t", limits=True),
    "munderover": _scripts("b", "t", limits=True),
    "mstyle": _style,
    "mtable": _table,
    "menclose": _enclosure,
    "mpadded": row,
    "mphantom": lambda node: f"std.hide({row(node) or 'nil'})",
}
