"""Products that close up to one number: xᵀAy, a trace, or a sum over the entries of vectors."""

from typing import TYPE_CHECKING

from lecturekit.checker.exact import functions, sums
from lecturekit.checker.exact.domain import NOT_NEGATIVE, POSITIVE, Atom
from lecturekit.checker.exact.parts import moving_atoms
from lecturekit.checker.exact.ratio import Ratio
from lecturekit.checker.exact.rewriting import Word, rank
from lecturekit.checker.exact.values import Value, interned, lone_atom, monomial_of, total, value_of

if TYPE_CHECKING:
    from lecturekit.checker.exact.words import Poly, Words


def vector_with_entry(words: "Words", entry: Value, k: Atom) -> Word | None:
    atom = lone_atom(words.domain, entry.ratio) if entry.ratio else None
    ends = _opened(words, atom, k) if atom is not None else []
    return ends[0] if len(ends) == 1 else None


def _opened(words: "Words", atom: Atom, k: Atom) -> list[Word]:
    """For an atom e_kᵀ v, the word of v. For e_kᵀ A e_k, that of A twice. Else nothing."""
    if atom.kind != "word":
        return []
    word: Word = atom.parts[0]
    parts = (words.letters[i].part if words.letters[i].kind == "basis" else None for i in word)
    is_k = [isinstance(part, Value) and part.ratio == k.ratio for part in parts]
    if any(k.index in words.letters[i].uses for i, at in zip(word, is_k, strict=True) if not at):
        return []
    if is_k[0] and is_k[-1]:
        return [word[1:-1]] * 2
    return [word[1:]] if is_k[0] else [words.flipped(word[:-1])] if is_k[-1] else []


def closed(words: "Words", word: Word) -> Value:
    first, last = words.letters[word[0]], words.letters[word[-1]]
    if len(word) == 2 and {first.kind, last.kind} <= {"basis", "ones"}:
        if isinstance(first.part, Value) and isinstance(last.part, Value):
            return functions.delta(first.part, last.part)
        return value_of(words.domain, first.columns if first.kind == last.kind else 1)
    inner = [words.letters[i] for i in word[1:-1]]
    if all(letter.kind == "diagonal" for letter in inner) and (
        inner or "ones" in (first.kind, last.kind)
    ):
        return _as_sum(words, word)
    opposite = first.transposed
    if opposite == word[-1] or opposite > word[-1]:
        mirrored = words.rewriter.reduce(words.word(words.flipped(word)).terms)
        if opposite > word[-1]:
            return total(words.domain, (closed(words, w) * c for w, c in mirrored.items()))
        if list(mirrored) != [word]:
            both = [*words.word(word).terms.items(), *mirrored.items()]
            return (
                total(words.domain, (_atom(words, min(w, words.flipped(w))) * c for w, c in both))
                / 2
            )
    return _atom(words, word)


def _as_sum(words: "Words", word: Word) -> Value:
    size = words.letters[word[0]].columns
    one, upper = value_of(words.domain, 1), value_of(words.domain, size)

    def summand(k: Value) -> Value:
        unit = words.basis(size, k)
        return (words.word(word[:-1]) * unit).scalar * (unit.T * words.word(word[-1:])).scalar

    return sums.add_up(words, summand, one, upper)


def _atom(words: "Words", word: Word) -> Value:
    def create() -> Atom:
        poly = words.word(word)
        atom = words.domain.new_atom("word", poly.uses, parts=(word,))
        atom.rebuild = lambda change: poly.changed(change).scalar
        declared = [words.letters[i] for i in word if words.letters[i].kind != "basis"]
        if len(declared) == 1 and declared[0].entry is not None:
            declared[0].entry(atom)
        if words.flipped(word) == word and (
            len(word) % 2 == 0 or words.letters[word[len(word) // 2]].definite
        ):
            strict = len(word) == 3 and words.letters[word[0]].kind == "basis"
            words.domain.assume(atom.ratio, POSITIVE if strict else NOT_NEGATIVE, False)
        return atom

    return interned(words.domain, ("word", word), create)


def trace(words: "Words", poly: "Poly", depth: int = 0) -> Value:
    parts = (
        _trace(words, word, poly.rows, depth) * c for word, c in words.normal(poly).terms.items()
    )
    return total(words.domain, parts)


def _trace(words: "Words", word: Word, size: Ratio, depth: int) -> Value:
    if not word:
        return value_of(words.domain, size)
    turns = words.turns(word)
    for turned in sorted(turns, key=rank) if depth < 12 else ():
        if words.rewriter.is_reducible(turned) or words.simpler(turned) is not None:
            return trace(words, words.word(turned), depth + 1)
    letter = words.letters[word[0]]
    if len(word) == 1 and letter.kind == "diagonal":
        return sums.add_up(
            words,
            lambda k: words.entry_at(letter.part, size, k),
            value_of(words.domain, 1),
            value_of(words.domain, size),
        )
    poly = words.word(min(turns))

    def create() -> Atom:
        atom = words.domain.new_atom("trace", poly.uses, parts=(min(turns),))
        atom.rebuild = lambda change: trace(words, poly.changed(change))
        if any(words.flipped(w) == w for w in turns) and len(word) % 2 == 0:
            words.domain.assume(atom.ratio, NOT_NEGATIVE, False)
        return atom

    return interned(words.domain, ("trace", min(turns)), create)


def contracted(words: "Words", summand: Value, k: Atom, lower: Value, upper: Value) -> Value | None:
    """Σ_k (aᵀe_k) w(k) (e_kᵀb) is aᵀ diag(w) b, over the whole range of k."""
    if lower.whole != 1 or upper.ratio is None or len(summand.terms) != 1:
        return None
    size, ratio = upper.ratio, next(iter(summand.terms.values()))
    plain: list[tuple[int, Word]] = []
    compound: list[tuple[int, Word]] = []
    for powers, _ in ratio.numerator.monomials(moving_atoms(words.domain, ratio.numerator, k)):
        for index, count in sorted(powers.items()):
            for word in _opened(words, words.domain.atoms[index], k) * count:
                if words.letters[word[0]].rows != size:
                    return None
                is_plain = len(word) == 1 and words.letters[word[0]].columns == 1
                (plain if is_plain else compound).append((index, word))
    ends = compound + plain[: max(0, 2 - len(compound))]
    if len(ends) > 2 or not (compound or len(plain) == 2):
        return None
    is_square = words.letters[ends[0][1][-1]].columns != 1
    taken = [index for index, _ in ends[: 1 if is_square else 2]]
    weight = summand / monomial_of(words.domain, {i: taken.count(i) for i in taken})
    if not compound and weight.whole != 1:
        return None
    if any(words.letters[word[-1]].columns != 1 for _, word in ends) and (
        not is_square or ends[0] != ends[-1]
    ):
        return None
    middle, first = words.diagonal(size, weight, k), words.word(ends[0][1])
    if is_square:
        return trace(words, first * middle)
    return (
        first.T * middle * (words.word(ends[1][1]) if len(ends) == 2 else words.ones(size))
    ).scalar
