// The distribution function and its inverse, added up from the density: no family needs its own.
import { clamp, firstReaching, spaced } from "./numbers.mjs";

const STRIDE = 0.025;
const FARTHEST = 100;
const NEGLIGIBLE = 1e-14;
const MOST_COUNTS = 100_000;

export function cumulative(member) {
  return member.isDiscrete ? summed(member) : integrated(member);
}

function summed({ logDensity, support: [lower, upper], mean, variance }) {
  const first = Number.isFinite(lower) ? lower : Math.floor(mean[0] - 40 * Math.sqrt(variance[0]));
  const sums = [];
  for (let k = first, sum = 0; k <= upper && sum < 1 - 1e-11 && sums.length < MOST_COUNTS; k += 1) {
    sums.push((sum += Math.exp(logDensity([k]))));
  }
  return {
    cdf: (x) => (x < first ? 0 : sums[Math.min(Math.floor(x - first), sums.length - 1)]),
    quantile: (chance) => first + firstReaching(sums, chance),
  };
}

/** Maps the whole line onto the support, which flattens an infinite density at an edge. */
function opened([lower, upper]) {
  const width = upper - lower;
  if (Number.isFinite(width)) {
    return {
      to: (y) => lower + width / (1 + Math.exp(-y)),
      from: (x) => Math.log((x - lower) / (upper - x)),
      logSlope: (y) => Math.log(width) - Math.abs(y) - 2 * Math.log1p(Math.exp(-Math.abs(y))),
    };
  }
  if (Number.isFinite(lower)) {
    return { to: (y) => lower + Math.exp(y), from: (x) => Math.log(x - lower), logSlope: (y) => y };
  }
  if (Number.isFinite(upper)) {
    return { to: (y) => upper - Math.exp(-y), from: (x) => -Math.log(upper - x), logSlope: (y) => -y };
  }
  return { to: (y) => y, from: (x) => x, logSlope: () => 0 };
}

/** Where a hump is highest, and how far from there it has fallen by a factor of e. */
function hump(logHeight) {
  let [low, high] = [-20, 20];
  for (const count of [161, ...Array(12).fill(9)]) {
    const places = spaced([low, high], count);
    const heights = places.map((u) => logHeight(Math.sinh(u)));
    const best = heights.indexOf(Math.max(...heights));
    [low, high] = [places[Math.max(best - 1, 0)], places[Math.min(best + 1, count - 1)]];
  }
  const centre = Math.sinh((low + high) / 2);
  const isHigh = (y) => logHeight(y) > logHeight(centre) - 1;
  let width = 1e-9;
  while (width < 1e9 && isHigh(centre - width) && isHigh(centre + width)) width *= 2;
  return { centre, width: width / 2 };
}

/** Simpson's rule, on nodes that spread out from the hump fast enough to cover a heavy tail. */
function integrated({ logDensity, support }) {
  const { to, from, logSlope } = opened(support);
  const logHeight = (y) => {
    const value = logDensity([to(y)]) + logSlope(y);
    return value < Infinity ? value : -Infinity;
  };
  const { centre, width } = hump(logHeight);
  const height = (u) => Math.exp(logHeight(centre + width * Math.sinh(u))) * width * Math.cosh(u);
  const area = (a, b) => ((b - a) * (height(a) + 4 * height((a + b) / 2) + height(b))) / 6;
  const reach = (sign) => {
    let u = 4;
    while (u < FARTHEST && height(sign * u) > NEGLIGIBLE) u += 1;
    return sign * u;
  };
  const ends = [reach(-1), reach(1)];
  const nodes = spaced(ends, Math.round((ends[1] - ends[0]) / STRIDE) + 1);
  const sums = [0];
  for (let i = 1; i < nodes.length; i += 1) sums.push(sums[i - 1] + area(nodes[i - 1], nodes[i]));
  return {
    cdf(x) {
      if (x <= support[0] || x >= support[1]) return Number(x >= support[1]);
      const u = clamp(Math.asinh((from(x) - centre) / width), ends);
      const next = firstReaching(nodes, u);
      return sums[next] - area(u, nodes[next]);
    },
    quantile(chance) {
      const next = Math.max(1, firstReaching(sums, chance));
      const short = clamp((sums[next] - chance) / (sums[next] - sums[next - 1]) || 0, [0, 1]);
      return to(centre + width * Math.sinh(nodes[next] - short * STRIDE));
    },
  };
}
