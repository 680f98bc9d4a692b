"""The gamma and beta functions."""

import math

import numpy as np
from matplotlib.figure import Figure
from numpy.random import Generator

from lecturekit.authoring import (
    INK,
    Comparisons,
    derivation,
    erratum,
    figure,
    mean,
    simulation,
    step,
    value,
)

SHAPES = "a, b > 0"

derivation(
    "gamma-recurrence",
    "The gamma recurrence",
    given="z > 0",
    derives="gamma-recurrence",
    steps=[
        step(
            r"\Gamma(z+1) = \int_0^\infty t^z e^{-t} \, dt", "The definition, one unit further on."
        ),
        step(
            r"= \left[ -t^z e^{-t} \right]_0^\infty + z \int_0^\infty t^{z-1} e^{-t} \, dt",
            "By parts: integrate $e^{-t}$ and differentiate $t^z$.",
        ),
        step(
            r"= z \int_0^\infty t^{z-1} e^{-t} \, dt",
            "The bracket vanishes at zero because $z$ is positive, and at infinity because the "
            "exponential beats any power.",
        ),
        step(r"= z \, \Gamma(z)", "The definition again."),
    ],
)

derivation(
    "gamma-one",
    "The gamma function at one",
    sheet=False,
    steps=[
        step(r"\Gamma(1) = \int_0^\infty e^{-t} \, dt", "The power of $t$ is gone."),
        step(r"= \left[ -e^{-t} \right]_0^\infty = 1", "Integrate the exponential."),
    ],
)

FACTORIAL = derivation(
    "gamma-factorial",
    "The gamma function extends the factorial",
    given=r"n \in \mathbb{N}",
    steps=[
        step(
            r"\Gamma(n+1) = \Gamma(1) \prod_{k=1}^{n} k",
            "Use the recurrence $n$ times. Each use steps down by one and leaves a factor behind.",
            uses="gamma-recurrence",
        ),
        step("= n!", "The factor in front is one.", uses="gamma-one"),
    ],
)

WITH_RATE = derivation(
    "gamma-integral-with-rate",
    "A power times an exponential",
    given="z, b > 0",
    steps=[
        step(
            r"\int_0^\infty x^{z-1} e^{-bx} \, dx"
            r" = \int_0^\infty \left(\frac{t}{b}\right)^{z-1} e^{-t} \, \frac{1}{b} \, dt",
            "Substitute $t$ for $bx$. The limits stay, because $b$ is positive.",
            substitute="t = bx",
            derives="gamma-integral",
        ),
        step(
            r"= \frac{1}{b^z} \int_0^\infty t^{z-1} e^{-t} \, dt",
            "Collect the powers of $b$.",
            derives="gamma-integral",
        ),
        step(r"= \frac{\Gamma(z)}{b^z}", "The definition."),
    ],
)

derivation(
    "gamma-half-as-bell",
    "One half gives the area under a bell",
    derives="gamma-half",
    sheet=False,
    steps=[
        step(
            r"\Gamma\left(\tfrac{1}{2}\right) = \int_0^\infty t^{-1/2} e^{-t} \, dt",
            "The definition.",
        ),
        step(
            r"= \int_0^\infty \frac{1}{x} \, e^{-x^2} \, 2x \, dx",
            "Put $x^2$ for $t$, and so $2x \\, dx$ for $dt$.",
            substitute="t = x^2",
        ),
        step(r"= 2 \int_0^\infty e^{-x^2} \, dx", "The factors of $x$ cancel."),
    ],
)

HALF = derivation(
    "gamma-half",
    "The gamma function at one half",
    derives="gamma-half",
    steps=[
        step(
            r"\Gamma\left(\tfrac{1}{2}\right)^2"
            r" = 4 \int_0^\infty e^{-x^2} \, dx \int_0^\infty e^{-y^2} \, dy",
            "Write the integral twice, with a different letter each time.",
            uses="gamma-half-as-bell",
        ),
        step(
            r"= 4 \int_0^\infty \int_0^\infty e^{-(x^2 + y^2)} \, dx \, dy",
            "Join them into one integral over a quarter of the plane.",
        ),
        step(
            r"= 4 \int_0^{\pi/2} \int_0^\infty e^{-r^2} \, r \, dr \, d\theta",
            r"Go over to polar coordinates, where a small patch has area $r \, dr \, d\theta$.",
            substitute=r"x = r \cos\theta, y = r \sin\theta",
        ),
        step(
            r"= 4 \cdot \frac{\pi}{2} \left[ -\frac{1}{2} e^{-r^2} \right]_0^\infty",
            "Nothing depends on the angle, and the new factor $r$ supplies an antiderivative.",
        ),
        step(r"= \pi", "The bracket is one half."),
        step(
            r"\Gamma\left(\tfrac{1}{2}\right) = \sqrt{\pi}",
            "Take the positive root, since an area is positive.",
            apply=r"\sqrt{\square}",
        ),
    ],
)

