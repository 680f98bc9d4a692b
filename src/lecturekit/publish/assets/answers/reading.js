// Reads a typed answer. This cuts it into words, which math.js then parses: it alone would take
// `ab` for one name and `a(a+1)` for a call, and it would know far more than arithmetic.
(() => {
  /** The message says what to mend. It is never a verdict on the mathematics. */
  class Unreadable extends Error {}

  const GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau upsilon phi chi psi omega".split(" ");
  const SIGNS = { "−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "√": "sqrt", "⊤": "T", "’": "'", "{": "(", "}": ")", "\\": "" };
  const CONSTANTS = { pi: "\\pi", e: "e", I: "\\mathbf{I}" };
  const ALIASES = { ln: "log", gamma: "Gamma", beta: "Beta", B: "Beta", psi: "digamma", trace: "tr", Tr: "tr", choose: "binom", C: "binom", atan: "arctan" };
  const NUMBER = /^(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?/;

  function spelt(text) {
    return text
      .replace(/[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻]+|ᵀ/g, "^$&")
      .replace(/[₀-₉]+/g, "_$&")
      .normalize("NFKC")
      .replace(/[α-ω]/g, (letter) => GREEK[letter.charCodeAt(0) - 0x3b1])
      .replace(/[Α-Ω]/g, (letter) => GREEK[letter.charCodeAt(0) - 0x391].replace(/./, (first) => first.toUpperCase()))
      .replace(/./g, (sign) => SIGNS[sign] ?? sign)
      .replaceAll("**", "^")
      .replace(/_\(([\w,| ]+)\)/g, (_, index) => `_${index.replace(/\W/g, "")}`);
  }

  /** Every way to type a name, the longest first. An exercise's own symbols come before ours. */
  function vocabulary(symbols) {
    const functions = [...Object.keys(lecturekit.FUNCTIONS).map((name) => [name, name]), ...Object.entries(ALIASES)];
    const own = Object.entries(symbols).map(([symbol, latex]) => [symbol, { symbol, latex }]);
    return [
      ...own,
      ...own.map(([name, word]) => [name.replaceAll("_", ""), word]),
      ...Object.entries(CONSTANTS).map(([constant, latex]) => [constant, { constant, latex }]),
      ...functions.map(([name, call]) => [name, { call }]),
    ].sort(([first], [second]) => second.length - first.length);
  }

  function nextWord(rest, names, key) {
    const [digits] = rest.match(NUMBER) ?? [];
    if (digits) return [digits, { number: Number(digits), latex: digits.replace(/e\+?(.*)/i, " \\times 10^{$1}") }];
    const named = names.find(([name]) => rest.startsWith(name) && !/^[\d_]/.test(rest.slice(name.length)));
    if (named) return named;
    const [turned] = rest.match(/^\^\s*(?:-?(?:top|T)|\(-?(?:top|T)\))/) ?? [];
    if (turned && !("T" in key.symbols)) return [turned, { sign: "'", inverts: turned.includes("-") }];
    if (/^[-+*/^!'()[\],;|]/.test(rest)) return [rest[0], { sign: rest[0] }];
    if (rest[0] === "=") throw new Unreadable("Type only what stands after the equals sign.");
    if (rest[0] === "%") throw new Unreadable("Leave out the per cent sign.");
    return [];
  }

  function words(text, key) {
    const names = vocabulary(key.symbols), found = [];
    for (let at = 0; at < text.length;) {
      if (/\s/.test(text[at])) { at += 1; continue; }
      const [written, word] = nextWord(text.slice(at), names, key);
      if (!word) {
        const stranger = text.slice(0, at).match(/[A-Za-z]*$/)[0] + text.slice(at).match(/^\w+|./u)[0];
        const advice = key.uses.length ? `Use ${key.uses.join(", ")}.` : "The answer needs no symbol.";
        throw new Unreadable(`“${stranger}” means nothing here. ${advice}`);
      }
      found.push({ ...word, written, isSpaced: /\s/.test(text[at - 1] ?? "") });
      at += written.length;
    }
    return found;
  }

  /** The words in math.js's syntax, each value as `(w3)`. `binds` says if a juxtaposition is tight. */
  function expression(found, binds) {
    const open = [], parts = [];
    let followsValue = false;
    found.forEach((word, index) => {
      const before = found[index - 1], { sign } = word;
      const opens = sign === "(" || sign === "[" || (sign === "|" && !(followsValue && open.at(-1)?.sign === "|"));
      if (word.call && found[index + 1]?.sign !== "(") {
        throw new Unreadable(`“${word.written}” is a function here, and needs round brackets: ${word.written}(…).`);
      }
      if ("number" in word && before && "number" in before) throw new Unreadable("Two numbers stand side by side.");
      if (followsValue && (opens || !sign) && !binds(word)) parts.push("*");
      if (opens) {
        open.push({ sign, place: parts.length, isCall: Boolean(before?.call) });
        parts.push({ "(": "(", "[": "([", "|": "bars(" }[sign]);
      } else if (sign === ")" || sign === "]" || sign === "|") {
        const group = open.pop();
        if (group?.sign !== { ")": "(", "]": "[", "|": "|" }[sign]) throw new Unreadable("The brackets don't pair up.");
        if (group.isList) parts[group.place] = "([";
        parts.push(group.isList || sign === "]" ? "])" : ")");
      } else {
        if ((sign === "," || sign === ";") && open.at(-1)?.sign === "(") open.at(-1).isList = !open.at(-1).isCall;
        parts.push(word.inverts ? "' ^ -(one)" : sign ?? word.call ?? `(w${index})`);
      }
      followsValue = !opens && !word.call && (!sign || ")]|!'".includes(sign));
    });
    if (open.length) throw new Unreadable("A bracket is never closed.");
    return parts.join(" ");
  }

  function parsed(source, found) {
    let tree;
    try {
      tree = math.parse(source);
    } catch {
      throw new Unreadable("An operator or a comma lacks something on one of its sides.");
    }
    const leaves = { one: { number: 1, latex: "1" }, ...Object.fromEntries(found.map((word, index) => [`w${index}`, word])) };
    return simplified(tree, leaves);
  }

  /** A tree of our own, with nothing in it but words, calls, arrays and brackets. */
  function simplified(node, leaves) {
    const each = (nodes) => nodes.map((child) => simplified(child, leaves));
    if (node.isParenthesisNode) {
      const inner = simplified(node.content, leaves);
      return inner.operator ? { ...inner, isBracketed: true } : inner;
    }
    if (node.isSymbolNode) return leaves[node.name];
    if (node.isOperatorNode) return { operator: node.fn, operands: each(node.args) };
    if (node.isFunctionNode) {
      const count = lecturekit.FUNCTIONS[node.fn.name].length;
      if (node.args.length !== count) throw new Unreadable(`${node.fn.name} takes ${count === 1 ? "one argument" : "two arguments"}.`);
      return { call: node.fn.name, operands: each(node.args) };
    }
    if (!node.isArrayNode || !node.items.length) throw new Unreadable("This is not one number or formula.");
    // A row stands before a semicolon, or in square brackets of its own.
    const rows = node.items.map((item) => each([item, item.content].find((part) => part?.isArrayNode)?.items ?? [item]));
    // Square brackets around one thing only group it.
    return rows.flat().length === 1 ? { ...rows[0][0], isBracketed: Boolean(rows[0][0].operator) } : { rows };
  }

  const PRINTED_CALLS = {
    sqrt: (x) => `\\sqrt{${x}}`,
    bars: (x) => `\\left|${x}\\right|`,
    abs: (x) => `\\left|${x}\\right|`,
    norm: (x) => `\\left\\|${x}\\right\\|`,
    binom: (n, k) => `\\binom{${n}}{${k}}`,
    Gamma: (x) => `\\Gamma\\left(${x}\\right)`,
    digamma: (x) => `\\psi\\left(${x}\\right)`,
    log: (x) => `\\ln\\left(${x}\\right)`,
  };

  /** Shows how the answer was read, with the brackets that were typed. */
  function latexOf(node, isBare = false) {
    if (node.isBracketed && !isBare) return `\\left(${latexOf(node, true)}\\right)`;
    if (node.rows) return `\\begin{pmatrix}${node.rows.map((row) => row.map((cell) => latexOf(cell)).join("&")).join("\\\\")}\\end{pmatrix}`;
    if (!node.operands) return node.latex;
    const [left, right] = node.operands.map((operand) => latexOf(operand));
    const bare = node.operands.map((operand) => latexOf(operand, true));
    if (node.call) return PRINTED_CALLS[node.call]?.(...bare) ?? `\\operatorname{${node.call}}\\left(${bare.join(",")}\\right)`;
    const isSigned = node.operands[1]?.operator?.startsWith("unary") && !node.operands[1].isBracketed;
    return {
      add: `${left}+${right}`,
      subtract: `${left}-${right}`,
      multiply: isSigned ? `${left}\\left(${right}\\right)` : `${left}${/^(?:\{|\\frac\{)*[\d.]/.test(right) ? "\\cdot " : "\\,"}${right}`,
      divide: `\\frac{${bare[0]}}{${bare[1]}}`,
      pow: `{${left}}^{${bare[1]}}`,
      unaryMinus: `-${left}`,
      unaryPlus: `+${left}`,
      factorial: `${left}!`,
      ctranspose: `{${left}}^\\top`,
    }[node.operator];
  }

  /** The usual reading, in which `a/bc` is `a/(bc)` and `a/b c` is `(a/b)c`, and then the others. */
  function readings(text, key) {
    const found = words(spelt(text), key);
    if (!found.length) throw new Unreadable("Type an answer first.");
    return [(word) => !word.isSpaced, () => true, () => false].map((binds) => parsed(expression(found, binds), found));
  }

  Object.assign(lecturekit, { Unreadable, readings, latexOf });
})();
