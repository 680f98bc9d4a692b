// Random draws. Each has a stream of its own, so it glides along as a slider moves.
import { times, total } from "./numbers.mjs";

function scrambled(bits) {
  for (const factor of [0x85ebca6b, 0xc2b2ae35]) bits = Math.imul(bits ^ (bits >>> 15), factor);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** Calls `draw` that many times, each with its own source of uniform numbers in (0, 1). */
export function repeated({ draws, seed }, draw) {
  return times(draws, (index) => {
    let counter = scrambled(scrambled(seed) + index);
    return draw(() => (scrambled((counter += 0x9e3779b9)) + 0.5) / 2 ** 32);
  });
}

const normal = (uniform) => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());

/** Of rate one, by the rejection method of Marsaglia and Tsang. */
function gammaDraw(shape, uniform) {
  if (shape < 1) return uniform() ** (1 / shape) * gammaDraw(shape + 1, uniform);
  const d = shape - 1 / 3;
  for (;;) {
    const z = normal(uniform);
    const v = (1 + z / Math.sqrt(9 * d)) ** 3;
    if (v > 0 && Math.log(uniform()) < (z * z) / 2 + d * (1 - v + Math.log(v))) return d * v;
  }
}

const chiSquared = (freedom, uniform) => 2 * gammaDraw(freedom / 2, uniform);

// A 2 × 2 matrix is a flat list of its rows, and a lower triangular factor is [a, b, c].
const factorOf = ([a, b, , d]) => [Math.sqrt(a), b / Math.sqrt(a), Math.sqrt(d - (b * b) / a)];
const squared = ([a, b, c]) => [a * a, a * b, a * b, b * b + c * c];

/** A Gaussian vector whose precision is `weight` times the square of the factor. */
function withPrecision([x, y], [a, b, c], weight, uniform) {
  const second = normal(uniform) / Math.sqrt(weight) / c;
  return [x + (normal(uniform) / Math.sqrt(weight) - b * second) / a, y + second];
}

/** Bartlett's construction. */
function wishartFactor(scale, freedom, uniform) {
  const [a, b, c] = factorOf(scale);
  const below = normal(uniform);
  const [first, second] = [freedom, freedom - 1].map((n) => Math.sqrt(chiSquared(n, uniform)));
  return [a * first, b * first + c * below, c * second];
}

// Each takes a family's parameters as a flat list. authoring/explorer_models.py lists the names.
const CONSTRUCTIONS = {
  Dirichlet(weights, uniform) {
    const parts = weights.map((weight) => gammaDraw(weight, uniform));
    return parts.map((part) => part / total(parts));
  },
  MultivariateGaussian([x, y, ...covariance], uniform) {
    const [[a, b, c], z] = [factorOf(covariance), normal(uniform)];
    return [x + a * z, y + b * z + c * normal(uniform)];
  },
  MultivariateStudentT(p, uniform) {
    const weight = chiSquared(p[6], uniform) / p[6];
    return withPrecision(p, factorOf(p.slice(2)), weight, uniform);
  },
  Wishart: (p, uniform) => squared(wishartFactor(p, p[4], uniform)),
  NormalWishart(p, uniform) {
    const factor = wishartFactor(p.slice(3), p[7], uniform);
    return [...withPrecision(p, factor, p[2], uniform), ...squared(factor)];
  },
};

export function constructed(scene, { name, parameters }) {
  return repeated(scene, (uniform) => CONSTRUCTIONS[name](parameters, uniform));
}
