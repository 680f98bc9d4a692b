// From a model and a state to a picture. Nothing here touches a page, so the build can run it too.
import { ellipsesView } from "./ellipses.mjs";
import { lineView, updateView } from "./line.mjs";
import { shown, shownList, total } from "./numbers.mjs";
import { planeView, sliceView } from "./plane.mjs";
import { HEIGHT, WIDTH, text } from "./plot.mjs";
import { latticeView, triangleView } from "./simplex.mjs";
import { SPECIAL } from "./special.mjs";

const VIEWS = {
  line: lineView,
  update: updateView,
  plane: planeView,
  slice: sliceView,
  triangle: triangleView,
  lattice: latticeView,
  ellipses: ellipsesView,
};

export class Explorer {
  /** `generated` is what the build wrote: a function from the special functions to the model. */
  constructor(generated) {
    Object.assign(this, generated(SPECIAL));
    this.homes = {};
    // Ellipses are samples, so that picture starts with some.
    const draws = this.view === "ellipses" ? 20 : 0;
    this.batch = draws || 250;
    const values = this.sliders.map(({ start }) => start);
    this.start = { values, draws, seed: 1, logScale: this.logScale, showsCdf: false };
    this.picture(this.start); // the axes come from here, whatever state a link then asks for
  }

  /** Each density that the sliders settle. A likelihood also needs the unknown. */
  members(values) {
    const settled = Object.entries(this.curves).filter(([role]) => role !== "likelihood");
    const member = ({ family, name, label, parameters }) => {
      return { ...family(parameters(values)), name, label, parameters: parameters(values) };
    };
    return Object.fromEntries(settled.map(([role, curve]) => [role, member(curve)]));
  }

  /** The panels and the facts beneath them, or nothing where a family's conditions fail. */
  picture(state) {
    const members = this.members(state.values);
    if (!Object.values(members).every(({ isValid }) => isValid)) return null;
    const { curves, axes, homes } = this;
    const { panels, described, draws, facts = [] } = VIEWS[this.view]({ ...state, members, curves, axes, homes });
    const moments = described.flatMap(({ label, mean, variance }) => {
      const whose = described.length > 1 ? `${label} ` : "";
      return [[`${whose}mean`, shownList(mean)], [`${whose}s.d.`, shownList(variance.map(Math.sqrt))]];
    });
    const average = draws[0]?.map((_, entry) => total(draws.map((draw) => draw[entry])) / draws.length);
    const sampled = average ? [[`average of ${draws.length} samples`, shownList(average)]] : [];
    return { panels, described, draws, facts: [...moments, ...facts, ...sampled] };
  }

  /** The panels at the start, as one figure with the sliders' values beneath. */
  still() {
    const panels = this.picture(this.start)?.panels;
    if (!panels) return "";
    const [width, height] = [2 * WIDTH, HEIGHT + 26];
    const placed = panels.map((panel, n) => `<g transform="translate(${n * WIDTH} 0)">${panel.svg(`clip${n}`)}</g>`);
    const settings = this.sliders.map(({ name, start }) => `${name} = ${shown(start, 6)}`).join(",\u2002 ");
    const size = `width="${0.66 * width}pt" height="${0.66 * height}pt" viewBox="0 0 ${width} ${height}"`;
    return `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${placed.join("")}${text(WIDTH, height - 5, settings)}</svg>`;
  }
}
