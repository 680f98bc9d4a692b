// What a reader with every fold open would find amiss in a page, and how many of its steps fit.
async () => {
  document.querySelectorAll("details").forEach((fold) => (fold.open = true));
  document.querySelectorAll("[data-lk-reveal=all]").forEach((button) => button.click());
  document.body.getBoundingClientRect(); // fonts load only once something needs them
  await document.fonts.ready;
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));

  const VERBATIM = "code, pre, script, style, .katex";
  function rawTex(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ALL, (node) =>
      node.matches?.(VERBATIM) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT);
    const found = [];
    while (walker.nextNode()) {
      const node = walker.currentNode;
      if (node.nodeType === Node.TEXT_NODE && /[\\$]|\{\{|[_^]\{/.test(node.data)) found.push(node.data);
      if (node instanceof HTMLTemplateElement) found.push(...rawTex(node.content));
      if (node.matches?.(".lk-typo")) found.push(node.textContent);
    }
    return found;
  }

  const scrolls = (part) => part.scrollWidth > part.clientWidth + 1;
  const count = (selector) => document.querySelectorAll(selector).length;
  const steps = [...document.querySelectorAll("article .lk-math")];
  const previews = new Set([...document.querySelectorAll("[data-lk-preview]")].map((each) => each.dataset.lkPreview));
  return {
    raw: rawTex(document.documentElement),
    width: document.documentElement.scrollWidth,
    counts: {
      steps: steps.length,
      scrolling: steps.filter(scrolls).length,
      exercises: count(".lk-exercise"),
      answering: count(".lk-exercise:has(.lk-answer, .lk-pick)"),
      boxes: count(".lk-answer"),
    },
    unpreviewed: [...document.querySelectorAll("a.lk-ref")].map((link) => link.hash.slice(1)).filter((name) => !previews.has(name)),
    unpickable: [...document.querySelectorAll("[data-lk-wrong-question]:not(:has(.lk-pick))")].map((each) => each.dataset.lkWrongQuestion),
  };
}