BETA_PRIME = derivation(
    "beta-prime-integral",
    "The beta integral over the half-line",
    given=SHAPES,
    derives="beta-integral",
    steps=[
        step(
            r"\Gamma(a) \, \Gamma(b)"
            r" = \int_0^\infty \int_0^\infty x^{a-1} s^{b-1} e^{-x-s} \, dx \, ds",
            "Join the two defining integrals into one.",
        ),
        step(
            r"= \int_0^\infty \int_0^\infty (st)^{a-1} s^{b-1} e^{-st-s} \, s \, dt \, ds",
            r"In the inner integral $s$ is fixed. Put $st$ for $x$, and so $s \, dt$ for $dx$.",
            substitute="x = s t",
        ),
        step(
            r"= \int_0^\infty t^{a-1} \int_0^\infty s^{a+b-1} e^{-(1+t)s} \, ds \, dt",
            "Collect the powers of $s$ and swap the order, which a positive integrand allows.",
        ),
        step(
            r"= \Gamma(a+b) \int_0^\infty t^{a-1} (1+t)^{-(a+b)} \, dt",
            "The inner integral is a power times an exponential of rate $1+t$.",
            uses="gamma-integral-with-rate",
        ),
        step(
            r"\int_0^\infty t^{a-1} (1+t)^{-(a+b)} \, dt"
            r" = \frac{\Gamma(a) \, \Gamma(b)}{\Gamma(a+b)}",
            r"Divide both ends by $\Gamma(a+b)$.",
            apply=r"\frac{\square}{\Gamma(a+b)}",
        ),
    ],
)

BETA = derivation(
    "beta-integral",
    "The beta integral over the unit interval",
    given=SHAPES,
    steps=[
        step(
            r"\int_0^1 \mu^{a-1} (1-\mu)^{b-1} \, d\mu"
            r" = \int_0^\infty \left(\frac{t}{1+t}\right)^{a-1} \left(\frac{1}{1+t}\right)^{b-1}"
            r" \frac{1}{(1+t)^2} \, dt",
            r"Put $t/(1+t)$ for $\mu$. The last factor is its derivative.",
            substitute=r"\mu = \frac{t}{1+t}",
            derives="beta-integral",
        ),
        step(
            r"= \int_0^\infty t^{a-1} (1+t)^{-(a+b)} \, dt",
            "Collect the powers of $1+t$.",
            derives="beta-integral",
        ),
        step(r"= \frac{\Gamma(a) \, \Gamma(b)}{\Gamma(a+b)}", uses="beta-prime-integral"),
    ],
)

erratum(
    "gamma-beta-integral-conditions",
    "The two integrals need positive arguments",
    heading="Self Study Question, under Student's t Distribution",
    kind="missing-condition",
    explanation="The beta integral diverges at zero unless $a > 0$, and at infinity unless "
    "$b > 0$. The ratio of gamma functions gives no warning: continued by the recurrence, it has "
    "a value for most negative arguments too. The gamma integral, under Beta Distribution, "
    "likewise needs $z > 0$.",
    given="a, b > -1",
    printed=r"\int_0^{\infty} t^{a-1} (1+t)^{-(a+b)} dt = \frac{\Gamma(a)\Gamma(b)}{\Gamma(a+b)}",
    refute=True,
    needs=SHAPES,
    corrected=r"\int_0^{\infty} t^{a-1} (1+t)^{-(a+b)} dt = \frac{\Gamma(a)\Gamma(b)}{\Gamma(a+b)}",
    see="beta-prime-integral",
)

