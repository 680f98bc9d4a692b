// What generated densities call beyond Math. distributions/arithmetic/code.py lists the same names.

const STIRLING = [1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188];

/** log|Γ(z)|: climb by the recurrence to where Stirling's series is good to the last digit. */
function logGamma(z) {
  if (z <= 0) {
    if (Number.isInteger(z)) return Infinity;
    return Math.log(Math.PI / Math.abs(Math.sin(Math.PI * z))) - logGamma(1 - z);
  }
  let climbed = 1;
  for (; z < 16; z += 1) climbed *= z;
  const series = STIRLING.reduceRight((rest, term) => term + rest / (z * z), 0) / z;
  return (z - 0.5) * Math.log(z) - z + Math.log(Math.sqrt(2 * Math.PI) / climbed) + series;
}

function gammaFunction(z) {
  return (z < 0 && Math.floor(z) % 2 ? -1 : 1) * Math.exp(logGamma(z));
}

/** By the series whose terms all have one sign, so that nothing cancels. */
function erf(z) {
  if (Math.abs(z) > 6) return Math.sign(z);
  let sum = 0;
  for (let n = 1, term = z; n < 300; n += 2, term *= (2 * z * z) / n) sum += term;
  return (2 / Math.sqrt(Math.PI)) * Math.exp(-z * z) * sum;
}

// A weight of 0 wins, because 0^0 is 1 in a density.
function weightedLog(weight, z) {
  return weight === 0 ? 0 : weight * Math.log(Math.abs(z));
}

function weightedLog1p(weight, z) {
  return z <= -1 || weight === 0 ? weightedLog(weight, 1 + z) : weight * Math.log1p(z);
}

export const SPECIAL = { logGamma, gammaFunction, erf, weightedLog, weightedLog1p };
