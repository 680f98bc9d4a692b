"""The pages that every builder is given: the same prose, formulas and computations."""

from dataclasses import dataclass
from string import Template

GIVEN = r"""
x, y, \mu \in \mathbb{R}
a, b, t, \sigma, \lambda > 0
0 < p < 1
n \in \{1, 2, \dots\}
z \sim \mathcal{N}(\mu, \sigma^2)
g \sim \mathrm{Gam}(a, b)
\mathbf{A}, \mathbf{B} \in \mathbb{R}^{n \times n}
\mathbf{S} \in \mathbb{S}_{++}^n
\mathbf{u}, \mathbf{v} \in \mathbb{R}^n
""".strip()

# @c is a whole number of the page's own, so that no two pages share a formula.
_DISPLAYS = r"""
(x + @c y)^2 = x^2 + @twice xy + @square y^2
\frac{1}{t} - \frac{1}{t + @c} = \frac{@c}{t(t + @c)}
a x^2 - @twice x = a \left(x - \frac{@c}{a}\right)^2 - \frac{@square}{a}
\ln\left(a^{@c} e^{-bt}\right) = @c \ln a - bt
\exp(@c x) \exp(-y) = \exp(@c x - y)
\sqrt{@square \sigma^2} = @c \sigma
\frac{p}{1 - p} + @c = \frac{@c - @less p}{1 - p}
\frac{\Gamma(a + @more)}{\Gamma(a + @c)} = a + @c
\frac{d}{dx} e^{-@c x^2} = -@twice x e^{-@c x^2}
\frac{\partial}{\partial p} \left(@c \ln p + n \ln(1 - p)\right) = \frac{@c}{p} - \frac{n}{1 - p}
\int_0^\infty e^{-@c \lambda s} \, ds = \frac{1}{@c \lambda}
\int_0^\infty s^{a - 1} e^{-@c s} \, ds = \frac{\Gamma(a)}{@c^a}
\int_{-\infty}^\infty e^{-@c (s - \mu)^2} \, ds = \sqrt{\frac{\pi}{@c}}
\int_0^1 @c s^{a - 1} (1 - s)^{b - 1} \, ds = \frac{@c \Gamma(a) \Gamma(b)}{\Gamma(a + b)}
\sum_{k=0}^\infty \frac{(@c \lambda)^k}{k!} = e^{@c \lambda}
\sum_{k=0}^n \binom{n}{k} @c^k t^{n - k} = (@c + t)^n
\sum_{k=0}^\infty @c p^k = \frac{@c}{1 - p}
\mathbb{E}[@c z + 1] = @c \mu + 1
\mathrm{var}[@c z] = @square \sigma^2
\mathbb{E}[g^2 + @c] = \frac{a(a + 1)}{b^2} + @c
(\mathbf{A} + @c \mathbf{B})^T \mathbf{u} = \mathbf{A}^T \mathbf{u} + @c \mathbf{B}^T \mathbf{u}
\mathrm{tr}(@c \mathbf{A} \mathbf{B}) = @c \, \mathrm{tr}(\mathbf{B} \mathbf{A})
(@c \mathbf{S})^{-1} \mathbf{v} = \frac{1}{@c} \mathbf{S}^{-1} \mathbf{v}
|@c \mathbf{S}| = @c^n |\mathbf{S}|
\lim_{m \to \infty} \left(1 + \frac{@c t}{m}\right)^m = e^{@c t}
"""
_INLINES = r"""
@c x + x = @more x ; @c \cdot @c = @square ; (@c t)^2 = @square t^2 ; \ln e^{@c} = @c
@c (a - b) = @c a - @c b ; \frac{@twice p}{2} = @c p ; |-@c t| = @c t ; t^{@c} t = t^{@more}
\mathbb{E}[z - @c] = \mu - @c ; @c + @c = @twice ; x + @c ; @c \mu ; \sigma^2 / @c ; t > @c
e^{-@c t} ; \Gamma(a + @c) ; @c \mathbf{S} ; \mathbf{u}^T \mathbf{v} + @c ; p^{@c} ; n \ge @c
\lambda / @c ; [0, @c] ; x_{@c} ; \sqrt{@c} ; @c y^2 ; \ln(@c b) ; \mathbf{A}^{@c} ; @c!
\binom{n}{@c} ; a + @c b
"""
_SENTENCE = "Here we meet {}, which the next step builds on, and which is worth a second look."


class _Formula(Template):
    delimiter = "@"


@dataclass(frozen=True)
class Lecture:
    """The computations are Python statements, which each builder wraps in its own way."""

    number: int

    @property
    def name(self) -> str:
        return f"lecture{self.number:03}"

    @property
    def constant(self) -> int:
        return self.number + 2

    @property
    def prose(self) -> str:
        """25 displayed equations and 30 inline formulas, of which ten are equations."""
        displays = [f"$$\n{each}\n$$" for each in self._formulas(_DISPLAYS)]
        sentences = [_SENTENCE.format(f"${each}$") for each in self._formulas(_INLINES)]
        parts = [f"# Lecture {self.number}", f"<!-- given\n{GIVEN}\n-->"]
        for section in range(5):
            parts.append(f"## Part {section + 1}")
            for row in range(5):
                parts += [sentences[6 * section + row], displays[5 * section + row]]
            parts.append(sentences[6 * section + 5])
        return "\n\n".join(parts)

    @property
    def symbolic(self) -> str:
        """Sets `result`."""
        return (
            'x = sympy.Symbol("x", positive=True)\n'
            f"result = sympy.integrate(x**2 * sympy.exp(-{self.constant} * x), (x, 0, sympy.oo))"
        )

    @property
    def sampling(self) -> str:
        """Sets `draws`, from the generator `rng`. Their mean is `constant`."""
        return f"draws = rng.gamma({self.constant}, size=100_000)"

    @property
    def drawings(self) -> tuple[str, str]:
        """Each draws on `axes`."""
        curves = (
            "grid = np.linspace(0, 8, 200)\n"
            "for rate in (1, 2, 3):\n"
            "    heights = rate**3 * grid**2 * np.exp(-rate * grid) / 2\n"
            f'    axes.plot(grid, {self.constant} * heights, label=f"rate {{rate}}")\n'
            'axes.set(xlabel="x", ylabel="density")\n'
            "axes.legend()"
        )
        histogram = (
            f"sample = np.random.default_rng({self.number}).gamma({self.constant}, size=10_000)\n"
            "axes.hist(sample, bins=40, density=True)\n"
            'axes.set(xlabel="x", ylabel="share")'
        )
        return curves, histogram

    def _formulas(self, table: str) -> list[str]:
        c = self.constant
        numbers = {"c": c, "twice": 2 * c, "square": c * c, "more": c + 1, "less": c - 1}
        rows = table.strip().replace(" ; ", "\n").splitlines()
        return [_Formula(row).substitute(numbers) for row in rows]
