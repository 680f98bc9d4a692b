// Whatever scrolls on its own gets a place in the tab order, so that the arrow keys can scroll it.
(() => {
  const SCROLLERS = ".lk-math, .lk-left, .lk-right, .lk-wide, .lk-given, .lk-reason, p:has(> .lk-long), pre > code, .md-typeset__scrollwrap";
  const observer = new ResizeObserver((entries) => mark(entries.map(({ target }) => target)));

  function mark(parts) {
    const scrolling = parts.map((part) => part.scrollWidth > part.clientWidth && getComputedStyle(part).overflowX !== "visible");
    parts.forEach((part, index) => (scrolling[index] ? (part.tabIndex = 0) : part.removeAttribute("tabindex")));
  }

  const all = () => [...document.querySelectorAll(`article :is(${SCROLLERS})`)];
  document.fonts.addEventListener("loadingdone", () => mark(all()));
  lecturekit.onPage(() => {
    observer.disconnect();
    all().forEach((part) => observer.observe(part));
  });
})();

// Material leaves its search dialog without a name. Its field has one, in the site's language.
document.querySelector(".md-search")?.setAttribute("aria-label", document.querySelector(".md-search__input").ariaLabel);
