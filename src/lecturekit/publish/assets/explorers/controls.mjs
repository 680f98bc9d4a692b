// Brings the explorers of a page to life. Without this, each shows its still figure.
import { MOST_DRAWS, accepted, linkTo, linkedState } from "./links.mjs";
import { clamp, roundStep, rounded, shown } from "./numbers.mjs";
import { Explorer } from "./picture.mjs";
import { HEIGHT, WIDTH } from "./plot.mjs";

/** A slider's notches are round numbers: evenly spaced, or by ratio where it spans decades. */
function notchesOf({ low, high, start, isWhole }) {
  const isByRatio = low > 0 && high / low >= 50 && !(isWhole && high <= 100);
  const step = Math.max(Number(isWhole), roundStep((high - low) / 200));
  const notches = new Set([low, high, start]);
  for (let n = 0; n <= 200; n += 1) {
    const value = isByRatio
      ? rounded(low * (high / low) ** (n / 200), 2)
      : rounded((Math.ceil(low / step) + n) * step, 10);
    notches.add(clamp(isWhole ? Math.round(value) : value, [low, high]));
  }
  return [...notches].sort((a, b) => a - b);
}

/** A browser moves the thumb as soon as a finger lands, even if that finger goes on to scroll. */
function onSlide(range, listener) {
  let touch = null; // until it proves to be a sideways drag or a tap
  const on = (type, handle) => range.addEventListener(type, handle, { passive: true });
  const accept = () => {
    touch = null;
    listener();
  };
  on("input", () => touch || listener());
  on("pointerdown", ({ pointerType, clientX, clientY }) => {
    touch = pointerType === "touch" ? { clientX, clientY, before: range.value } : null;
  });
  on("pointermove", ({ clientX, clientY }) => {
    if (touch && Math.abs(clientX - touch.clientX) > 4 + Math.abs(clientY - touch.clientY)) accept();
  });
  on("pointerup", () => touch && accept());
  for (const type of ["pointercancel", "touchend", "touchcancel"]) {
    on(type, () => {
      if (touch) range.value = touch.before;
      if (type !== "pointercancel") touch = null;
    });
  }
}

class Row {
  constructor(element, slider, change, complain) {
    [this.range, this.field] = element.querySelectorAll("input");
    this.notches = notchesOf(slider);
    this.range.max = this.notches.length - 1;
    onSlide(this.range, () => change(this.notches[this.range.value]));
    this.field.addEventListener("change", () => {
      const value = accepted(slider, this.field.value);
      if (!Number.isNaN(value)) return change(value);
      this.field.setAttribute("aria-invalid", "true");
      const kind = slider.isWhole ? "whole number" : "number";
      return complain(`For ${slider.name}, type a ${kind} from ${shown(slider.low, 6)} to ${shown(slider.high, 6)}.`);
    });
  }

  nearest(value) {
    const gaps = this.notches.map((notch) => Math.abs(notch - value));
    return gaps.indexOf(Math.min(...gaps));
  }

  show(value) {
    this.range.value = this.nearest(value);
    this.range.setAttribute("aria-valuetext", value);
    this.field.value = value;
    this.field.removeAttribute("aria-invalid");
  }
}

function mount(figure) {
  const { element } = lecturekit;
  const explorer = (figure.lkExplorer = new Explorer(figure.lkModel));
  const part = (name) => figure.querySelector(`[data-lk-part="${name}"]`);
  const say = (words) => (part("message").textContent = words);
  part("panels").innerHTML = `<div><svg viewBox="0 0 ${WIDTH} ${HEIGHT}"><g></g><g></g></svg></div>`.repeat(2);
  const [layers, painted] = [part("panels").querySelectorAll("g"), []];
  let state, picture;

  const set = (position, value) => update({ values: state.values.with(position, value) });
  const rows = [...figure.querySelectorAll(".lk-slider")].map(
    (row, n) => new Row(row, explorer.sliders[n], (value) => set(n, value), say),
  );

  function update(changes) {
    state = { ...state, ...changes };
    rows.forEach((row, n) => row.show(state.values[n]));
    part("link").href = linkTo(figure.id, explorer, state);
    if (part("log")) part("log").checked = state.logScale;
    if (part("cdf")) part("cdf").checked = state.showsCdf;
    const drawn = explorer.picture(state);
    say(drawn ? "" : "These values break the family's conditions, so the picture has stayed as it was.");
    if (!drawn) return;
    picture = drawn;
    picture.panels.flatMap((panel, n) => panel.layers(`${figure.id}--live${n}`)).forEach((markup, n) => {
      if (markup !== painted[n]) layers[n].innerHTML = painted[n] = markup;
    });
    const fact = ([name, value]) => element("span", {}, `${name} `, element("b", {}, value));
    part("facts").replaceChildren(...picture.facts.map(fact));
  }

  const on = (name, type, listener) => part(name)?.addEventListener(type, listener);
  on("draw", "click", () => {
    const isFull = state.draws + explorer.batch > MOST_DRAWS || (explorer.start.draws && state.draws);
    update(isFull ? { seed: state.seed + 1 } : { draws: state.draws + explorer.batch });
  });
  on("log", "change", ({ target }) => update({ logScale: target.checked }));
  on("cdf", "change", ({ target }) => update({ showsCdf: target.checked }));
  on("reset", "click", () => update(explorer.start));
  on("link", "click", (event) => {
    event.preventDefault();
    history.replaceState(history.state, "", part("link").href);
    say("The address bar now holds this view.");
    navigator.clipboard?.writeText(location.href).then(() => say("The link is copied."), () => {});
  });
  update(explorer.start);
  update(linkedState(figure.id, explorer));
  if (explorer.view === "slice") {
    const held = explorer.sliders.findIndex(({ name }) => name === explorer.axes[1]);
    dragAcross(part("panels").firstChild, (share) => {
      set(held, rows[held].notches[rows[held].nearest(picture.panels[0].valueAt(share))]);
    });
  }
  figure.classList.add("lk-explorer--live");
  figure.parentElement.classList.add("lk-layered"); // a :has() would restyle the page at each redraw
}

/** A finger that moves up or down scrolls the page instead: the browser then cancels the pointer. */
function dragAcross(holder, moveTo) {
  const follow = ({ clientX }) => {
    const { left, width } = holder.getBoundingClientRect();
    moveTo((clientX - left) / width);
  };
  holder.classList.add("lk-draggable");
  holder.addEventListener("pointerdown", ({ pointerId }) => holder.setPointerCapture(pointerId));
  holder.addEventListener("click", follow);
  holder.addEventListener("pointermove", (event) => {
    const isSideways = Math.abs(event.movementX) > Math.abs(event.movementY);
    if (holder.hasPointerCapture(event.pointerId) && isSideways) follow(event);
  });
}

// The build runs this script too, with no page.
globalThis.lecturekit?.onPage(() => {
  document.querySelectorAll(".lk-explorer:not(.lk-explorer--live)").forEach(mount);
});
