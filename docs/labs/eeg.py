# %% [markdown]
# # Lab: mending an EEG
#
# An electrode loses contact for a moment, and a few samples of the recording are gone. Can the
# samples around the gap tell us what was in it, and how sure we may be? In this lab we treat a
# short stretch of a real EEG as one Gaussian vector, and fill the gap by
# [conditioning](../inference/conditionals.md). Then we test the error bars on data that the model
# has not seen, and find where the Gaussian fails.
#
# The recording comes with matplotlib: four channels of 800 samples, each scaled to about unit
# variance. To run the notebook you need Jupyter and lecturekit.

# %% alt="Four EEG traces, one above another. All wander irregularly. The lowest has two sharp spikes in its second half."
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.cbook import get_sample_data
from numpy.lib.stride_tricks import sliding_window_view

from lecturekit.distributions import Gaussian, MultivariateGaussian, StudentT
from lecturekit.distributions.gaussians import conditional

eeg = np.fromfile(get_sample_data("eeg.dat", asfileobj=False), "<f8").reshape(-1, 4)

plt.plot(eeg + 7 * np.arange(4), "-", color="C0", linewidth=0.7)
plt.yticks(7 * np.arange(4), ["1", "2", "3", "4"])
plt.xlabel("sample")
plt.ylabel("channel")
plt.show()

# %% [markdown]
# ## A stretch of signal as a vector
#
# Slide a window of eleven samples along each channel. Every position gives one vector. We estimate
# their covariance from the first half of the recording, and keep the second half for the test.
# Here is the law that we get for three samples in a row: neighbours are strongly correlated.

# %%
WIDTH = 11


def windows(signal):
    return sliding_window_view(signal, WIDTH, axis=0).reshape(-1, WIDTH)


train, test = windows(eeg[:400]), windows(eeg[400:])
model = MultivariateGaussian(np.zeros(WIDTH), np.cov(train.T))
MultivariateGaussian(np.zeros(3), model.cov()[:3, :3].round(2))

# %% [markdown]
# ## Filling a gap
#
# With one neighbour of correlation $\rho$, and unit variances, the rule is short enough to see
# whole. The guess is pulled towards the neighbour, and the variance shrinks.
#
# <!-- given
# -1 < \rho < 1
# x_b \sim \mathcal{N}(0, 1)
# x_a \mid x_b \sim \mathcal{N}(\rho x_b, 1 - \rho^2)
# -->
# $$
# \begin{aligned}
# \mathbb{E}[(x_a - \rho x_b)^2] &= 1 - \rho^2 && \text{The error of the guess.} \\
# \mathbb{E}[(x_a - x_b)^2] &= 1 - \rho^2 + (1 - \rho)^2 && \text{Copying the neighbour is worse.}
# \end{aligned}
# $$
#
# `conditional` does the same with eight neighbours. We hide the middle three samples of a window.

# %% alt="Eleven samples, of which the middle three are hidden. Three estimates lie somewhat below them, with long error bars that reach two of the three."
GAP, SEEN = [4, 5, 6], [0, 1, 2, 3, 7, 8, 9, 10]


def mend(window):
    return conditional(model, {i: window[i] for i in SEEN})


window = test[202]
guess = mend(window)
plt.plot(SEEN, window[SEEN], "o", color="C0", label="seen")
plt.plot(GAP, window[GAP], "x", color="C0", label="hidden")
plt.errorbar(np.add(GAP, 0.1), guess.mean(), 2 * guess.std(), fmt="s", color="C1", label="guess")
plt.xlabel("sample in the window")
plt.legend()
plt.show()

# %% [markdown]
# The bars reach two standard deviations each way. One window proves nothing, so we mend many, and
# compare the error at the middle of the gap with that of a straight line drawn across it.

# %%
some = test[::5]
errors = np.array([each[5] - mend(each).mean()[1] for each in some])
straight = some[:, 5] - (some[:, 3] + some[:, 7]) / 2
promised = guess.std()[1]

print(f"error of a straight line  {np.sqrt(np.mean(straight**2)):.2f}")
print(f"error of conditioning     {np.sqrt(np.mean(errors**2)):.2f}")
print(f"error that it promised    {promised:.2f}")
assert promised**2 < np.mean(errors**2) < np.mean(straight**2)

# %% [markdown]
# Conditioning wins by a little, since it weighs eight samples where the line has two. But it breaks
# its promise. A conditional covariance does not depend on what was seen, so every window gets the
# same error bars, and those were learnt from the first half. The second half is wilder.
#
# ## Where the Gaussian fails
#
# The first channel has sharp spikes. Hold the sizes of its samples against a Gaussian, and against
# [Student's t](../univariate/student.md) with the same variance. We choose the degrees of freedom
# that make the samples most probable.

# %%
channel = eeg[:, 0]


def student(nu):
    return StudentT(0, nu / (nu - 2) / channel.var(), nu)


heavy = max(map(student, range(3, 31)), key=lambda law: law.logpdf(channel).sum())
heavy

# %% alt="The share of samples beyond each size, on a logarithmic scale. The Gaussian's curve plunges below the data after about three standard deviations. Student's t stays close to the data."
light = Gaussian(0, channel.var())
sizes = np.sort(np.abs(channel))
plt.semilogy(sizes, 2 * light.cdf(-sizes), label="Gaussian")
plt.semilogy(sizes, 2 * heavy.cdf(-sizes), label="Student's t")
plt.semilogy(sizes, np.arange(len(sizes), 0, -1) / len(sizes), ".", label="channel 1")
plt.xlabel("size")
plt.ylabel("share at least this large")
plt.ylim(1e-4, 1)
plt.legend()
plt.show()

# %%
print(f"samples beyond 4         {np.sum(sizes > 4)}")
print(f"the Gaussian expects     {2 * len(sizes) * light.cdf(-4):.2f}")
print(f"Student's t expects      {2 * len(sizes) * heavy.cdf(-4):.2f}")

# %% [markdown]
# Those large samples belong to only two spikes, so they are not independent, and the counts are
# weaker evidence than they look. Still, an alarm set by the Gaussian's tails would ring far more
# often than its designer meant.
#
# ## Try it
#
# 1. Widen the gap to five samples, and then seven. How does the promised error grow, and what is
#    the most that it could be?
# 2. Move the gap to the end of the window. Mending has become forecasting. Why is it harder?
# 3. Condition one channel on the other three at the same instant. Look at `np.corrcoef(eeg.T)`
#    first, and predict how much that will help.
