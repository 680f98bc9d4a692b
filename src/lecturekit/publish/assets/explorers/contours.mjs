// Level curves of a log density, as closed loops that can be filled.
import { clamp, largest, spaced } from "./numbers.mjs";

/** The function on a grid, inside a border of −∞ that closes every loop along the grid's edge. */
export function surface(logHeight, box, count = 64) {
  const [xs, ys] = box.map((range) => [range[0], ...spaced(range, count), range[1]]);
  const side = count + 2;
  const heights = new Float64Array(side * side).fill(-Infinity);
  for (let row = 1; row <= count; row += 1) {
    for (let column = 1; column <= count; column += 1) {
      heights[row * side + column] = logHeight(xs[column], ys[row]);
    }
  }
  const place = (node) => [xs[node % side], ys[Math.floor(node / side)]];
  return { heights, side, place, top: largest(heights) };
}

/** Marching squares. An edge of the grid is known by its nodes above and below the level. */
export function loops({ heights, side, place }, level) {
  const following = new Map();
  const edge = (above, below) => above * heights.length + below;
  for (let node = 0; node < heights.length - side - 1; node += 1) {
    const isAbove = heights[node] > level;
    const differs = (offset) => heights[node + offset] > level !== isAbove;
    if (!differs(1) && !differs(side) && !differs(side + 1)) continue;
    const corners = [node, node + 1, node + side + 1, node + side];
    const above = (turn) => heights[corners[turn % 4]] > level;
    for (let out = 0; out < 4; out += 1) {
      if (!above(out) || above(out + 1)) continue;
      let back = out + 1;
      while (!above(back + 1)) back += 1;
      const leaving = edge(corners[out], corners[(out + 1) % 4]);
      following.set(leaving, edge(corners[(back + 1) % 4], corners[back % 4]));
    }
  }
  const crossing = (key) => {
    const nodes = [Math.floor(key / heights.length), key % heights.length];
    const [high, low] = nodes.map((node) => clamp(heights[node] - level, [-50, 50]));
    const [from, to] = nodes.map(place);
    return from.map((start, axis) => start + ((to[axis] - start) * high) / (high - low));
  };
  const found = [];
  for (let key of following.keys()) {
    const loop = [];
    while (following.has(key)) {
      loop.push(crossing(key));
      const next = following.get(key);
      following.delete(key);
      key = next;
    }
    found.push(loop);
  }
  return found;
}

/** A box around all that is within `drop` of the top, found by zooming in from far away. */
export function bulk(logHeight, drop) {
  const count = 25;
  let box = [[-1e3, 1e3], [-1e3, 1e3]];
  for (let round = 0; round < 9; round += 1) {
    const { heights, place, top } = surface(logHeight, box, count);
    const high = [];
    heights.forEach((height, node) => height > top - drop && high.push(place(node)));
    box = box.map(([low, upper], axis) => {
      const along = high.map((point) => point[axis]);
      const margin = (2.5 * (upper - low)) / count;
      return [Math.min(...along) - margin, Math.max(...along) + margin];
    });
  }
  return box;
}
