// For each box of a page: its own answer, that answer rewritten, and slips made in it.
async () => {
  const keys = [...document.querySelectorAll("[data-lk-key]")].map((each) => JSON.parse(each.dataset.lkKey));
  if (keys.length) await lecturekit.load("vendor/mathjs/lib/browser/math.js");

  function rewritten(node) {
    if (node.isParenthesisNode) return rewritten(node.content);
    if (node.isArrayNode) return `[${node.items.map((row) => row.items?.map(rewritten).join(", ") ?? rewritten(row)).join("; ")}]`;
    if (node.isConstantNode) return `(${2 * node.value}/2)`;
    if (!node.args) return node.name;
    const [x, y] = node.args.map(rewritten);
    const forms = {
      add: `${y} + ${x}`, subtract: `-${y} + ${x}`, multiply: `${x} ${y}`, divide: `${y}^-1 ${x}`,
      pow: y === "T" ? `${x}'` : `${x}**${y}`, unaryMinus: `(-1) ${x}`, factorial: `Gamma(${x} + 1)`,
      sqrt: `${x}^0.5`, exp: `e^${x}`, log: `ln(${x}^2)/2`, Gamma: `(${x} - 1)!`,
    };
    return `(${forms[node.fn.name ?? node.fn] ?? `${node.fn.name}(${node.args.map(rewritten)})`})`;
  }

  return keys.map(({ typed, uses, trials }, index) => {
    document.querySelectorAll("form.lk-answer")[index].id = `box-${index}`;
    const isZero = trials.every(({ expected }) => [expected].flat(2).every((cell) => cell === 0));
    // math.js reads neither bars nor a prime within a name.
    const tree = math.parse(typed.replace(/\|([^|]+)\|/g, "bars($1)").replaceAll("'", "_prime"));
    const flipped = typed.replace(/ [+-] /, (sign) => (sign === " + " ? " - " : " + "));
    const scaled = isZero ? ["1e-12", "1"] : [`-(${typed})`, `${uses.length ? 1.0001 : 1.11} (${typed})`];
    return {
      own: typed,
      rewritten: rewritten(tree).replaceAll("_prime", "'"),
      slips: flipped === typed ? scaled : [...scaled, flipped],
    };
  });
}
