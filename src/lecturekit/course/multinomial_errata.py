"""Where the handout's section on the multinomial distribution differs from the book."""

from lecturekit.authoring import erratum

HEADING = "Multinomial Distribution"
LAW = r"""
N \in \mathbb{N}
N \ge 1
K \ge 2
\boldsymbol{\mu} \in \Delta^K
\mathbf{m} \sim \mathrm{Mult}(N, \boldsymbol{\mu})
"""

erratum(
    "multinomial-conditions",
    "Probabilities that add up to one may still be negative",
    heading=HEADING,
    kind="missing-condition",
    explanation=r"No $\mu_i$ may be negative, and the counts must be whole numbers from zero up. "
    "Otherwise the formula can be negative, as it is here for one draw in each of two "
    "categories: a probability would equal its absolute value. The example also needs "
    "independent draws, each with exactly one entry equal to one.",
    given=r"""
    \mu_1 \in \mathbb{R}
    \mu_2 := 1 - \mu_1
    """,
    printed=r"\sum_{i=1}^K \mu_i = 1 \text{ and } \sum_{i=1}^K m_i = N",
    restated=r"\left| \binom{2}{1, 1} \mu_1 \mu_2 \right| = \binom{2}{1, 1} \mu_1 \mu_2",
    needs=r"0 \le \mu_1 \le 1",
    corrected=r"\left| \binom{2}{1, 1} \mu_1 \mu_2 \right| = \binom{2}{1, 1} \mu_1 \mu_2",
    see="multinomial-normalisation",
)

erratum(
    "multinomial-example-wording",
    "The example's question is garbled",
    heading=HEADING,
    kind="notation",
    explanation="The question asks for the probability that the three categories occur four, "
    "three and three times in ten draws. It also writes a draw as a row, where the heading has a "
    "column. The table and the answer are right.",
    printed=r"x_1 = 1 \text{ to be } m_1 = 4, \; x_2 = 1, \; m_2 = 3 \text{ and } x_3 = 1, \; m_3"
    r" = 3",
    see="multinomial-ten-draws",
)

erratum(
    "multinomial-mean-statement",
    "A count is equated with its mean",
    heading=HEADING,
    kind="notation",
    explanation=r"The count $m_k$ is random. It is its expectation that equals $N \mu_k$.",
    given=LAW + r"k \in \{1, \dots, K\}",
    printed=r"m_k = N\mu_k",
    corrected=r"E\{m_k\} = N\mu_k",
    see="multinomial-mean",
)

erratum(
    "multinomial-sum-index",
    "The nested sums never say where they stop",
    heading=HEADING,
    kind="ill-formed",
    explanation="The letter $k$ is free in the factorials, but runs in the product. The lines are "
    "right if the sums stop at $m_{K-1}$ and the last count is whatever remains. If the last "
    "count has a sum of its own, lists with too small a total creep in. Both readings are written "
    "out here for three categories.",
    given=r"""
    N \in \mathbb{N}
    N \ge 1
    \boldsymbol{\mu} \in \Delta^3
    \mathbf{m} \sim \mathrm{Mult}(N, \boldsymbol{\mu})
    """,
    printed=r"E\{m_1\} = \sum_{m_1=0}^N \frac{N}{m_1!} m_1 \mu_1^{m_1} \sum_{m_2=0}^{N-m_1}"
    r" \sum_{m_3=0}^{N-m_1-m_2} \cdots \frac{(N-1)!}{m_2! \dots m_k! (N-m_1-\dots-m_k)!}"
    r" \prod_{k=2}^K \mu_k^{m_k}",
    restated=r"E\{m_1\} = \sum_{m_1=0}^N \frac{N}{m_1!} m_1 \mu_1^{m_1} \sum_{m_2=0}^{N-m_1}"
    r" \sum_{m_3=0}^{N-m_1-m_2} \frac{(N-1)! \, \mu_2^{m_2} \mu_3^{m_3}}{m_2! \, m_3! \,"
    r" (N-m_1-m_2-m_3)!}",
    corrected=r"E\{m_1\} = \sum_{m_1=0}^N \frac{N}{m_1!} m_1 \mu_1^{m_1} \sum_{m_2=0}^{N-m_1}"
    r" \frac{(N-1)! \, \mu_2^{m_2} \mu_3^{N-m_1-m_2}}{m_2! \, (N-m_1-m_2)!}",
    see="multinomial-mean",
)

erratum(
    "multinomial-product-from-two",
    "The first category drops out of the product",
    heading=HEADING,
    kind="false-step",
    explanation="The first line of the second moment starts its product at the second category, "
    r"before $\mu_1^{m_1}$ has been taken out. That factor is lost.",
    given=LAW,
    printed=r"E\{m_1^2\} = \sum_{m_1=0}^N \sum_{m_2=0}^{N-m_1} \sum_{m_3=0}^{N-m_1-m_2} \cdots"
    r" \binom{N}{m_1 m_2 \dots m_K} \prod_{k=2}^K \mu_k^{m_k} m_1^2",
    restated=r"E\{m_1^2\} = \sum_{|\mathbf{m}| = N} m_1^2 \binom{N}{\mathbf{m}}"
    r" \prod_{k=2}^K \mu_k^{m_k}",
    corrected=r"E\{m_1^2\} = \sum_{|\mathbf{m}| = N} m_1^2 \binom{N}{\mathbf{m}}"
    r" \prod_{k=1}^K \mu_k^{m_k}",
    see="multinomial-second-moment",
)

