// What the other scripts share. All are classic scripts and fetch nothing, so they run from file://.
window.lecturekit = Object.assign(window.lecturekit ?? {}, (() => {
  const folder = new URL(".", document.currentScript.src);
  const loading = new Map();

  /** Runs `setUp` for this page, and for each that Material's instant navigation puts in its place. */
  function onPage(setUp) {
    if (window.document$) document$.subscribe(() => setUp());
    else addEventListener("DOMContentLoaded", () => setUp());
  }

  /** Runs each script once, in the order given. */
  function load(...paths) {
    for (const path of paths.filter((each) => !loading.has(each))) {
      loading.set(path, new Promise((onload, onerror) => {
        const src = new URL(path, folder);
        document.head.append(element("script", { src, async: false, onload, onerror }));
      }));
    }
    return Promise.all(paths.map((path) => loading.get(path)));
  }

  function element(tag, properties = {}, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  return { onPage, load, element };
})());
