// Puts a box under each graded exercise, typesets what is typed in it, and says if that is right.
(() => {
  const { onPage, load, element } = lecturekit;
  // The libraries are large, so they wait until a reader turns to a box.
  const loadGrader = () => load(
    "vendor/katex/katex.min.js",
    "vendor/mathjs/lib/browser/math.js",
    "answers/reading.js",
    "answers/arithmetic.js",
    "answers/unfinished.js",
    "answers/grading.js",
  );

  function setUp(template) {
    const key = JSON.parse(template.dataset.lkKey);
    const form = document.importNode(template.content, true).querySelector("form");
    const input = form.querySelector("input");
    const typeset = form.querySelector(".lk-answer__typeset");
    const status = form.querySelector(".lk-verdict");

    function say(verdict, ...words) {
      form.dataset.verdict = verdict;
      status.replaceChildren(...words);
    }

    async function respond(isSubmitted) {
      await loadGrader();
      const { verdict, message, latex = "" } = lecturekit.grade(input.value, key);
      katex.render(latex && `\\displaystyle ${latex}`, typeset, { throwOnError: false, strict: "ignore" });
      // Half an answer is not yet a wrong one.
      if (!isSubmitted) return say("");
      const differs = verdict === "right" && input.value.replace(/[ *]/g, "") !== key.typed.replace(/[ *]/g, "");
      say(verdict, message, ...differs ? [" The solution has ", element("code", {}, key.typed), "."] : []);
    }

    input.addEventListener("focus", loadGrader);
    input.addEventListener("input", () => respond(false));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      respond(true);
    });
    template.closest(".lk-exercise").querySelector(".lk-fold").before(form);
  }

  onPage(() => document.querySelectorAll("template[data-lk-key]").forEach(setUp));
})();