erratum(
    "multinomial-extra-factorial",
    "A factorial is counted twice",
    heading=HEADING,
    kind="false-step",
    explanation="The second line splits $N!$ into $N$ and $(N-1)!$, but prints $N!$ for the first "
    "of them, and so does the third line. A test with one or two draws would not notice.",
    given=LAW,
    printed=r"= \sum_{m_1=1}^N \frac{N!}{m_1!} m_1^2 \mu_1^{m_1} \sum_{m_2=0}^{N-m_1}"
    r" \sum_{m_3=0}^{N-m_1-m_2} \cdots \frac{(N-1)!}{m_2! \dots m_k! (N-m_1-\dots-m_k)!}"
    r" \prod_{k=2}^K \mu_k^{m_k}",
    restated=r"E\{m_1^2\} = \sum_{|\mathbf{m}| = N} \frac{N!}{m_1!} m_1^2 \mu_1^{m_1} (N-1)!"
    r" \prod_{k=2}^K \frac{\mu_k^{m_k}}{m_k!}",
    corrected=r"E\{m_1^2\} = \sum_{|\mathbf{m}| = N} \frac{N}{m_1!} m_1^2 \mu_1^{m_1} (N-1)!"
    r" \prod_{k=2}^K \frac{\mu_k^{m_k}}{m_k!}",
    see="multinomial-second-moment",
)

erratum(
    "multinomial-product-from-one",
    "The first category is counted twice",
    heading=HEADING,
    kind="false-step",
    explanation=r"In the third line the power of $\mu_1$ already stands in front, so the product "
    "must start at the second category. The restatement mends the extra factorial, to show that "
    "this slip is a separate one.",
    given=LAW,
    printed=r"= \sum_{m_1=0}^{N-1} \frac{N!}{(m_1+1)!} (m_1+1)^2 \mu_1^{m_1+1}"
    r" \sum_{m_2=0}^{N-1-m_1} \sum_{m_3=0}^{N-1-m_1-m_2} \cdots"
    r" \frac{(N-1)!}{m_2! \dots m_k! (N-1-m_1-\dots-m_k)!} \prod_{k=1}^K \mu_k^{m_k}",
    restated=r"E\{m_1^2\} = \sum_{|\mathbf{n}| = N-1} \frac{N (n_1+1)^2}{(n_1+1)!} \mu_1^{n_1+1}"
    r" \frac{(N-1)!}{\prod_{k=2}^K n_k!} \prod_{k=1}^K \mu_k^{n_k}",
    corrected=r"E\{m_1^2\} = \sum_{|\mathbf{n}| = N-1} \frac{N (n_1+1)^2}{(n_1+1)!} \mu_1^{n_1+1}"
    r" \frac{(N-1)!}{\prod_{k=2}^K n_k!} \prod_{k=2}^K \mu_k^{n_k}",
    see="multinomial-second-moment",
)

erratum(
    "multinomial-lost-factorials",
    "The other categories lose their factorials",
    heading=HEADING,
    kind="false-step",
    explanation="The fourth line keeps $m_1!$ but drops the factorials of all the other counts. "
    "The fifth has them back, so the handout's result is right. The restatement shows the line "
    "between its neighbours, with their own slips mended.",
    given=LAW,
    printed=r"= N\mu_1 \sum_{m_1=0}^{N-1} \frac{(N-1)!}{m_1!} (m_1+1) \mu_1^{m_1}"
    r" \sum_{m_2=0}^{N-1-m_1} \sum_{m_3=0}^{N-1-m_1-m_2} \cdots \prod_{k=2}^K \mu_k^{m_k}",
    restated=r"E\{m_1^2\} = \sum_{|\mathbf{n}| = N-1} \frac{N (n_1+1)^2}{(n_1+1)!} \mu_1^{n_1+1}"
    r" \frac{(N-1)!}{\prod_{k=2}^K n_k!} \prod_{k=2}^K \mu_k^{n_k} = N\mu_1 \sum_{|\mathbf{n}|"
    r" = N-1} \frac{(N-1)!}{n_1!} (n_1+1) \mu_1^{n_1} \prod_{k=2}^K \mu_k^{n_k}"
    r" = N\mu_1 \sum_{|\mathbf{n}| = N-1} (n_1+1) \binom{N-1}{\mathbf{n}}"
    r" \prod_{k=1}^K \mu_k^{n_k} = N\mu_1 [(N-1)\mu_1 + 1]",
    corrected=r"E\{m_1^2\} = N\mu_1 \sum_{|\mathbf{n}| = N-1} \frac{(N-1)!}{n_1!} (n_1+1)"
    r" \mu_1^{n_1} \prod_{k=2}^K \frac{\mu_k^{n_k}}{n_k!}",
    see="multinomial-second-moment",
)