erratum(
    "beta-identities-unproved",
    "Two identities are left to the reader",
    heading="Self Study Question, under Student's t Distribution",
    kind="gap",
    explanation="The handout sets both identities as self-study, on purpose, and then rests the "
    "variance of Student's t on them. Both are true, and are proved in this book.",
    given=SHAPES,
    printed=r"\beta(a, b) = \int_0^{\infty} t^{a-1} (1+t)^{-(a+b)} dt"
    r" = \frac{\Gamma(a)\Gamma(b)}{\Gamma(a+b)}, \quad \Gamma\left(\frac{1}{2}\right) = \sqrt{\pi}",
    see=["beta-prime-integral", "gamma-half"],
)


@figure(
    "gamma-function-curve",
    alt="The gamma function from zero to five. It comes down from infinity, has a shallow minimum "
    "between one and two, and then climbs ever faster. It passes through dots at the factorials "
    "1, 1, 2, 6 and 24, and through a square at one half, whose height is the root of pi.",
    caption=r"One smooth curve joins the factorials, a unit late: $n!$ stands above $n+1$. Near "
    "zero the area that defines it grows without bound.",
)
def curve(canvas: Figure) -> None:
    axes = canvas.subplots()
    z = np.linspace(0.02, 5.1, 500)
    axes.plot(z, [math.gamma(each) for each in z])
    for n in range(5):
        point = (n + 1, FACTORIAL.at(n=n))
        axes.plot(*point, "o", color=INK, markersize=4)
        axes.annotate(f"${n}!$", point, xytext=(2, 7), textcoords="offset points", ha="right")
    half = (0.5, HALF.at())
    axes.plot(*half, "s", color="C1", markersize=4)
    axes.annotate(r"$\sqrt{\pi}$", half, xytext=(-6, 10), textcoords="offset points")
    axes.set(xlabel="$z$", ylabel=r"$\Gamma(z)$", xlim=(0, 5.2), ylim=(0, 28))


@simulation("gamma-beta-areas", "Four areas, measured by random points")
def areas(rng: Generator) -> list[Comparisons]:
    size, z, a, b = 400_000, 2.5, 2.5, 1.5
    t, u = rng.exponential(size=size), rng.uniform(size=size)
    # Each integrand is divided by the density of its points: exp(-t), 1, or (1 + odds)^-2.
    odds = t / rng.exponential(size=size)
    return [
        mean(rf"$\Gamma({z})$", t ** (z - 1), exact=WITH_RATE.at(z=z, b=1)),
        mean(r"$\Gamma(1/2)$, as the area under a bell", 2 * np.exp(t - t**2), exact=HALF.at()),
        mean(
            f"$B({a}, {b})$ over the unit interval",
            u ** (a - 1) * (1 - u) ** (b - 1),
            exact=BETA.at(a=a, b=b),
        ),
        mean(
            f"$B({a}, {b})$ over the half-line",
            odds ** (a - 1) * (1 + odds) ** (2 - a - b),
            exact=BETA_PRIME.at(a=a, b=b),
        ),
    ]


# The solutions of the exercises.

derivation(
    "gamma-seven-halves",
    "Three steps down to one half",
    steps=[
        step(
            r"\Gamma\left(\tfrac{7}{2}\right)"
            r" = \frac{5}{2} \cdot \frac{3}{2} \cdot \frac{1}{2}"
            r" \, \Gamma\left(\tfrac{1}{2}\right)",
            "Each factor is the argument that we step down to.",
            uses="gamma-recurrence",
        ),
        step(r"= \frac{15 \sqrt{\pi}}{8}", uses="gamma-half"),
    ],
)

# The dye curve of the story, in mg per litre at t seconds, and the dose in mg.
POWER = value("dye-power", 2.5)
DECAY = value("dye-decay", 0.5)
DOSE = value("dye-dose", 3)
AREA = value("dye-area", WITH_RATE.at(z=POWER + 1, b=DECAY), digits=3)
value("dye-argument", POWER + 1)
value("dye-flow", 60 * DOSE / AREA, digits=2)

