"""Partitioned matrices. One that is not partitioned has a single block, and a scalar is 1 x 1."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce

from lecturekit.checker.exact import closing, inverses
from lecturekit.checker.exact.determinants import determinant
from lecturekit.checker.exact.domain import NOT_NEGATIVE, POSITIVE
from lecturekit.checker.exact.ratio import NotProvedError, Ratio
from lecturekit.checker.exact.values import Value, total
from lecturekit.checker.exact.words import Poly, Words

Cut = Sequence[Ratio]


@dataclass
class Blocks:
    cells: list[list[Poly]]

    @property
    def words(self) -> Words:
        return self.cells[0][0].words

    @property
    def heights(self) -> list[Ratio]:
        return [row[0].rows for row in self.cells]

    @property
    def widths(self) -> list[Ratio]:
        return [cell.columns for cell in self.cells[0]]

    @property
    def only(self) -> Poly:
        if len(self.cells) > 1 or len(self.cells[0]) > 1:
            raise NotProvedError("no rule does this to a partitioned matrix")
        return self.cells[0][0]

    def map(self, change: Callable[[Poly], Poly]) -> "Blocks":
        return Blocks([[change(cell) for cell in row] for row in self.cells])

    def part(self, rows: slice, columns: slice) -> "Blocks":
        return Blocks([row[columns] for row in self.cells[rows]])

    def scaled(self, factor: Value | int) -> "Blocks":
        return self.map(lambda cell: cell.scaled(factor))

    def __add__(self, other: "Blocks") -> "Blocks":
        if (self.heights, self.widths) != (other.heights, other.widths):
            raise NotProvedError("two partitions differ")
        rows = zip(self.cells, other.cells, strict=True)
        return Blocks([list(map(Poly.__add__, mine, theirs)) for mine, theirs in rows])

    def __sub__(self, other: "Blocks") -> "Blocks":
        return self + other.scaled(-1)

    def __mul__(self, other: "Blocks") -> "Blocks":
        if self.widths != other.heights:
            raise NotProvedError("two partitions differ")
        columns = list(zip(*other.cells, strict=True))
        return Blocks(
            [
                [reduce(Poly.__add__, map(Poly.__mul__, row, c)) for c in columns]
                for row in self.cells
            ]
        )

    @property
    def T(self) -> "Blocks":
        return Blocks([[cell.T for cell in column] for column in zip(*self.cells, strict=True)])

    def is_zero(self) -> bool:
        return all(cell.is_zero() for row in self.cells for cell in row)

    def equals(self, other: "Blocks") -> bool:
        fits = (self.heights, self.widths) == (other.heights, other.widths)
        return fits and (self - other).is_zero()

    def trace(self) -> Value:
        self._require_square()
        return total(
            self.words.domain,
            (closing.trace(self.words, row[i]) for i, row in enumerate(self.cells)),
        )

    def _require_square(self) -> None:
        if self.heights != self.widths:
            raise NotProvedError("the blocks on the diagonal are not square")

    def _split(self, pivot: int) -> tuple["Blocks", "Blocks", "Blocks", "Blocks"]:
        """The pivot block D, then B, C and the Schur complement A - B D⁻¹ C."""
        rest = [i for i in range(len(self.cells)) if i != pivot]

        def taken(rows: list[int], columns: list[int]) -> Blocks:
            return Blocks([[self.cells[i][j] for j in columns] for i in rows])

        inverse = taken([pivot], [pivot]).inverse()
        column, row = taken(rest, [pivot]), taken([pivot], rest)
        return inverse, column, row, taken(rest, rest) - column * inverse * row

    def _pivot(self) -> int:
        self._require_square()
        for i in reversed(range(len(self.cells))):
            if inverses.is_generically_invertible(self.cells[i][i]):
                others = [j for j in range(len(self.cells)) if j != i]
                in_row = any(self.cells[i][j].terms for j in others)
                if in_row and any(self.cells[j][i].terms for j in others):  # not triangular
                    self.words.domain.use("schur-complement")
                return i
        raise NotProvedError("no block on the diagonal is known to have an inverse")

    def inverse(self) -> "Blocks":
        if len(self.cells) == 1:
            return Blocks([[inverses.inverse(self.only)]])
        pivot = self._pivot()
        inverse, column, row, schur = self._split(pivot)
        corner = schur.inverse()
        right, below = (corner * column * inverse).scaled(-1), (inverse * row * corner).scaled(-1)
        joined = join([[corner, right], [below, inverse - inverse * row * right]])
        order = list(range(len(self.cells) - 1))
        order.insert(pivot, len(order))
        result = Blocks([[joined.cells[i][j] for j in order] for i in order])
        if self.is_definite():
            result.declare_definite(with_complements=False)
        return result

    def determinant(self) -> Value:
        if len(self.cells) == 1:
            return determinant(self.only)
        pivot = self._pivot()
        return determinant(self.cells[pivot][pivot]) * self._split(pivot)[3].determinant()

    def is_definite(self, semi: bool = False) -> bool:
        if len(self.cells) == 1:
            return len(self.cells[0]) == 1 and inverses.is_definite(self.only, semi)
        if not self.equals(self.T):
            return False
        return any(
            inverses.is_definite(self.cells[pivot][pivot])
            and self._split(pivot)[3].is_definite(semi)
            for pivot in (len(self.cells) - 1, 0)
        )

    def declare_definite(self, semi: bool = False, with_complements: bool = True) -> None:
        """So are its diagonal blocks, and their Schur complements."""
        words = self.words
        for i, row in enumerate(self.cells):
            if row[i].is_scalar:
                words.domain.assume(row[i].scalar.flat(), NOT_NEGATIVE if semi else POSITIVE, False)
            else:
                (words.semidefinite if semi else words.definite).append(row[i])
        if len(self.cells) > 1 and with_complements and not semi:
            for pivot in (len(self.cells) - 1, 0):
                self._split(pivot)[3].declare_definite()


def join(grid: Sequence[Sequence[Blocks]]) -> Blocks:
    for row in grid:
        for block, above in zip(row, grid[0], strict=True):
            if block.heights != row[0].heights or block.widths != above.widths:
                raise NotProvedError("two partitions differ")
    return Blocks(
        [
            [cell for block in row for cell in block.cells[i]]
            for row in grid
            for i in range(len(row[0].cells))
        ]
    )


def tabulate(heights: Cut, widths: Cut, cell: Callable[[int, int], Poly]) -> Blocks:
    return Blocks([[cell(i, j) for j in range(len(widths))] for i in range(len(heights))])


def zeros(words: Words, heights: Cut, widths: Cut) -> Blocks:
    return tabulate(heights, widths, lambda i, j: Poly(words, heights[i], widths[j], {}))


def identity(words: Words, cut: Cut) -> Blocks:
    empty = zeros(words, cut, cut)
    return tabulate(cut, cut, lambda i, j: words.identity(cut[i]) if i == j else empty.cells[i][j])
