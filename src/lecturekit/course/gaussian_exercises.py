"""The solutions of the Gaussian chapter's exercises."""

import math

from lecturekit.authoring import derivation, step, value

from .gaussian import CENTRED, DENSITY, LAW, LINE, PARAMETERS, READING, REST, SPREAD

THRESHOLD = value("gaussian-threshold", -64)
value("gaussian-threshold-score", (THRESHOLD - REST) / SPREAD)
FALSE_ALARM = value("gaussian-false-alarm", 1 - READING.cdf(THRESHOLD), digits=3)
SAMPLING_RATE = value("gaussian-sampling-rate", 10_000)
value("gaussian-alarms-a-second", SAMPLING_RATE * FALSE_ALARM, digits=3)

derivation(
    "gaussian-standardising",
    "Every Gaussian tail is a tail of the standard Gaussian",
    given=LAW + "\n" + r"c \in \mathbb{R}",
    steps=[
        step(
            rf"P(x > c) = \int_c^\infty {DENSITY} \, dx", "A probability is an area of the density."
        ),
        step(
            r"= \int_{(c-\mu)/\sigma}^\infty \mathcal{N}(z \mid 0, 1) \, dz",
            r"Put $\mu + \sigma z$ for $x$. The factor $\sigma$ from $dx$ cancels that of the "
            "constant.",
            substitute=r"x = \mu + \sigma z",
        ),
    ],
)

derivation(
    "gaussian-half-width",
    "Full width at half maximum",
    given=PARAMETERS + "w > 0",
    steps=[
        step(
            r"\frac{\mathcal{N}(\mu + w/2 \mid \mu, \sigma^2)}{\mathcal{N}(\mu \mid \mu, \sigma^2)}"
            r" = e^{-w^2 / (8\sigma^2)}",
            "Compare the height at half the width from the centre with that of the peak.",
        ),
        step(r"e^{-w^2 / (8\sigma^2)} = \frac{1}{2}", "Ask for half the height.", assume=True),
        step(r"w = 2\sigma \sqrt{2 \ln 2}", "Take logarithms, then the positive root.", solve="w"),
    ],
)

derivation(
    "gaussian-fourth-moment",
    "Fourth central moment of the Gaussian distribution",
    given=LAW,
    steps=[
        step(rf"{LINE} (x-\mu)^2 \, {DENSITY} \, dx = \sigma^2", uses="gaussian-variance"),
        step(
            rf"{LINE} \frac{{(x-\mu)^4 - \sigma^2 (x-\mu)^2}}{{2\sigma^4}} \, {DENSITY} \, dx = 1",
            r"Differentiate both sides in $\sigma^2$.",
            differentiate=r"\sigma^2",
            uses="gaussian-width-derivative",
        ),
        step(
            r"\mathbb{E}[(x-\mu)^4] = 2\sigma^4 + \sigma^2 \, \mathbb{E}[(x-\mu)^2]",
            r"Multiply by $2\sigma^4$, and read each integral as a mean.",
        ),
        step(r"= 3\sigma^4", uses="gaussian-variance"),
    ],
)

derivation(
    "gaussian-tilted-square",
    "Completing the square",
    given=PARAMETERS + r"s, x \in \mathbb{R}",
    steps=[
        step(
            r"sx - \frac{(x-\mu)^2}{2\sigma^2}"
            r" = s\mu - \frac{(x-\mu)^2 - 2\sigma^2 s (x-\mu)}{2\sigma^2}",
            r"Write everything in terms of $x - \mu$.",
        ),
        step(
            r"= s\mu + \frac{\sigma^2 s^2}{2} - \frac{(x - \mu - \sigma^2 s)^2}{2\sigma^2}",
            r"The numerator lacks $\sigma^4 s^2$ to be a square. Add that, and make up for it.",
        ),
    ],
)

derivation(
    "gaussian-generating-function",
    "Moment generating function of the Gaussian distribution",
    given=LAW + "\n" + r"s \in \mathbb{R}",
    steps=[
        step(
            rf"\mathbb{{E}}[e^{{sx}}] = \frac{{1}}{{(2\pi\sigma^2)^{{1/2}}}} {LINE}"
            r" \exp\left\{ sx - \frac{(x-\mu)^2}{2\sigma^2} \right\} dx",
            "Join the two exponentials.",
        ),
        step(
            rf"= e^{{s\mu + \sigma^2 s^2 / 2}} {LINE}"
            r" \mathcal{N}(x \mid \mu + \sigma^2 s, \sigma^2) \, dx",
            "What still depends on $x$ is a Gaussian with another centre.",
            uses="gaussian-tilted-square",
        ),
        step(
            r"= e^{s\mu + \sigma^2 s^2 / 2}", "The integral is one.", uses="gaussian-normalisation"
        ),
    ],
)

derivation(
    "gaussian-average",
    "The generating function of an average of independent readings",
    given=LAW + "\n" + r"s \in \mathbb{R}" + "\n" + r"N \in \mathbb{N}" + "\n" + r"N \ge 1",
    steps=[
        step(
            r"\left( \mathbb{E}[e^{sx/N}] \right)^N"
            r" = \left( e^{s\mu/N + \sigma^2 s^2 / (2N^2)} \right)^N",
            "Each reading enters the average with weight $1/N$, and gives one factor.",
            uses="gaussian-generating-function",
        ),
        step(
            r"= \exp\left\{ s\mu + \frac{\sigma^2}{N} \cdot \frac{s^2}{2} \right\}",
            r"This is the function of a Gaussian with variance $\sigma^2 / N$.",
        ),
    ],
)

TARGET = value("gaussian-target-spread", 0.125)
value("gaussian-sweeps", math.ceil((SPREAD / TARGET) ** 2))

derivation(
    "gaussian-rectified-mean",
    "Mean size of Gaussian noise",
    given=r"""
    \sigma^2 > 0
    z \sim \mathcal{N}(0, \sigma^2)
    """,
    steps=[
        step(
            rf"\mathbb{{E}}[|z|] = 2 \int_0^\infty z \, {CENTRED} \, dz",
            "This time the two halves add.",
        ),
        step(
            r"= \frac{2\sigma^2}{(2\pi\sigma^2)^{1/2}} \int_0^\infty e^{-v} \, dv",
            r"Call the exponent $-v$. Then $z \, dz$ becomes $\sigma^2 \, dv$.",
            substitute=r"v = \frac{z^2}{2\sigma^2}",
        ),
        step(r"= \sigma \sqrt{\frac{2}{\pi}}", "The integral is one."),
    ],
)
