"""The many ways to type one thing, and the commands that only decorate."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


_GREEK = """
α alpha β beta γ gamma δ delta ε varepsilon ϵ epsilon ζ zeta η eta θ theta ϑ vartheta ι iota
κ kappa λ lambda μ mu µ mu ν nu ξ xi π pi ρ rho ϱ varrho σ sigma τ tau υ upsilon φ varphi
ϕ phi χ chi ψ psi ω omega Γ Gamma Δ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Υ Upsilon
Φ Phi Ψ Psi Ω Omega ℓ ell ℏ hbar
""".split()  # noqa: SIM905
_UNICODE_GREEK = {char: "\\" + name for char, name in zip(_GREEK[::2], _GREEK[1::2], strict=True)}
GREEK = frozenset(_UNICODE_GREEK.values()) | {"\\emptyset", "\\varnothing"}

_SPELLINGS = {
    "\\frac": "\\dfrac \\tfrac \\cfrac",
    "\\binom": "\\dbinom \\tbinom",
    "\\mathbf": "\\boldsymbol \\bm \\pmb \\vec \\mathbfit \\bold",
    "\\hat": "\\widehat",
    "\\bar": "\\overline",
    "\\tilde": "\\widetilde",
    "\\top": "\\intercal ⊤",
    "\\dots": "\\ldots \\cdots \\dotsc \\dotsb \\dotsm \\vdots \\ddots …",
    "\\cdot": "\\times · × ⋅",
    "\\le": "\\leq \\leqslant ≤",
    "\\ge": "\\geq \\geqslant ≥",
    "\\ne": "\\neq ≠",
    "\\to": "\\rightarrow \\longrightarrow →",
    ":=": "\\coloneqq \\equiv \\triangleq ≔ ≡",
    "=:": "\\eqqcolon",
    "<": "\\lt",
    ">": "\\gt",
    "-": "− –",
    "/": "\\div",
    "*": "\\ast \\star",
    "'": "\\prime ′",
    "|": "\\vert \\lvert \\rvert",
    "\\|": "\\Vert \\lVert \\rVert",
    "\\{": "\\lbrace",
    "\\}": "\\rbrace",
    "[": "\\lbrack",
    "]": "\\rbrack",
    "\\quad": "\\qquad",
    "\\\\": "\\cr \\newline",
    "\\infty": "∞",
    "\\partial": "∂",
    "\\nabla": "∇",
    "\\sum": "∑",
    "\\prod": "∏",
    "\\int": "∫",
    "\\in": "∈",
    "\\approx": "≈",
    "\\propto": "∝",
    "\\Rightarrow": "\\implies \\Longrightarrow \\therefore \\iff \\Leftrightarrow "
    "\\Longleftrightarrow \\Leftarrow \\impliedby \\leadsto ⇒",
}
CANONICAL = _UNICODE_GREEK | {
    other: spelling for spelling, others in _SPELLINGS.items() for other in others.split()
}

SPACES = commands(", ; : > thinspace medspace thickspace enspace space") | {"\\ ", "\\\n", "~"}
SILENT = commands(
    "! limits nolimits displaystyle textstyle scriptstyle nonumber notag strut mathstrut "
    "negthinspace allowbreak nobreak mathop mathbin mathrel mathord smash qed blacksquare hline"
)
SILENT_WITH_ARGUMENT = commands(
    "label tag color textcolor phantom hphantom vphantom hspace vspace eqref ref htmlClass htmlId"
)
SIZES = commands("big Big bigg Bigg")
OPENING_SIZES = commands("left bigl Bigl biggl Biggl")
CLOSING_SIZES = commands("right bigr Bigr biggr Biggr")
MIDDLE_SIZES = commands("middle bigm Bigm biggm Biggm")
TEXT = commands("text textrm textit textbf textsf textnormal mbox intertext")
UPRIGHT = commands("mathrm operatorname mathsf mathit mathtt")
ACCENTS = commands("mathbf hat bar tilde check breve mathcal mathbb mathscr mathfrak underline")

# Operations that we read but give no meaning.
ABSTRACT_OPERATORS = commands("cup cap setminus backslash otimes odot circ oplus wedge vee")

OPENERS = {"(": ")", "[": "]", "\\{": "\\}", "{": "}", "\\langle": "\\rangle"}
CLOSERS = frozenset(OPENERS.values())
CHAIN_ENVIRONMENTS = words(
    "align aligned alignat alignedat split gather gathered equation eqnarray multline flalign"
)

# Words that join statements even when they are typed without spaces around them.
CONDITIONAL_WORDS = words("if for when whenever where with provided at given assuming s.t.")
JOINING_WORDS = CONDITIONAL_WORDS | words(
    "and or so then thus hence since because otherwise else as i.e. by iff"
)
NONEXISTENT = frozenset(["does not exist", "is undefined", "undefined", "diverges"])
