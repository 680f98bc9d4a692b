// Pictures of three shares of a whole, on a triangle: a density of probabilities, or of counts.
import { loops, surface } from "./contours.mjs";
import { constructed, repeated } from "./draws.mjs";
import { firstReaching, largest, times, total } from "./numbers.mjs";
import { INK, Plot, colour } from "./plot.mjs";

const RISE = Math.sqrt(3) / 2;
const CORNERS = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
// Fixed, so that darker always means denser. None is 2, the height of the flat density.
const LEVELS = [0.1875, 0.75, 1.5, 3, 6, 12, 24, 48, 96];
const INSET = 1e-3; // the density may be infinite on an edge

const onPage = ([, second, third]) => [second + third / 2, RISE * third];

function trianglePlot(scene, title) {
  const plot = new Plot(title, [0, 1], [-0.02, RISE + 0.02], true);
  plot.lines([[...CORNERS, CORNERS[0]].map(onPage)], INK, 0.8);
  const offsets = [[0, 19], [0, 19], [0, -8]];
  CORNERS.forEach((corner, k) => plot.label(onPage(corner), `all ${scene.axes[k]}`, offsets[k]));
  return plot;
}

function momentsPanel(scene, { mean, variance }, whole) {
  const plot = new Plot("Each entry", [0, whole], [0, 3]);
  mean.forEach((centre, k) => {
    const [spread, y] = [Math.sqrt(variance[k]), 2.4 - k];
    plot.lines([[[centre - spread, y], [centre + spread, y]]], colour(0), 9, "stroke-opacity:0.45");
    plot.dots([[centre, y]], INK, 6);
    plot.label([0, y], scene.axes[k], [-8, 4], "end");
  });
  plot.key("mean ± one s.d.", colour(0), 9, "stroke-opacity:0.45");
  return plot.axes("", "", { counts: whole > 1, isUpBare: true });
}

export function triangleView(scene) {
  const { main } = scene.members;
  const plot = trianglePlot(scene, "Density");
  // The unit square is folded onto the triangle, its top side into the third corner.
  const shares = ([u, v]) => [(1 - u) * (1 - v), u * (1 - v), v];
  const side = [INSET, 1 - INSET];
  const heights = surface((u, v) => main.logDensity(shares([u, v])), [side, side], 72);
  for (const level of LEVELS) {
    const outlines = loops(heights, Math.log(level)).map((loop) => loop.map(shares).map(onPage));
    plot.areas(outlines, colour(0), 0.13, 0.4);
  }
  const draws = constructed(scene, main);
  plot.dots(draws.map(onPage), colour(1), 3, 0.85);
  plot.dots([onPage(main.mean)], INK, 6);
  return { panels: [plot, momentsPanel(scene, main, 1)], described: [main], draws };
}

export function latticeView(scene) {
  const { main } = scene.members;
  const whole = Math.round(total(main.mean));
  const counts = times(whole + 1, (a) => times(whole - a + 1, (b) => [a, b, whole - a - b])).flat();
  const chances = counts.map((point) => Math.exp(main.logDensity(point)));
  const place = (point) => onPage(point.map((count) => (whole ? count / whole : 1 / 3)));
  const plot = trianglePlot(scene, "Probability, by area");
  const [most, widest] = [largest(chances), Math.min(22, 190 / (whole + 1))];
  const bySize = new Map();
  counts.forEach((point, n) => {
    const size = Math.round(4 * widest * Math.sqrt(chances[n] / most)) / 4;
    if (!bySize.has(size)) bySize.set(size, []);
    bySize.get(size).push(place(point));
  });
  bySize.forEach((places, size) => size && plot.dots(places, colour(0), size, 0.7));

  let sum = 0;
  const sums = chances.map((chance) => (sum += chance));
  const pairs = repeated(scene, (uniform) => {
    const draw = counts[firstReaching(sums, uniform())];
    // Scattered a little, or equal draws would hide each other.
    return [draw, place(draw).map((x) => x + ((uniform() - 0.5) * widest) / 350)];
  });
  plot.dots(pairs.map(([, scattered]) => scattered), colour(1), 2.5);
  plot.dots([place(main.mean)], INK, 6);
  const panels = [plot, momentsPanel(scene, main, whole || 1)];
  return { panels, described: [main], draws: pairs.map(([draw]) => draw) };
}
