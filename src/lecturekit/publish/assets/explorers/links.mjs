// An explorer's state in an address: ?gamma-explorer=a:3,b:2,samples:250,seed:1,log:0,cdf:0#gamma-explorer

export const MOST_DRAWS = 2000;

/** The number that was typed or linked to, or NaN unless the slider can take it. */
export function accepted({ low, high, isWhole }, words = "") {
  const plain = words.trim().replace("−", "-").replace(",", ".");
  const value = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
  return value >= low && value <= high && (!isWhole || Number.isInteger(value)) ? value : NaN;
}

export function linkTo(id, { sliders }, { values, draws, seed, logScale, showsCdf }) {
  const pairs = sliders.map(({ key }, n) => `${key}:${values[n]}`);
  pairs.push(`samples:${draws}`, `seed:${seed}`, `log:${Number(logScale)}`, `cdf:${Number(showsCdf)}`);
  return `?${id}=${pairs.join(",")}#${id}`;
}

/** Whatever the address leaves out, or gets wrong, stays as it starts. */
export function linkedState(id, { sliders, start, canDraw }) {
  const pairs = (new URLSearchParams(location.search).get(id) ?? "").split(",");
  const linked = new Map(pairs.map((pair) => pair.split(":")));
  const read = (key, range, otherwise) => {
    const value = accepted(range, linked.get(key));
    return Number.isNaN(value) ? otherwise : value;
  };
  const upTo = (high) => ({ low: 0, high, isWhole: true });
  return {
    values: sliders.map((slider) => read(slider.key, slider, slider.start)),
    draws: read("samples", upTo(canDraw ? MOST_DRAWS : 0), start.draws),
    seed: read("seed", upTo(2 ** 32), start.seed),
    logScale: Boolean(read("log", upTo(1), start.logScale)),
    showsCdf: Boolean(read("cdf", upTo(1), start.showsCdf)),
  };
}
