
// The table of kernels, the costliest first.
const kernels = (() => {
  const filter = byId("kernel-filter");
  const most = run.kernels[0]?.microseconds;
  let limit = 12;

  const where = (kernel) => (kernel.graph ? kernel.graph + (kernel.backward ? " back" : "") : "eager");
  const rate = (value) => (value >= 0.05 ? value.toFixed(1) : "");
  const words = (kernel) =>
    [kernel.name, where(kernel), kernel.module, ...kernel.operators, ...kernel.sources.map(placeOf)].join(" ");

  // sources names each file once for its run of lines.
  function sources(frames) {
    const links = frames.map((frame, i) =>
      sourceLink(frame, frames[i - 1]?.file === frame.file ? String(frame.line) : placeOf(frame)));
    return separated(links, ", ");
  }

  function row(kernel) {
    const index = run.kernels.indexOf(kernel);
    const number = (text) => html("td", { class: "number" }, text);
    const listed = kernel.graph && kernel.operators.length;
    return html("tr", {},
      number(duration(kernel.microseconds)),
      html("td", { class: "share", style: `--share: ${(100 * kernel.microseconds) / most}%` },
        percent(kernel.microseconds, run.total.microseconds)),
      number(String(kernel.calls)), number(rate(kernel.gflops)), number(rate(kernel.gbytes_per_second)),
      html("td", {}, where(kernel)),
      html("td", { class: "wraps" }, listed ? link(kernel.name, () => graphs.revealKernel(index)) : kernel.name,
        " ", html("span", { class: "faint" }, kernel.operators.join(", "))),
      html("td", {}, html("code", {}, kernel.module)),
      html("td", { class: "wraps" }, sources(kernel.sources)));
  }

  function draw() {
    const wanted = filter.value.toLowerCase();
    const found = run.kernels.filter((kernel) => words(kernel).toLowerCase().includes(wanted));
    const rest = found.slice(limit);
    const more = () => {
      limit *= 5;
      draw();
    };

    show(byId("kernel-rows"), found.slice(0, limit).map(row));
    show(byId("kernel-more"), !found.length && "No kernels.", rest.length > 0 && [
      `${counted(rest.length, "more kernel")} took ${duration(rest.reduce((sum, k) => sum + k.microseconds, 0))}. `,
      link("Show more", more),
    ]);
  }

  filter.addEventListener("input", draw);
  draw();
  return { where, rate };
})();
