
// The summary, and a card for each break and for each place that recompiles.
(() => {
  const guardsShown = 8;

  const figure = (name, value, detail, tone = "") =>
    html("div", { class: `panel ${tone}` }, name, html("b", {}, String(value)), html("small", {}, detail));

  function summary() {
    const { graphs, breaks, recompiles, captured, total } = run;
    const calls = graphs.reduce((sum, graph) => sum + graph.calls, 0);
    const limited = recompiles.some((recompile) => recompile.hit_limit);
    return [
      figure("Graphs", graphs.length, counted(calls, "run")),
      figure("Graph breaks", breaks.length, `on ${counted(grouped(breaks, (b) => placeOf(b.stack.at(-1))).length, "line")}`,
        breaks.length ? "break" : "good"),
      figure("Recompiles", recompiles.length, limited ? "the limit was hit" : `at ${counted(recompileGroups.length, "place")}`,
        recompiles.length ? "recompile" : "good"),
      figure("Operators captured", percent(captured.operators, total.operators),
        `${captured.operators.toLocaleString("en")} of ${counted(total.operators, "call")}`),
      figure("Their time captured", percent(captured.microseconds, total.microseconds),
        `${duration(captured.microseconds)} of ${duration(total.microseconds)}`),
      figure("Compiling", duration(run.compile_microseconds), `of the run's ${duration(run.elapsed_microseconds)}`),
    ];
  }

  const withCode = (text) => text.split("`").map((part, i) => (i % 2 ? html("code", {}, part) : part));

  function card(tone, title, stack, body, hints) {
    const frames = [...stack].reverse().map((frame) => [sourceLink(frame), ` in ${frame.function}`]);
    return html("div", { class: `panel finding ${tone}` },
      html("h3", {}, title),
      html("div", { class: "faint" }, separated(frames, ", called from ")),
      stack.at(-1)?.source && html("pre", {}, stack.at(-1).source),
      body,
      html("ul", {}, hints.map((hint) => html("li", {}, withCode(hint)))));
  }

  const breakCard = (found) =>
    card("break", `Break ${found.number} (${found.name}): ${found.reason}`, found.stack,
      html("p", {}, found.explanation), found.hints);

  function recompileCard(group) {
    const rows = group.slice(0, guardsShown).map((r) => html("tr", {}, html("td", {}, html("code", {}, r.guard))));
    const body = [
      html("table", {}, rows),
      group.length > guardsShown && html("p", { class: "faint" }, `and ${group.length - guardsShown} more`),
      group.some((r) => r.hit_limit) && html("p", {}, "That hit the recompile limit, so later calls ran eagerly here."),
    ];
    return card("recompile", counted(group.length, "recompile"), group[0].stack, body, [...new Set(group.map((r) => r.hint))]);
  }

  const cards = [...run.breaks.map(breakCard), ...recompileGroups.map(recompileCard)];
  const verdict = run.graphs.length
    ? "No graph breaks and no recompiles."
    : "Nothing was compiled. Call torch.compile, or pass --compile to compile each call of a module.";
  show(byId("summary"), summary());
  show(byId("finding-list"), cards.length ? cards : html("p", { class: "panel empty" }, verdict));
})();
