// Pictures of a random matrix, with or without a mean: each draw is a Gaussian's ellipse.
import { surface } from "./contours.mjs";
import { constructed } from "./draws.mjs";
import { ascending, spaced } from "./numbers.mjs";
import { eigen, fillContours, squarePlot } from "./plane.mjs";
import { INK, Plot, colour, framed } from "./plot.mjs";

const MOST_ELLIPSES = 60;
const PILOT = { draws: 200, seed: 0 }; // only to choose the axes
const TURNS = spaced([0, 2 * Math.PI], 41);

const centreOf = (point) => (point.length > 4 ? point.slice(0, 2) : [0, 0]);
const share = (values, part) => ascending(values)[Math.floor(part * values.length)];

/** With a mean, the matrix is a precision. Alone it is a scatter: over its freedom, a covariance. */
function halfAxes(point, { parameters }) {
  const variance = (value) => (point.length > 4 ? 1 / (value + 1e-12) : value / parameters.at(-1));
  return eigen(point.slice(-4)).map(({ value, vector }) => vector.map((v) => v * Math.sqrt(variance(value))));
}

/** Where the point's Gaussian is one standard deviation out. */
function ellipse(point, member) {
  const [first, second] = halfAxes(point, member);
  const centre = centreOf(point);
  return TURNS.map((t) => centre.map((start, i) => start + Math.cos(t) * first[i] + Math.sin(t) * second[i]));
}

/** The density along two entries. The others are held at the typical point. */
function densityPanel(scene, member, pilot, typical) {
  const hasMean = typical.length > 4;
  const entries = hasMean ? [0, 2] : [0, 3];
  const box = entries.map((entry) => {
    const [low, high] = [0.04, 0.96].map((part) => share(pilot.map((point) => point[entry]), part));
    if (hasMean && entry === 0) return framed(scene, entry, [low, high], 0.5);
    return [0, framed(scene, entry, [0, 1.4 * high])[1]];
  });
  const logHeight = (x, y) => member.logDensity(typical.with(entries[0], x).with(entries[1], y));
  const heights = surface(logHeight, box);
  const plot = new Plot("Density, other entries at their means", ...box);
  // Where the density is infinite at an edge, the highest node says nothing of its shape.
  fillContours(plot, heights, Math.min(heights.top, member.logDensity(typical) + 2));
  plot.dots([entries.map((entry) => typical[entry])], INK, 6);
  return plot.axes(...entries.map((entry) => scene.axes[entry]));
}

export function ellipsesView(scene) {
  const { main } = scene.members;
  const pilot = constructed(PILOT, main);
  const median = (entry) => share(pilot.map((point) => point[entry]), 0.5);
  const typical = main.mean.map((mean, entry) => (Number.isFinite(mean) ? mean : median(entry)));
  const reaches = pilot.map((point) => Math.hypot(...centreOf(point)) + Math.hypot(...halfAxes(point, main).flat()));
  const plot = squarePlot(scene, "Samples, as ellipses", share(reaches, 0.75));
  const draws = constructed(scene, main);
  plot.lines(draws.slice(0, MOST_ELLIPSES).map((point) => ellipse(point, main)), colour(0), 0.9, "stroke-opacity:0.6");
  if (typical.length > 4) plot.dots(draws.map(centreOf), colour(0), 3);
  plot.lines([ellipse(typical, main)], colour(1), 2.8);
  plot.key("sample", colour(0), 0.9);
  plot.key("at the mean", colour(1), 2.8);
  return { panels: [plot.axes(""), densityPanel(scene, main, pilot, typical)], described: [main], draws };
}
