// The serious faults that axe-core finds in a page, in each of the two themes.
async () => {
  // KaTeX's glyphs are most of a page's elements, and hidden from assistive technology. To
  // spare axe them, each formula becomes a letter in a box of its size, which scrolls as it did.
  const formulas = [...document.querySelectorAll(".katex-html > *")].map((part) => [part, part.getBoundingClientRect()]);
  for (const [part, { width, height }] of formulas) {
    part.replaceChildren("x");
    Object.assign(part.style, { width: `${width}px`, height: `${height}px` });
  }
  document.querySelectorAll(".katex-mathml > math").forEach((each) => each.replaceChildren("x"));
  // A figure is one image to its readers. One piece of evidence, opened, stands for all the rest.
  document.querySelectorAll("svg[role=img] > g").forEach((each) => each.remove());
  const [evidence, ...others] = document.querySelectorAll(".lk-evidence");
  others.forEach((each) => each.replaceChildren());
  evidence?.showPopover();
  document.head.insertAdjacentHTML("beforeend", "<style>* { transition: none !important }</style>");

  const faults = [];
  // Only colours differ between the themes.
  for (const [scheme, runOnly] of [["default", undefined], ["slate", ["color-contrast", "link-in-text-block"]]]) {
    document.body.dataset.mdColorScheme = scheme;
    const { violations } = await axe.run({ exclude: [".katex"] }, { runOnly, resultTypes: ["violations"] });
    for (const { id, impact, nodes } of violations) {
      if (impact === "serious" || impact === "critical") faults.push(`${id} (${scheme}), ${nodes.length} such as ${nodes[0].html.slice(0, 150)}`);
    }
  }
  return faults;
}
