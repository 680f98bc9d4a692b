// Small helpers for lists of numbers, and for showing a number.

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const spaced = ([low, high], count) => times(count, (i) => low + ((high - low) * i) / (count - 1));
export const total = (values) => values.reduce((sum, value) => sum + value, 0);
export const clamp = (value, [low, high]) => Math.min(high, Math.max(low, value));
export const ascending = (values) => [...values].sort((a, b) => a - b);
export const rounded = (value, digits = 3) => Number(value.toPrecision(digits));

export function largest(values) {
  return values.reduce((most, value) => (value > most && value < Infinity ? value : most), -Infinity);
}

/** The first position of an ascending list at which it reaches `value`, or else its last. */
export function firstReaching(list, value) {
  let [low, high] = [0, list.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (list[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The smallest of 1, 2 and 5 times a power of ten that is at least `size`. */
export function roundStep(size) {
  const unit = 10 ** Math.floor(Math.log10(size));
  return unit * [1, 2, 5, 10].find((factor) => factor * unit >= size * (1 - 1e-9));
}

export function shown(value, digits = 3) {
  if (Number.isNaN(value)) return "does not exist";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  return String(rounded(Math.abs(value) < 1e-12 ? 0 : value, digits)).replace("-", "−");
}

/** A number, a vector, a 2 × 2 matrix by its rows, or a vector and such a matrix. */
export function shownList(values) {
  if (values.length === 6) return `${shownList(values.slice(0, 2))} and ${shownList(values.slice(2))}`;
  if (values.length === 1 || values.every(Number.isNaN)) return shown(values[0]);
  const rows = values.length === 4 ? [values.slice(0, 2), values.slice(2)] : [values];
  return `(${rows.map((row) => row.map((value) => shown(value)).join(", ")).join("; ")})`;
}
