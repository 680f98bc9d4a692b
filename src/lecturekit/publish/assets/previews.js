// Shows what a reference leads to: on hover, on focus, or on a first tap. A second tap follows it.
(() => {
  const { element, onPage } = lecturekit;
  const [DELAY, GAP] = [200, 8];
  const box = element("div", { id: "lk-preview", className: "lk-preview", popover: "manual", role: "tooltip" });
  const referenceAt = (target) => (box.contains(target) ? null : target.closest?.("a.lk-ref"));
  let shown = null, timer, isFirstTap = false;

  /** A figure is too heavy to be sent twice, so it is shown only where the page has it. */
  function content(name) {
    const copy = document.importNode(document.querySelector(`template[data-lk-preview="${name}"]`).content, true);
    const picture = document.querySelector(`figure[id="${name}"] > svg`);
    if (picture) copy.firstElementChild.replaceWith(picture.cloneNode(true));
    return copy;
  }

  function place() {
    const link = shown.getBoundingClientRect(), { clientWidth, clientHeight } = document.documentElement;
    const [above, below] = [link.top - 2 * GAP, clientHeight - link.bottom - 2 * GAP];
    box.style.maxHeight = `${Math.max(above, below)}px`;
    const { width, height } = box.getBoundingClientRect();
    box.style.left = `${Math.max(GAP, Math.min(link.left, clientWidth - width - GAP))}px`;
    box.style.top = `${height <= below ? link.bottom + GAP : link.top - GAP - height}px`;
  }

  function show(link) {
    clearTimeout(timer);
    if (link === shown) return;
    shown?.removeAttribute("aria-describedby");
    shown = link;
    if (!link) return box.isConnected && box.hidePopover();
    link.setAttribute("aria-describedby", box.id);
    box.replaceChildren(content(link.hash.slice(1)));
    link.closest("article").append(box);
    box.showPopover();
    place();
  }

  document.addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType === "touch") return;
    clearTimeout(timer);
    // The delay lets the pointer cross to the preview, or pass over a link on its way.
    if (!box.contains(target)) timer = setTimeout(() => show(referenceAt(target)), DELAY);
  });
  document.addEventListener("pointerdown", ({ target, pointerType }) => {
    isFirstTap = pointerType === "touch" && referenceAt(target) !== shown;
  });
  // This listens before the theme does, which would otherwise navigate.
  document.addEventListener("click", (event) => {
    const link = referenceAt(event.target), previews = link && isFirstTap;
    isFirstTap = false;
    if (previews) {
      event.preventDefault();
      event.stopPropagation();
      show(link);
    } else if (!box.contains(event.target) || event.target.closest("a")) show(null);
  }, true);
  document.addEventListener("focusin", ({ target }) => box.contains(target) || show(referenceAt(target)));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && show(null));
  addEventListener("scroll", () => shown && place());
  onPage(() => show(null));
})();
