// Evaluates an answer that was read. A value is a number, rows of numbers, or `{ identity: c }`:
// c times an identity matrix, which takes its size from what it meets.
(() => {
  /** The sizes don't fit, so the answer is not the right one. */
  class Misfit extends Error {}
  /** A division by zero, an overflow or an unknown size, which says nothing about the answer at other points. */
  class NoValue extends Error {}

  const isNumber = (value) => typeof value === "number";
  const rowsOf = (value) => (isNumber(value) ? [[value]] : value.identity === undefined ? value : misfit());
  const mapped = (value, change) =>
    isNumber(value) ? change(value) : Array.isArray(value) ? value.map((row) => row.map(change)) : { identity: change(value.identity) };

  function misfit() {
    throw new Misfit();
  }

  /** An identity that has met nothing but zeros has no size, and so no determinant or trace. */
  function square(value) {
    if (value.identity !== undefined) throw new NoValue();
    const rows = rowsOf(value);
    return rows.length === rows[0].length ? rows : misfit();
  }

  /** `value` as rows, where an identity or a zero takes the size of `other`. */
  function shapedLike(value, other) {
    const like = rowsOf(other);
    if (value === 0) return mapped(like, () => 0);
    const rows = value.identity === undefined ? rowsOf(value) : square(like).map((row, i) => row.map((_, j) => (i === j) * value.identity));
    return rows.length === like.length && rows[0].length === like[0].length ? rows : misfit();
  }

  function add(x, y) {
    if (x.identity !== undefined && y.identity !== undefined) return { identity: x.identity + y.identity };
    return x.identity !== undefined || x === 0 ? (y === 0 ? x : y.identity !== undefined ? y : add(y, x)) : math.add(rowsOf(x), shapedLike(y, x));
  }

  function multiply(x, y) {
    if (isNumber(x)) return mapped(y, (cell) => x * cell);
    if (isNumber(y)) return multiply(y, x);
    if (!Array.isArray(x)) return multiply(x.identity, y);
    if (!Array.isArray(y)) return multiply(y.identity, x);
    return x[0].length === y.length ? math.multiply(x, y) : misfit();
  }

  function pow(base, exponent) {
    if (!isNumber(exponent)) misfit();
    if (!Array.isArray(base)) return mapped(base, (number) => number ** exponent);
    if (!Number.isInteger(exponent) || Math.abs(exponent) > 99) {
      throw new lecturekit.Unreadable("A matrix can only be raised to a small whole power here.");
    }
    const rows = square(base);
    if (exponent < 0 && math.det(rows) === 0) throw new NoValue();
    return math.pow(exponent < 0 ? math.inv(rows) : rows, Math.abs(exponent));
  }

  function blocks(rows) {
    const bands = rows.map((row) => row.map(rowsOf)).map((row) =>
      row.every((cell) => cell.length === row[0].length) ? math.concat(...row, 1) : misfit());
    return bands.every((band) => band[0].length === bands[0][0].length) ? bands.flat() : misfit();
  }

  /** By its recurrence, up to where its asymptotic series is exact in doubles. */
  function digamma(x) {
    if (x <= 0) return digamma(1 - x) - Math.PI / Math.tan(Math.PI * x);
    if (x < 40) return digamma(x + 1) - 1 / x;
    return Math.log(x) - 1 / (2 * x) - 1 / (12 * x ** 2) + 1 / (120 * x ** 4) - 1 / (252 * x ** 6);
  }

  const scalar = (value) => (isNumber(value) ? value : misfit());
  const ofScalar = (apply) => (x) => apply(scalar(x));
  const finite = (number) => {
    if (Math.abs(number) === Infinity) throw new NoValue();
    return number;
  };
  const Gamma = (x) => finite(math.gamma(scalar(x)));
  const det = (x) => math.det(square(x));

  const FUNCTIONS = {
    ...Object.fromEntries(["exp", "log", "sqrt", "sin", "cos", "tan", "tanh", "abs", "floor"].map((name) => [name, ofScalar(Math[name])])),
    arctan: ofScalar(Math.atan),
    erf: ofScalar(math.erf),
    digamma: ofScalar(digamma),
    Gamma,
    Beta: (a, b) => (Gamma(a) / Gamma(a + b)) * Gamma(b),
    binom: (n, k) => (Number.isInteger(n - k) && n >= 0 && (k > n || k < 0) ? 0 : Gamma(n + 1) / Gamma(k + 1) / Gamma(n - k + 1)),
    det,
    bars: (x) => (isNumber(x) ? Math.abs(x) : det(x)),
    tr: (x) => math.trace(square(x)),
    diag: (x) => (rowsOf(x)[0].length === 1 ? math.diag(rowsOf(x).flat()) : misfit()),
    norm: (x) => Math.hypot(...rowsOf(x).flat()),
    sum: (x) => math.sum(rowsOf(x)),
  };
  const OPERATORS = {
    add,
    subtract: (x, y) => add(x, multiply(-1, y)),
    multiply,
    divide: (x, y) => mapped(x, (cell) => (scalar(y) === 0 ? finite(Infinity) : cell / y)),
    pow,
    unaryMinus: (x) => multiply(-1, x),
    unaryPlus: (x) => x,
    factorial: (x) => Gamma(scalar(x) + 1),
    ctranspose: (x) => (Array.isArray(x) ? math.transpose(x) : x),
  };
  const CONSTANTS = { pi: Math.PI, e: Math.E, I: { identity: 1 } };

  /** `disturb` gets every number along the way, which shows how much rounding can matter. */
  function evaluate(node, values, disturb = (number) => number) {
    const inner = (child) => evaluate(child, values, disturb);
    const value = node.rows ? blocks(node.rows.map((row) => row.map(inner)))
      : node.operands ? (OPERATORS[node.operator] ?? FUNCTIONS[node.call])(...node.operands.map(inner))
      : node.number ?? CONSTANTS[node.constant] ?? values[node.symbol];
    const settled = mapped(value, (cell) => disturb(finite(cell)));
    return settled.length === 1 && settled[0].length === 1 ? settled[0][0] : settled;
  }

  Object.assign(lecturekit, { Misfit, NoValue, FUNCTIONS, evaluate, rowsOf, shapedLike });
})();
