// Lets a reader pick the false steps of a chain. Which they are is known only from the exercise's
// answer, so a page without that answer has nothing to give away.
(() => {
  const { onPage, element } = lecturekit;

  function setUp(question) {
    const answer = question.closest(".lk-exercise")?.querySelector(`[data-lk-wrong-answer="${question.dataset.lkWrongQuestion}"]`);
    if (!answer) return;
    const refutations = new Map([...answer.children].map((line) => [Number(line.dataset.lkStep), line.querySelector(".lk-refutation")]));
    const missing = new Set(refutations.keys());
    const progress = element("span", { className: "lk-aside lk-screen-only", role: "status" }, "Choose a step that you think is false.");
    question.append(progress);

    question.querySelectorAll(".lk-step").forEach((step, index) => {
      const number = index + 1, refutation = refutations.get(number);
      const button = element("button", { type: "button", className: "lk-pick lk-screen-only", ariaLabel: `Wrong? Step ${number}` }, "Wrong?");
      const status = element("span", { className: "lk-verdict lk-screen-only", role: "status" });
      step.classList.add("lk-step--pickable");
      step.querySelector(".lk-margin").before(element("span", { className: "lk-reason" }, button, status));
      step.addEventListener("click", ({ target }) => {
        if (target.closest("a")) return;
        step.dataset.verdict = refutation ? "right" : "wrong";
        status.replaceChildren(...refutation ? ["Found it. ", refutation.cloneNode(true)] : ["Not this one."]);
        if (missing.delete(number)) progress.textContent = missing.size ? "There is more to find." : "You have found every false step.";
      });
    });
  }

  onPage(() => document.querySelectorAll("[data-lk-wrong-question]").forEach(setUp));
})();
