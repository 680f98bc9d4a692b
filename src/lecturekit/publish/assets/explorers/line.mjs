// Pictures of one variable: a family's density and distribution function, and Bayesian updating.
import { cumulative } from "./cumulative.mjs";
import { repeated } from "./draws.mjs";
import { ascending, clamp, largest, spaced, times } from "./numbers.mjs";
import { DASHED, DOTTED, INK, Plot, colour, framed } from "./plot.mjs";

const BINS = 40;
const DECADES = 6;
const STROKES = [[colour(0), 2, ""], [colour(1), 1.8, DASHED], [colour(2), 2, DOTTED]];

/** A member with its distribution function, and the range that holds nearly all of it. */
export function measured(member) {
  const { cdf, quantile } = cumulative(member);
  const [low, first, median, third, high] = [0.002, 0.25, 0.5, 0.75, 0.998].map(quantile);
  const reach = 4 * (third - first) + (member.isDiscrete ? 4 : 0); // a heavy tail is cut short
  const range = [Math.max(low, median - reach), Math.min(high, median + reach)];
  return { ...member, cdf, quantile, range, density: (x) => Math.exp(member.logDensity([x])) };
}

function rangeOf(scene, members) {
  const [{ support, isDiscrete }] = members;
  const ends = members.flatMap((member) => member.range);
  const wanted = [Math.min(...ends), Math.max(...ends) + Number(isDiscrete)];
  const isBounded = Number.isFinite(support[1] - support[0]);
  const [low, high] = (isBounded ? support : framed(scene, "across", wanted)).map((end) => clamp(end, support));
  return isDiscrete ? [Math.floor(low) - 0.6, Math.ceil(high) + 0.6] : [low, high];
}

/** Even steps, and more of them where the probability is, so that a narrow peak is not missed. */
export function placesOf(member, range) {
  if (member.isDiscrete) return times(Math.floor(range[1]) - Math.ceil(range[0]) + 1, (k) => Math.ceil(range[0]) + k);
  const crowded = spaced([0.002, 0.998], 61).map(member.quantile);
  return ascending([...spaced(range, 200), ...crowded.filter((x) => x > range[0] && x < range[1])]);
}

export function peakOf(member, range) {
  const peak = largest(placesOf(member, range).map(member.density));
  const isUnbounded = member.support.some((edge) => member.density(edge) === Infinity);
  return isUnbounded ? Math.min(peak, 4 / (member.quantile(0.95) - member.quantile(0.05))) : peak;
}

function histogram(draws, [low, high], isDiscrete) {
  const [start, width] = isDiscrete ? [Math.ceil(low) - 0.5, 1] : [low, (high - low) / BINS];
  const counts = Array(Math.round((high - start) / width)).fill(0);
  for (const bin of draws.map((x) => Math.floor((x - start) / width))) if (bin in counts) counts[bin] += 1;
  return counts.map((count, bin) => [start + bin * width, start + (bin + 1) * width, count / draws.length / width]);
}

function markMoments(plot, { mean: [mean], variance: [variance] }) {
  const [floor, top] = plot.up;
  if (!Number.isFinite(mean)) return;
  plot.lines([[[mean, floor], [mean, top]]], INK, 0.9);
  if (!Number.isFinite(variance)) return;
  const [left, right] = [mean - Math.sqrt(variance), mean + Math.sqrt(variance)];
  plot.areas([[[left, floor], [left, top], [right, top], [right, floor]]], colour(4), 0.16);
}

function densityPanel(scene, members, range, draws) {
  const [main] = members;
  const peak = Math.max(...members.map((member) => peakOf(member, range)));
  const decade = Math.ceil(Math.log10(peak));
  const up = scene.logScale ? [decade - DECADES, decade] : [0, framed(scene, "up", [0, peak])[1]];
  const height = (value) => (scene.logScale ? Math.max(Math.log10(value), up[0] - DECADES) : value);
  const plot = new Plot(main.isDiscrete ? "Probability" : "Density", range, up);
  markMoments(plot, main);
  if (draws.length) {
    const bar = ([a, b, value]) => [[a, height(0)], [a, height(value)], [b, height(value)], [b, height(0)]];
    plot.areas(histogram(draws, range, main.isDiscrete).map(bar), colour(3), 0.35);
  }
  members.forEach((member, number) => {
    const points = placesOf(member, range).map((x) => [x, height(member.density(x))]);
    const stem = clamp(150 / points.length, [1, 12]);
    if (!member.isDiscrete) plot.lines([points], ...STROKES[number]);
    else if (number) plot.dots(points, STROKES[number][0], clamp(stem, [3, 6]));
    else plot.lines(points.map(([x, y]) => [[x, height(0)], [x, y]]), colour(0), stem);
    if (members.length > 1) plot.key(member.label, ...STROKES[number]);
  });
  if (members.length === 1) {
    plot.key("mean", INK, 0.9);
    plot.key("± one s.d.", colour(4), 10, "stroke-opacity:0.25");
  }
  return plot.axes(scene.axes[0], "", { counts: main.isDiscrete, powers: scene.logScale });
}

export function cdfPanel(scene, members, range, draws = []) {
  const plot = new Plot("Distribution function (CDF)", range, [0, 1]);
  const stairs = (places, cdf) => [
    [range[0], cdf(-1)],
    ...places.flatMap((x, n) => [[x, cdf(n - 1)], [x, cdf(n)]]),
    [range[1], cdf(places.length - 1)],
  ];
  if (draws.length) plot.lines([stairs(ascending(draws), (n) => (n + 1) / draws.length)], colour(3), 1.5);
  members.forEach((member, number) => {
    const places = placesOf(member, range);
    const points = member.isDiscrete
      ? stairs(places, (n) => member.cdf(places[0] + n))
      : places.map((x) => [x, member.cdf(x)]);
    plot.lines([points], ...STROKES[number]);
    if (members.length > 1) plot.key(member.label, ...STROKES[number]);
  });
  if (draws.length) plot.key("samples", colour(3));
  return plot.axes(scene.axes[0], "", { counts: members[0].isDiscrete });
}

function panelsOf(scene, members, more = () => []) {
  const range = rangeOf(scene, members);
  const draws = repeated(scene, (uniform) => members[0].quantile(uniform()));
  const density = densityPanel(scene, [...members, ...more(range)], range, draws);
  return { panels: [density, cdfPanel(scene, members, range, draws)], draws: draws.map((x) => [x]) };
}

export function lineView(scene) {
  const members = Object.values(scene.members).map(measured);
  if (scene.logScale && !members[0].isDiscrete) {
    // A log scale is for the tails, so it looks farther out.
    const [{ range, quantile }] = members;
    members[0].range = range.map((end) => end + 0.4 * (end - quantile(0.5)));
  }
  return { ...panelsOf(scene, members), described: members };
}

export function updateView(scene) {
  const [posterior, prior] = [scene.members.posterior, scene.members.prior].map(measured);
  // A likelihood is no density of the unknown and has no scale, so it takes the posterior's height.
  const likelihood = (range) => {
    const { family, parameters, point } = scene.curves.likelihood;
    const logLikelihood = (x) => family(parameters([...scene.values, x])).logDensity(point([...scene.values, x]));
    const top = largest(placesOf(posterior, range).map(logLikelihood));
    const peak = peakOf(posterior, range);
    return [{ ...posterior, label: "likelihood", density: (x) => peak * Math.exp(logLikelihood(x) - top) }];
  };
  return { ...panelsOf(scene, [posterior, prior], likelihood), described: [posterior, prior] };
}
