// Finds work that is left to do in an answer of the right value, as when Γ(7/2) is given for Γ(7/2).
(() => {
  const { Misfit, NoValue, evaluate } = lecturekit;
  const parts = (node) => [node, ...(node.operands ?? node.rows?.flat() ?? []).flatMap(parts)];
  const isSum = ({ operator }) => operator === "add" || operator === "subtract";

  // What an exercise may ask a reader to work out. Each test takes a node, and a way to evaluate one.
  const WORK = {
    "a gamma or beta function, a factorial or a binomial coefficient": ({ call, operator }) =>
      ["Gamma", "Beta", "binom"].includes(call) || operator === "factorial",
    "a determinant": ({ call, operands }, value) => ["det", "bars"].includes(call) && Array.isArray(value(operands[0])),
    "the inverse of a sum of matrices": ({ operator, operands }, value) =>
      operator === "pow" && value(operands[1]) < 0 && Array.isArray(value(operands[0]))
      && parts(operands[0]).some((part) => isSum(part) && Array.isArray(value(part))),
  };

  /** At any trial, since at some a matrix has one row and is a number, or a part has no value. */
  function holds(tree, isWork, trials) {
    return trials.some(({ values }) => parts(tree).some((node) => {
      try {
        return isWork(node, (part) => evaluate(part, values));
      } catch (error) {
        if (error instanceof NoValue || error instanceof Misfit) return false;
        throw error;
      }
    }));
  }

  /** In words, a kind of work that `typed` holds and the `printed` answer does without, if any. */
  lecturekit.workLeft = (typed, printed, trials) =>
    Object.keys(WORK).find((kind) => holds(typed, WORK[kind], trials) && !holds(printed, WORK[kind], trials));
})();
