# %% [markdown]
# # Lab: watching a trial as it runs
#
# A new treatment is worth a large study if more than three patients in ten respond to it. We treat
# patients one at a time, update a [beta prior](../beyond/conjugate-priors.md) after each, and stop
# as soon as we are sure enough. Is it safe to look at the data so often? The patients here are
# simulated, so we know the truth and can find out. To run the notebook you need Jupyter and
# lecturekit.

# %%
import matplotlib.pyplot as plt
import numpy as np

from lecturekit.distributions import Beta

WORTHWHILE, SURE, MOST = 0.3, 0.95, 60
prior = Beta(2, 4)
prior

# %% [markdown]
# ## One trial
#
# After $m$ responses and $l$ failures, updating is adding.
#
# <!-- given
# a, b > 0
# m, l \in \mathbb{N}
# 0 < \mu < 1
# -->
# <!-- varying \mu -->
# $$
# \mu^m (1 - \mu)^l \, \mathrm{Beta}(\mu \mid a, b) \propto \mathrm{Beta}(\mu \mid a + m, b + l)
# $$

# %% alt="Four beta densities, after 0, 5, 20 and 60 patients. They grow narrower, and gather to the right of the line at three tenths."
rng = np.random.default_rng(1)
responds = rng.random(MOST) < 0.5

rate = np.linspace(0, 1, 300)
for n in (0, 5, 20, MOST):
    m = responds[:n].sum()
    plt.plot(rate, Beta(prior.a + m, prior.b + n - m).pdf(rate), label=f"{n} patients")
plt.axvline(WORTHWHILE, color="C4", linewidth=0.7)
plt.xlabel("response rate")
plt.ylabel("density")
plt.legend()
plt.show()

# %% [markdown]
# ## Many trials
#
# A trial is a success at the first patient after whom the posterior puts 95% of its weight above
# the line. The posterior depends on the two counts alone, so we tabulate that decision once. Then
# we can run many trials at a time, and also note what a single look at the end would have said.

# %%
patients, responses = np.ogrid[: MOST + 1, : MOST + 1]
failures = np.maximum(patients - responses, 0)
is_sure = Beta(prior.a + responses, prior.b + failures).cdf(WORTHWHILE) <= 1 - SURE


def successes(rates):
    """For each true rate: success at any look, and success at the last."""
    counts = np.cumsum(rng.random((len(rates), MOST)) < rates[:, None], axis=1)
    looks = is_sure[np.arange(1, MOST + 1), counts]
    return looks.any(axis=1), looks[:, -1]


# %% [markdown]
# First let the treatments be as varied as the prior says. Of those that we declare a success, how
# many are not worthwhile?

# %%
rates = prior.rvs(50_000, random_state=rng)
declared, _ = successes(rates)
mistaken = np.mean(rates[declared] <= WORTHWHILE)

print(f"declared a success {declared.mean():.1%}")
print(f"of those, mistaken {mistaken:.1%}")
assert mistaken < 1 - SURE

# %% [markdown]
# Fewer than one in twenty, as promised, however often we looked. The posterior is the share of
# worthwhile treatments among all that give these data, and the decision to stop used nothing but
# the data.
#
# Now ask another question. Fix a treatment that lies exactly on the line. How often is it declared
# a success?

# %%
any_look, last_look = successes(np.full(50_000, WORTHWHILE))

print(f"with one look, at the end {last_look.mean():.1%}")
print(f"with a look every patient {any_look.mean():.1%}")
assert any_look.mean() > 2 * last_look.mean()

# %% [markdown]
# Here looking matters a great deal: every look is another chance for a lucky run. Both results are
# right. The first is an average over the prior, and is only as good as the prior. The second holds
# for one fixed rate, and the posterior never promised anything about it.
#
# ## Try it
#
# 1. Raise `SURE` until the treatment on the line succeeds in only one trial in twenty. What does
#    that cost a treatment whose rate is one half?
# 2. Draw the true rates from `Beta(1, 9)`, but keep the hopeful prior. What becomes of the promise?
# 3. Add a rule that gives up early, and count the patients that it spares.
