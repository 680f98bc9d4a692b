// One panel of SVG, as text: the same code draws in the browser and, for print, in the build.
import { clamp, roundStep, rounded, shown, spaced } from "./numbers.mjs";

export const WIDTH = 340;
export const HEIGHT = 270;
export const INK = "currentColor";
export const colour = (number) => `var(--lk-plot-${number})`;
export const DASHED = "stroke-dasharray:7 3";
export const DOTTED = "stroke-dasharray:1.5 3";
const LEFT = 46;
const TOP = 42;
const BOTTOM = HEIGHT - 38;
const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";

const escaped = (words) => words.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const pixel = (value) => Math.round(clamp(value, [-1e4, 1e4]) * 10) / 10;
export const powerOfTen = (n) => (n ? `10${shown(n).replace(/./g, (c) => RAISED[c] ?? "⁻")}` : "1");

/** In `words`, an underscore lowers the letter after it. */
export function text(x, y, words, anchor = "middle", size = 13) {
  const lowered = '<tspan baseline-shift="sub" font-size="75%">$1</tspan>';
  const style = `fill:${INK};text-anchor:${anchor};font-size:${size}px`;
  return `<text x="${pixel(x)}" y="${pixel(y)}" style="${style}">${escaped(words).replace(/_(\w)/g, lowered)}</text>`;
}

/** Axes keep their first range while it serves, so that it is the curve that is seen to move. */
export function framed(scene, axis, [low, high], room = 0.25) {
  const padded = (share) => {
    const step = roundStep((high - low) / 12);
    const margin = share * (high - low);
    return [Math.floor((low - margin) / step) * step, Math.ceil((high + margin) / step) * step];
  };
  const home = (scene.homes[axis] ??= padded(room));
  if (low >= home[0] && high <= home[1] && high - low > (home[1] - home[0]) / 12) return home;
  const needed = padded(0.02);
  const both = [Math.min(home[0], needed[0]), Math.max(home[1], needed[1])];
  return high - low > (both[1] - both[0]) / 12 ? both : needed;
}

function ticks([low, high], least) {
  const step = Math.max(least, roundStep((high - low) / 6));
  const [first, last] = [Math.ceil(low / step - 1e-9), Math.floor(high / step + 1e-9)];
  return last > first ? spaced([first * step, last * step], last - first + 1) : [first * step];
}

export class Plot {
  /** With `isSquare`, a unit is as long across as it is up, and the range across is widened. */
  constructor(title, across, up, isSquare = false) {
    this.right = WIDTH - 14;
    const half = ((up[1] - up[0]) * (this.right - LEFT)) / (BOTTOM - TOP) / 2;
    const middle = (across[0] + across[1]) / 2;
    Object.assign(this, { title, up, across: isSquare ? [middle - half, middle + half] : across });
    this.inside = [];
    this.outside = [text(LEFT, 13, title, "start", 14)];
    this.legendEnd = LEFT;
  }

  at([x, y]) {
    const share = (value, [low, high]) => (value - low) / (high - low);
    return [LEFT + share(x, this.across) * (this.right - LEFT), BOTTOM - share(y, this.up) * (BOTTOM - TOP)];
  }

  /** The value on the horizontal axis at a share of the panel's width. */
  valueAt(share) {
    const [low, high] = this.across;
    return low + ((share * WIDTH - LEFT) / (this.right - LEFT)) * (high - low);
  }

  path(lines, style, end = "") {
    const trace = (points) => `M${points.map((point) => this.at(point).map(pixel)).join("L")}${end}`;
    this.inside.push(`<path d="${lines.map(trace).join("")}" style="${style}"/>`);
  }

  lines(lines, stroke, width = 2, style = "") {
    this.path(lines, `fill:none;stroke:${stroke};stroke-width:${width};${style}`);
  }

  areas(outlines, fill, opacity, outline = 0) {
    const style = `fill:${fill};fill-opacity:${opacity};fill-rule:evenodd;stroke:${fill};stroke-width:${outline}`;
    this.path(outlines, style, "Z");
  }

  dots(points, stroke, size, opacity = 1) {
    const style = `stroke:${stroke};stroke-width:${size};stroke-linecap:round;stroke-opacity:${opacity}`;
    this.path(points.map((point) => [point]), style, "h.01");
  }

  label(point, words, [right, down], anchor) {
    const [x, y] = this.at(point);
    this.outside.push(text(x + right, y + down, words, anchor));
  }

  /** An entry of the legend, with a stroke of its line. */
  key(words, stroke, width = 2, style = "") {
    const sample = `<path d="M${this.legendEnd},27h16" style="stroke:${stroke};stroke-width:${width};${style}"/>`;
    this.outside.push(sample, text(this.legendEnd + 20, 31, words, "start", 12));
    this.legendEnd += 32 + 5.6 * words.length;
  }

  axes(acrossName, upName = "", { counts = false, powers = false, isUpBare = false } = {}) {
    let path = `M${LEFT},${TOP}V${BOTTOM}H${this.right}`;
    for (const value of ticks(this.across, Number(counts))) {
      const [x] = this.at([value, 0]);
      path += `M${pixel(x)},${BOTTOM}v4`;
      this.outside.push(text(x, BOTTOM + 17, shown(value, 6), "middle", 12));
    }
    for (const value of isUpBare ? [] : ticks(this.up, Number(powers))) {
      const [, y] = this.at([0, value]);
      path += `M${LEFT},${pixel(y)}h-4`;
      this.outside.push(text(LEFT - 6, y + 4, powers ? powerOfTen(rounded(value)) : shown(value, 6), "end", 12));
    }
    this.outside.push(
      `<path d="${path}" style="fill:none;stroke:${INK};stroke-width:0.8"/>`,
      text((LEFT + this.right) / 2, HEIGHT - 5, acrossName, "middle", 14),
      text(2, TOP - 12, upName, "start", 14),
    );
    return this;
  }

  /** The curves, and then the axes and words, which change less often. */
  layers(id) {
    const frame = `<rect x="${LEFT - 2}" y="${TOP - 2}" width="${this.right - LEFT + 4}" height="${BOTTOM - TOP + 4}"/>`;
    return [
      `<g clip-path="url(#${id})" style="stroke-linejoin:round">${this.inside.join("")}</g>`,
      `<clipPath id="${id}">${frame}</clipPath>${this.outside.join("")}`,
    ];
  }

  svg(id) {
    return this.layers(id).join("");
  }
}
