// Pictures of a vector in the plane: its contours with their axes, and a slice through them.
import { bulk, loops, surface } from "./contours.mjs";
import { constructed } from "./draws.mjs";
import { cdfPanel, measured, peakOf, placesOf } from "./line.mjs";
import { shown, spaced } from "./numbers.mjs";
import { DASHED, INK, Plot, colour, framed } from "./plot.mjs";

// How far the log density has fallen at each contour. A Gaussian's lie 3, 2 and 1 deviations out.
const DROPS = [4.5, 2, 0.5];
const AXIS_STROKES = [[colour(1), 2], [colour(2), 2, DASHED]];

/** The eigenvalues of a symmetric 2 × 2 matrix, the larger first, each with its unit vector. */
export function eigen([a, b, , d]) {
  const angle = Math.atan2(2 * b, a - d) / 2;
  const [cos, sin, gap] = [Math.cos(angle), Math.sin(angle), Math.hypot((a - d) / 2, b)];
  return [
    { value: (a + d) / 2 + gap, vector: [cos, sin] },
    { value: Math.max(0, (a + d) / 2 - gap), vector: [-sin, cos] },
  ];
}

export function fillContours(plot, heights, top = heights.top) {
  for (const drop of DROPS) plot.areas(loops(heights, top - drop), colour(0), 0.14, 0.9);
}

export function squarePlot(scene, title, reach) {
  const range = framed(scene, title, [-reach, reach], 0);
  return new Plot(title, range, range, true);
}

function contourPlot(scene, title, logHeight) {
  const box = bulk(logHeight, DROPS[0]);
  const plot = squarePlot(scene, title, 0.8 * Math.max(...box.flat().map(Math.abs)));
  fillContours(plot, surface(logHeight, box));
  return { plot, middle: box.map(([low, high]) => (low + high) / 2) };
}

/** The density along lines through its peak. On a log scale, a Gaussian's is a parabola. */
function profilePanel(member, peak, directions, across) {
  const decade = Math.ceil(member.logDensity(peak) / Math.LN10);
  const plot = new Plot("Density along the axes", across, [decade - 6, decade]);
  directions.forEach(([name, vector], n) => {
    const height = (t) => member.logDensity(peak.map((start, i) => start + t * vector[i])) / Math.LN10;
    plot.lines([spaced(across, 201).map((t) => [t, height(t)])], ...AXIS_STROKES[n]);
    plot.key(name, ...AXIS_STROKES[n]);
  });
  return plot.axes("distance from the centre", "", { powers: true });
}

export function planeView(scene) {
  const { main } = scene.members;
  const { plot, middle } = contourPlot(scene, "Density", (x, y) => main.logDensity([x, y]));
  const draws = constructed(scene, main);
  plot.dots(draws, colour(3), 3, 0.7);
  const hasMean = main.mean.every(Number.isFinite);
  const centre = hasMean ? main.mean : middle;
  const facts = [];
  let directions = [[scene.axes[0], [1, 0]], [scene.axes[1], [0, 1]]];
  if (main.covariance.length && main.covariance.every(Number.isFinite)) {
    const axes = eigen(main.covariance);
    directions = axes.map(({ vector }, n) => [`eigenvector ${n + 1}`, vector]);
    axes.forEach(({ value, vector }, n) => {
      const tip = (sign) => centre.map((start, i) => start + sign * Math.sqrt(value) * vector[i]);
      plot.lines([[tip(-1), tip(1)]], AXIS_STROKES[n][0], 2.5);
    });
    plot.key("eigenvectors, to ± one s.d.", colour(1), 2.5);
    facts.push(["eigenvalues of the covariance", axes.map(({ value }) => shown(value)).join(" and ")]);
  }
  if (hasMean) plot.dots([centre], INK, 5);
  const panels = [plot.axes(...scene.axes), profilePanel(main, centre, directions, plot.across)];
  return { panels, described: [main], draws, facts };
}

/** The held variable runs across, so the slice stands upright and shares its axis with its density. */
export function sliceView(scene) {
  const { joint } = scene.members;
  const [conditional, marginal] = [scene.members.conditional, scene.members.marginal].map(measured);
  const [free, held] = scene.axes;
  const [, at] = scene.curves.joint.point([...scene.values, 0]);
  const { plot } = contourPlot(scene, "Joint density", (x, y) => joint.logDensity([y, x]));
  const draws = constructed(scene, joint);
  const isNear = ([, x]) => Math.abs(x - at) < (plot.across[1] - plot.across[0]) / 60;
  plot.dots(draws.map(([y, x]) => [x, y]), colour(4), 3, 0.6);
  plot.lines([plot.up.map((y) => [at, y])], colour(0), 2);
  plot.dots(draws.filter(isNear).map(([y, x]) => [x, y]), colour(3), 4.5);
  plot.dots([[at, conditional.mean[0]]], INK, 6);
  plot.key("slice, with its mean", colour(0));

  const peak = Math.max(peakOf(conditional, plot.up), peakOf(marginal, plot.up));
  const beside = new Plot("Along the slice", [0, framed(scene, "peak", [0, peak])[1]], plot.up);
  for (const [member, ...stroke] of [[conditional, colour(0), 2], [marginal, colour(1), 1.8, DASHED]]) {
    beside.lines([placesOf(member, plot.up).map((y) => [member.density(y), y])], ...stroke);
    beside.key(member.label, ...stroke);
  }
  const [[mean], spread] = [conditional.mean, Math.sqrt(conditional.variance[0])];
  const band = [mean - spread, mean + spread].map((y) => beside.across.map((x) => [x, y]));
  beside.areas([[...band[0], ...band[1].reverse()]], colour(4), 0.16);
  beside.lines([beside.across.map((x) => [x, mean])], INK, 0.9);
  const described = [conditional, marginal];
  const second = scene.showsCdf ? cdfPanel(scene, described, plot.up) : beside.axes("density", free);
  return { panels: [plot.axes(held, free), second], described, draws };
}
