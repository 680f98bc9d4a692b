// Holds a typed answer against its key: the right answer's values at points that the build chose.
(() => {
  const { Unreadable, Misfit, NoValue, readings, latexOf, evaluate, rowsOf, shapedLike, workLeft } = lecturekit;
  const TOLERANCE = 1e-9;
  // Hundreds of times a double's rounding error, and still far below the tolerance.
  const DISTURBANCE = 1e-13;
  const NEAR = 0.02;
  const MESSAGES = {
    right: "Right.",
    rounded: "Right, to the digits given.",
    close: "Close, but not equal. Keep more digits, or give it exactly.",
    wrong: "Not equal to the answer.",
    misfit: "Not the answer: the sizes don't fit.",
    unsettled: "This has no value that can be computed accurately. Look for a division by zero, or simplify it.",
    ambiguous: "This can be read in two ways. Add brackets, until it is typeset as you mean it.",
  };
  const VERDICTS = { rounded: "right", misfit: "wrong", unsettled: "unread", ambiguous: "unread" };
  const WORST_FIRST = ["misfit", "wrong", "unsettled", "close", "rounded", "right"];
  const worst = (outcomes) => WORST_FIRST.find((outcome) => outcomes.includes(outcome));

  /** Repeatable relative errors. Small whole numbers are exact, and must stay whole as powers. */
  function disturbance(seed) {
    return (number) => (Number.isInteger(number) && Math.abs(number) < 1e9 ? number : number * (1 + DISTURBANCE * Math.sin((seed += 1) ** 2)));
  }

  function isRounding(got, wanted, least) {
    const digits = Math.max(least, Number(got.toPrecision(12)).toExponential().replace(/e.*|\D/g, "").length);
    const unit = 10 ** (Math.floor(Math.log10(Math.abs(wanted))) + 1 - digits);
    return Math.abs(got - wanted) <= (unit / 2) * (1 + TOLERANCE);
  }

  /** Every comparison is relative. `noise` is how far rounding may have moved `got`. */
  function compare(got, wanted, noise, key) {
    const gap = Math.abs(got - wanted), size = Math.abs(wanted);
    if (gap <= TOLERANCE * size) return "right";
    if (gap <= noise) return noise <= (size ? 1e-6 * size : TOLERANCE) ? "right" : "unsettled";
    const mayBeRounded = !key.uses.length && (!Number.isInteger(wanted) || size >= 1e4 || Number(key.typed) === got);
    if (mayBeRounded && isRounding(got, wanted, key.digits)) return "rounded";
    return mayBeRounded && gap <= NEAR * size ? "close" : "wrong";
  }

  function attempt(tree, { values, expected }, key) {
    const cells = (disturb) => shapedLike(evaluate(tree, values, disturb), expected).flat();
    try {
      const got = cells(), disturbed = [1, 1000, 2000].map((seed) => cells(disturbance(seed)));
      return worst(rowsOf(expected).flat().map((wanted, i) => {
        const noise = Math.max(...disturbed.map((other) => Math.abs(other[i] - got[i])));
        return Number.isNaN(got[i]) ? "wrong" : compare(got[i], wanted, noise, key);
      }));
    } catch (error) {
      if (error instanceof Misfit) return "misfit";
      if (error instanceof NoValue) return "unsettled";
      throw error;
    }
  }

  /** A form may have no value at a few points, as `x^2/x` has none at zero. */
  function outcomeOf(tree, key) {
    const outcomes = key.trials.map((trial) => attempt(tree, trial, key));
    const settled = outcomes.filter((outcome) => outcome !== "unsettled");
    return worst(2 * settled.length >= outcomes.length ? settled : outcomes);
  }

  /** A printed answer that is rounded says nothing of what the exact one must hold. */
  function workUndone(tree, key) {
    const [printed] = readings(key.typed, key);
    const work = workLeft(tree, printed, key.trials);
    return work && outcomeOf(printed, key) === "right" && work;
  }

  /** The verdict is `right`, `unfinished`, `close`, `wrong`, or `unread`, which says nothing of the mathematics. */
  lecturekit.grade = (text, key) => {
    try {
      const [usual, ...others] = readings(text, key);
      const isRight = (outcome) => (VERDICTS[outcome] ?? outcome) === "right";
      let outcome = outcomeOf(usual, key);
      if (!isRight(outcome) && others.some((tree) => isRight(outcomeOf(tree, key)))) outcome = "ambiguous";
      const latex = latexOf(usual, true);
      const work = isRight(outcome) && workUndone(usual, key);
      if (work) return { verdict: "unfinished", message: `Equal, but not yet worked out. Write it without ${work}.`, latex };
      return { verdict: VERDICTS[outcome] ?? outcome, message: MESSAGES[outcome], latex };
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      return { verdict: "unread", message: `Not graded. ${error.message}` };
    }
  };
})();
