// For each explorer of the page: what its generated code and its picture give across the sliders.
(chances) => [...document.querySelectorAll(".lk-explorer")].map(({ id, lkExplorer: explorer }) => {
  const { sliders, start } = explorer;
  const along = ({ low, high, isWhole }, share) => {
    const value = low > 0 ? low * (high / low) ** share : low + share * (high - low);
    return share === 1 ? high : isWhole ? Math.round(value) : value;
  };
  // Each slider from end to end, and then every corner of their ranges.
  const settings = sliders.flatMap((slider, n) => chances.map((share) => start.values.with(n, along(slider, share))));
  for (let corner = 0; corner < 2 ** sliders.length; corner += sliders.length > 5 ? 5 : 1) {
    settings.push(sliders.map(({ low, high }, n) => ((corner >> n) & 1 ? high : low)));
  }
  const cases = settings.map((values) => {
    const { panels, draws, described } = explorer.picture({ ...start, values, draws: 6 });
    const members = Object.entries(explorer.members(values)).map(([role, member]) => {
      const { name, parameters, mean, variance, support, isDiscrete } = member;
      const shown = described.find(({ label }) => label === member.label);
      // A beta density can hold its last thousandth within one rounding error of 1.
      const inner = support && [0.001, 0.1, 0.5, 0.9, 0.99].map(shown.quantile);
      const points = support
        ? [...inner, ...support.filter(Number.isFinite).flatMap((edge) => [edge - 1, edge, edge + 1]), inner[2] + 0.5].map((x) => [x])
        : [...draws, draws[0].map((x) => -x)];
      const cdfs = inner?.map(shown.cdf);
      return { role, name, parameters, mean, variance, points, logs: points.map(member.logDensity), cdfs, isDiscrete };
    });
    const isDrawn = panels.every((panel) => !/NaN|undefined|Infinity/.test(panel.svg("clip")));
    return { values, members, isDrawn };
  });
  const draws = explorer.picture({ ...start, draws: 8000 }).draws;
  const sampled = explorer.view === "slice" ? "joint" : explorer.view === "update" ? "posterior" : "main";
  const { name, parameters } = explorer.members(start.values)[sampled];
  // As text, which crosses to Python far faster, with the spellings that its JSON reader takes.
  const spelt = (_, value) => (typeof value === "number" && !Number.isFinite(value) ? `<${value}>` : value);
  const found = { id, view: explorer.view, cases, draws, sampled: { name, parameters } };
  return JSON.stringify(found, spelt).replace(/"<(.*?)>"/g, "$1");
})
