// Shows a derivation a step at a time. One listener serves every page, however it was reached.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-lk-reveal]");
  if (!button) return;
  const steps = [...button.closest(".lk-reveal").querySelectorAll(".lk-step")];
  const shown = steps.filter((step) => step.classList.contains("lk-shown")).length;
  const count = { next: shown + 1, all: steps.length, none: 0 }[button.dataset.lkReveal];
  steps.forEach((step, index) => step.classList.toggle("lk-shown", index < count));
});