derivation(
    "beta-of-whole-numbers",
    "The beta integral with whole powers",
    given=r"""
    m, N \in \mathbb{N}
    m \le N
    """,
    steps=[
        step(
            r"\int_0^1 \binom{N}{m} \mu^m (1-\mu)^{N-m} \, d\mu"
            r" = \binom{N}{m} \frac{\Gamma(m+1) \, \Gamma(N-m+1)}{\Gamma(N+2)}",
            "Each argument is one more than its power.",
            uses="beta-integral",
        ),
        step(
            r"= \frac{N!}{m! \, (N-m)!} \cdot \frac{m! \, (N-m)!}{(N+1)!}",
            "Write everything in factorials.",
            uses="gamma-factorial",
        ),
        step(r"= \frac{1}{N+1}", "All but one factor cancels."),
    ],
)

derivation(
    "bell-power-integral",
    "A power times a bell",
    given="k > -1",
    steps=[
        step(
            r"\int_0^\infty x^k e^{-x^2/2} \, dx"
            r" = \int_0^\infty (2t)^{k/2} e^{-t} \, (2t)^{-1/2} \, dt",
            r"Put $\sqrt{2t}$ for $x$. The last factor is its derivative.",
            substitute=r"x = \sqrt{2t}",
        ),
        step(
            r"= 2^{(k-1)/2} \int_0^\infty t^{(k+1)/2 - 1} e^{-t} \, dt",
            "Write the power of $t$ as something less one.",
        ),
        step(r"= 2^{(k-1)/2} \, \Gamma\left(\frac{k+1}{2}\right)", "The definition."),
    ],
)

derivation(
    "gamma-duplication",
    "Legendre's duplication formula",
    given="z > 0",
    steps=[
        step(
            r"\frac{\Gamma(z)^2}{\Gamma(2z)} = \int_0^1 \mu^{z-1} (1-\mu)^{z-1} \, d\mu",
            "The beta integral with equal arguments.",
            uses="beta-integral",
        ),
        step(
            r"= \frac{1}{2} \int_{-1}^1 \left(\frac{1 - x^2}{4}\right)^{z-1} \, dx",
            r"Centre the interval: put $(1+x)/2$ for $\mu$.",
            substitute=r"\mu = \frac{1+x}{2}",
        ),
        step(
            r"= 4^{1-z} \int_0^1 (1 - x^2)^{z-1} \, dx",
            "The integrand is even, so keep one half and double it.",
        ),
        step(
            r"= 2^{1-2z} \int_0^1 u^{-1/2} (1-u)^{z-1} \, du",
            r"Put $\sqrt{u}$ for $x$.",
            substitute=r"x = \sqrt{u}",
        ),
        step(
            r"= 2^{1-2z} \, \frac{\sqrt{\pi} \, \Gamma(z)}{\Gamma\left(z + \frac{1}{2}\right)}",
            "A beta integral again, with arguments $1/2$ and $z$.",
            uses=["beta-integral", "gamma-half"],
        ),
        step(
            r"\frac{\Gamma(z) \, \Gamma\left(z + \frac{1}{2}\right)}{\Gamma(2z)}"
            r" = 2^{1-2z} \sqrt{\pi}",
            r"Multiply both ends by $\Gamma(z + 1/2) / \Gamma(z)$.",
            apply=r"\square \cdot \frac{\Gamma(z + 1/2)}{\Gamma(z)}",
        ),
    ],
)

derivation(
    "gamma-half-by-arctangent",
    "One half again, from the beta integral",
    derives="gamma-half",
    steps=[
        step(
            r"\Gamma\left(\tfrac{1}{2}\right)^2 = \int_0^\infty t^{-1/2} (1+t)^{-1} \, dt",
            r"Both arguments are one half, and the denominator is $\Gamma(1)$.",
            uses=["beta-prime-integral", "gamma-one"],
        ),
        step(
            r"= \int_0^\infty \frac{2}{1 + x^2} \, dx", "Put $x^2$ for $t$.", substitute="t = x^2"
        ),
        step(r"= \left[ 2 \arctan x \right]_0^\infty", "This one has an antiderivative."),
        step(r"= \pi", r"The arctangent climbs from zero to $\pi/2$."),
        step(
            r"\Gamma\left(\tfrac{1}{2}\right) = \sqrt{\pi}",
            "Take the positive root.",
            apply=r"\sqrt{\square}",
        ),
    ],
)
