"""Where the handout's treatment of Student's t goes wrong."""

from lecturekit.authoring import erratum, step

from .student import law

HEADING = "Student's t Distribution"

erratum(
    "student-mean-limits",
    "The limits of the mirrored half are upside down",
    heading=HEADING,
    kind="false-step",
    explanation=r"With $-t$ for $z$, the left half runs from $\infty$ down to zero. Printed the "
    "other way up, it adds to the right half when it should cancel it. The next member has the "
    "right sign again. The handout's $p$ is the t density.",
    given="\\lambda > 0\n\\nu > 1",
    printed=r"\int_{-\infty}^0 p(z|0, \lambda, \nu) z dz"
    r" + \int_0^{\infty} p(z|0, \lambda, \nu) z dz"
    r" = \int_0^{\infty} p(-t|0, \lambda, \nu) t dt + \int_0^{\infty} p(z|0, \lambda, \nu) z dz",
    restated=r"\int_{-\infty}^0 \mathrm{St}(z \mid 0, \lambda, \nu) \, z \, dz"
    r" = \int_0^{\infty} \mathrm{St}(-t \mid 0, \lambda, \nu) \, t \, dt",
    corrected=step(
        r"\int_{-\infty}^0 \mathrm{St}(z \mid 0, \lambda, \nu) \, z \, dz"
        r" = \int_{\infty}^0 \mathrm{St}(-t \mid 0, \lambda, \nu) \, t \, dt",
        substitute="z = -t",
    ),
    see="student-halves-cancel",
)

erratum(
    "student-variance-sign",
    "The two halves of the variance cancel",
    heading=HEADING,
    kind="false-step",
    explanation="The minus sign from $dz$ is kept, but the limits are turned round as well, "
    "which should have used it up. As printed, the halves cancel, and the variance would be zero. "
    "The next member rightly adds them. The handout's $p$ is the t density.",
    given="\\lambda > 0\n\\nu > 2",
    printed=r"-\int_0^{\infty} p(-t|0, \lambda, \nu)t^2 dt"
    r" + \int_0^{\infty} p(z|0, \lambda, \nu)z^2 dz = 2 \int_0^{\infty} p(z|0, \lambda, \nu)z^2 dz",
    restated=r"\int_{-\infty}^0 \mathrm{St}(z \mid 0, \lambda, \nu) \, z^2 \, dz"
    r" = -\int_0^{\infty} \mathrm{St}(-t \mid 0, \lambda, \nu) \, t^2 \, dt",
    corrected=[
        step(
            r"\int_{-\infty}^0 \mathrm{St}(z \mid 0, \lambda, \nu) \, z^2 \, dz"
            r" = -\int_{\infty}^0 \mathrm{St}(-t \mid 0, \lambda, \nu) \, t^2 \, dt",
            substitute="z = -t",
        ),
        r"= \int_0^{\infty} \mathrm{St}(t \mid 0, \lambda, \nu) \, t^2 \, dt",
    ],
    see="student-centred-square",
)

erratum(
    "student-variance-lost-lambda",
    "The variance loses its scale for one step",
    heading=HEADING,
    kind="false-step",
    explanation=r"When the beta integral is evaluated, the factor $\nu/\lambda$ in front turns "
    r"into $\nu$. The next line brings $\lambda$ back, so the result is right. A stray comma "
    "before the equals sign is left out here.",
    given="\\lambda > 0\n\\nu > 2",
    printed=r"\frac{\nu}{\lambda} \frac{\Gamma(\frac{\nu+1}{2})}{\Gamma(\frac{\nu}{2})"
    r"\Gamma(\frac{1}{2})} \int_0^{\infty} t^{\frac{3}{2}-1}"
    r" [1+t]^{-\frac{3}{2}-(\frac{\nu}{2}-1)} dt"
    r" = \nu \frac{\Gamma(\frac{\nu+1}{2})}{\Gamma(\frac{\nu}{2})\Gamma(\frac{1}{2})}"
    r" \frac{\Gamma(\frac{1}{2}+1)\Gamma(\frac{\nu}{2}-1)}{\Gamma(\frac{\nu+1}{2})}"
    r" = \frac{\nu}{\lambda} \frac{\Gamma(\frac{\nu+1}{2})}{(\frac{\nu}{2}-1)"
    r"\Gamma(\frac{\nu}{2}-1)\Gamma(\frac{1}{2})}"
    r" \frac{\frac{1}{2}\Gamma(\frac{1}{2})\Gamma(\frac{\nu}{2}-1)}{\Gamma(\frac{\nu+1}{2})}"
    r" = \frac{1}{\lambda} \frac{\nu}{\nu-2}",
    corrected=r"\frac{\nu}{\lambda} \frac{\Gamma(\frac{\nu+1}{2})}{\Gamma(\frac{\nu}{2})"
    r"\Gamma(\frac{1}{2})} \int_0^{\infty} t^{\frac{3}{2}-1}"
    r" [1+t]^{-\frac{3}{2}-(\frac{\nu}{2}-1)} dt"
    r" = \frac{\nu}{\lambda} \frac{\Gamma(\frac{\nu+1}{2})}{\Gamma(\frac{\nu}{2})"
    r"\Gamma(\frac{1}{2})}"
    r" \frac{\Gamma(\frac{1}{2}+1)\Gamma(\frac{\nu}{2}-1)}{\Gamma(\frac{\nu+1}{2})}"
    r" = \frac{1}{\lambda} \frac{\nu}{\nu-2}",
    see="student-centred-square",
)

erratum(
    "student-moment-conditions",
    "The variance needs more than two degrees of freedom",
    heading=HEADING,
    kind="missing-condition",
    explanation=r"The handout never asks for $\nu > 2$. Below that, its formula is negative. The "
    r"mean's condition, $\nu > 1$, appears only inside the proof.",
    given=law(above=0),
    printed=r"Var\{x\} = \frac{1}{\lambda} \frac{\nu}{\nu-2}",
    restated=r"\operatorname{Var}\{x\} = \frac{1}{\lambda} \frac{\nu}{\nu-2}",
    needs=r"\nu > 2",
    corrected=r"\operatorname{Var}\{x\} = \frac{1}{\lambda} \frac{\nu}{\nu-2}",
    see=["student-variance", "student-mean"],
)

erratum(
    "student-second-moment-expansion",
    "The square is never expanded",
    heading=HEADING,
    kind="gap",
    explanation=r"The handout passes from $(z + \mu)^2$ to $z^2$ without a word, and adds $\mu^2$ "
    "at the end. That is right, because the cross term has mean zero.",
    given=law(above=2),
    printed=r"E\{x^2\} = \int_{-\infty}^{\infty} p(z|0, \nu)(z + \mu)^2 dz",
    corrected=r"E\{x^2\} = E\{(x-\mu)^2\} + 2\mu E\{x - \mu\} + \mu^2 = E\{(x-\mu)^2\} + \mu^2",
    see="student-second-moment",
)

erratum(
    "student-density-arguments",
    "The density changes its name and loses its arguments",
    heading=HEADING,
    kind="notation",
    explanation=r"In the proofs the density is called $p$. In that of the variance, $\lambda$ "
    "drops out of its arguments, and then the centre does too. Each time it is "
    r"$\mathrm{St}(x \mid \mu, \lambda, \nu)$, or the same density centred on zero.",
    printed=r"p(x|\mu, \nu), \quad p(z|0, \nu), \quad p(z|\nu)",
    see="student-second-moment",
)
