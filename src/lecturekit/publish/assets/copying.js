// Copies mathematics as LaTeX: a whole display by its button, and any formula within a selection.
(() => {
  const { onPage, element } = lecturekit;
  const TITLE = "Copy the LaTeX";

  /** KaTeX keeps each formula's source. The hints that let a display wrap are ours, and go. */
  function source(part) {
    const pieces = [...part?.querySelectorAll("annotation") ?? []].map((each) => each.textContent.replace(/^\{\}/, ""));
    return pieces.join(" ").replace(/\\(?:nobreak|allowbreak) ?/g, "").replace(/ +/g, " ").trim();
  }

  function displaySource(frame) {
    const lines = [...frame.querySelectorAll(".lk-math")];
    if (lines.length === 1) return source(lines[0]);
    const rows = lines.map((line) => `${source(line.querySelector(".lk-left"))} &${source(line.querySelector(".lk-right"))}`.trim());
    return `\\begin{aligned}\n${rows.join(" \\\\\n")}\n\\end{aligned}`;
  }

  function addButton(frame) {
    const button = element("button", { type: "button", className: "lk-copy lk-screen-only", title: TITLE }, "LaTeX");
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(displaySource(frame));
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "LaTeX"), 1500);
    });
    button.ariaLive = "polite";
    frame.append(button);
  }

  document.addEventListener("copy", (event) => {
    if (getSelection().isCollapsed) return;
    const range = getSelection().getRangeAt(0).cloneRange();
    const around = (node) => {
      const parent = node.closest ? node : node.parentElement;
      return parent.closest(".lk-math") ?? parent.closest(".katex");
    };
    const [first, last] = [around(range.startContainer), around(range.endContainer)];
    if (first) range.setStartBefore(first);
    if (last) range.setEndAfter(last);
    const copy = element("div", { className: "lk-copied" }, range.cloneContents());
    if (!copy.querySelector(".katex")) return;
    copy.querySelectorAll("button, [popover], .lk-margin, .headerlink").forEach((each) => each.remove());
    copy.querySelectorAll(".lk-math").forEach((line) => line.replaceWith(element("div", {}, `$$${source(line)}$$`)));
    copy.querySelectorAll(".katex").forEach((formula) => formula.replaceWith(`$${source(formula)}$`));
    // Only an element that is laid out knows where its text has line breaks.
    document.body.append(copy);
    event.clipboardData.setData("text/plain", copy.innerText.trim());
    copy.remove();
    event.preventDefault();
  });

  // A browser offers its clipboard only to a page from https, this machine or a file.
  onPage(() => navigator.clipboard && document.querySelectorAll(".lk-frame").forEach(addButton));
})();
