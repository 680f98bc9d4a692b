# %% [markdown]
# # Lab: how regularly does a neuron fire?
#
# A neuron that fired at random, at a steady rate, would have exponential intervals between its
# spikes. The shape of a fitted [gamma distribution](../univariate/gamma.md) says how far a real
# one is from that. In this lab we fit one to a recording of membrane potential, and learn that the
# first fit hides the most striking thing in it.
#
# The recording comes with matplotlib, which states no units, so we count time in samples. To run
# the notebook you need Jupyter and lecturekit.

# %% alt="A membrane potential rests, steps up, and fires a long train of evenly spaced spikes. In the last third the spikes become sparse and uneven, and then the potential returns to rest."
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.cbook import get_sample_data

from lecturekit.authoring import derivation, step
from lecturekit.distributions import Gamma

potential = np.fromfile(get_sample_data("membrane.dat", asfileobj=False), "<f4")
THRESHOLD = -0.2

plt.plot(potential, linewidth=0.6)
plt.axhline(THRESHOLD, color="C1", linestyle="--", linewidth=1)
plt.xlabel("sample")
plt.ylabel("potential")
plt.show()

# %% [markdown]
# A spike is an upward crossing of the dashed line.

# %%
above = potential > THRESHOLD
spikes = np.flatnonzero(above[1:] & ~above[:-1])
intervals = np.diff(spikes)
print(f"{len(spikes)} spikes, from {intervals.min()} to {intervals.max()} samples apart")

# %% [markdown]
# ## Matching two moments
#
# The mean and the variance fix both parameters. We can write the rule as a derivation, which shows
# itself as mathematics.

# %%
derivation(
    "lab-gamma-matching",
    "The gamma distribution with a given mean and variance",
    given=r"""
    m, v > 0
    t \sim \mathrm{Gam}(m^2 / v, m / v)
    """,
    steps=[
        step(r"\mathbb{E}[t] = \frac{m^2 / v}{m / v} = m", "Shape over rate."),
        step(
            r"\operatorname{Var}[t] = \frac{m^2 / v}{(m / v)^2} = v",
            "Shape over the squared rate.",
        ),
    ],
    sheet=False,
)


# %%
def matched(times):
    m, v = times.mean(), times.var(ddof=1)
    return Gamma(m**2 / v, m / v)


whole = matched(intervals)
whole

# %% [markdown]
# The shape is well above one, so the neuron is more regular than chance. But any positive numbers
# have a mean and a variance, and matching them tests nothing. Look at the whole distribution.

# %% alt="The distribution function of the intervals jumps almost vertically at a short interval and then creeps upwards. The fitted gamma curve rises smoothly and misses both parts."
grid = np.linspace(1, 450, 300)
plt.ecdf(intervals, label="intervals")
plt.plot(grid, whole.cdf(grid), label="matched gamma")
plt.xlabel("interval (samples)")
plt.ylabel("share no longer than this")
plt.legend()
plt.show()

# %% [markdown]
# ## Two ways of firing
#
# The fit is poor, and the first picture shows why: the neuron changes its behaviour partway. We
# split the train before the first interval that is over one and a half times the median, and fit
# each part by itself.

# %%
change = np.argmax(intervals > 1.5 * np.median(intervals))
early, late = intervals[:change], intervals[change:]

for name, times in [("early", early), ("late", late)]:
    law = matched(times)
    print(f"{name:5} {len(times):2} intervals, mean {law.mean():.0f}, shape {law.a:.0f}")

# %% [markdown]
# Early on the neuron is almost a clock. The shape from the whole train gave no hint of that: the
# few long intervals, and the gap between the two means, make up nearly all of its variance.
#
# ## Could the late shape be luck?
#
# The late part has few intervals, and a shape from so few is noisy. Could a neuron that fires at
# random give one as large? Simulate many such neurons, each with as many intervals. The rate does
# not matter, since the estimated shape has no unit.

# %%
rng = np.random.default_rng(0)
trains = rng.exponential(size=(100_000, len(late)))
shapes = trains.mean(axis=1) ** 2 / trains.var(axis=1, ddof=1)
as_regular = np.sum(shapes >= matched(late).a)

print(f"median shape by chance   {np.median(shapes):.2f}")
print(f"as regular as ours       {as_regular} of {len(shapes)}")
assert as_regular < 100

# %% [markdown]
# Hardly ever. Even in its uneven phase, the neuron is not a Poisson process. The median also shows
# that this estimate runs high in small samples, for the true shape in the simulation is one.
#
# ## Try it
#
# 1. Lower the threshold in small steps. Over what range does the number of spikes hold still, and
#    what is counted below it?
# 2. Plot each early interval against the one before. Are they independent, as a fit of one
#    distribution supposes?
# 3. Simulate from the late fit itself, to see how widely its estimated shape would vary.
