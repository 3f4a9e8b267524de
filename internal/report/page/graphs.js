
// The pictures of graphs. Only what is near the view is in the document, so a graph of any size scrolls smoothly.
const graphs = (() => {
  const [choice, view, drawing, map, details, search] =
    ["choice", "view", "picture", "map", "details", "search"].map((name) => byId(`graph-${name}`));
  const height = run.node_height;
  let graph, nodes, picture, leads, most, chosen;
  let zoom = 1;

  const totalOf = (g) => g.microseconds + g.backward_microseconds;
  const kernelsOf = (node) => node.kernels ?? [];
  const timeOf = (node) => kernelsOf(node).reduce((sum, index) => sum + run.kernels[index].microseconds, 0);
  const clipped = (text, letters) => (text.length > letters ? `…${text.slice(1 - letters)}` : text);

  // findLeads gives the time that each node shows. A kernel's goes to its layer's operator, or else to its first.
  function findLeads() {
    const owners = new Map();
    nodes.forEach((node, i) => {
      for (const kernel of node.kind === "operator" ? kernelsOf(node) : []) {
        const isLayer = node.weights?.[0]?.startsWith(`${run.kernels[kernel].module}.`);
        if (isLayer || !owners.has(kernel)) owners.set(kernel, i);
      }
    });

    const times = new Map();
    for (const [kernel, i] of owners) times.set(i, (times.get(i) ?? 0) + run.kernels[kernel].microseconds);
    return times;
  }

  function box(index) {
    const node = nodes[index];
    const width = picture.widths[index];
    const [x, y] = picture.places[index];
    const letters = Math.floor((width - 16) / 7);
    const isFused = chosen >= 0 && kernelsOf(node).some((kernel) => kernelsOf(nodes[chosen]).includes(kernel));
    return svg("g", {
      class: `node ${node.kind} ${index === chosen ? "chosen" : isFused ? "fused" : ""}`,
      style: `--level: ${level(timeOf(node), most)}`, transform: `translate(${x - width / 2} ${y})`,
      click: () => choose(index),
    },
    svg("rect", { width, height, rx: 6 }),
    svg("text", { x: 8, y: 16, "font-weight": 600 }, clipped(node.name, letters)),
    leads.has(index) && svg("text", { x: width - 8, y: 16, "text-anchor": "end" }, duration(leads.get(index))),
    svg("text", { x: 8, y: 31, class: "faint" }, clipped(node.type, letters)));
  }

  function wire({ from, to, points, far }) {
    const [[x0, y0], [x1, y1]] = [points[0], points.at(-1)];
    const curves = points.slice(1).map(([x, y], i) => {
      const middle = (points[i][1] + y) / 2;
      return `C${points[i][0]} ${middle} ${x} ${middle} ${x} ${y}`;
    });
    const line = far ? `M${x0} ${y0}l36 12M${x1 + 36} ${y1 - 12}L${x1} ${y1}` : `M${x0} ${y0}${curves.join("")}`;
    const kind = `${far ? "far" : ""} ${from === chosen || to === chosen ? "chosen" : ""}`;
    return svg("path", { class: kind, d: `${line}m-3 -4l3 4l3 -4` });
  }

  function draw() {
    const [left, top] = [view.scrollLeft / zoom - 600, view.scrollTop / zoom - 600];
    const [right, bottom] = [left + view.clientWidth / zoom + 1200, top + view.clientHeight / zoom + 1200];
    const isNear = ([x, y]) => x > left && x < right && y > top && y < bottom;
    const passes = ({ points, far }) =>
      points.some(isNear) || (!far && points[0][1] < top && points.at(-1)[1] > bottom);

    show(drawing, picture.edges.filter(passes).map(wire), picture.places.map((place, i) => isNear(place) && box(i)));
    drawMap();
  }

  // drawMap shows each node as a bar as long as its time, and the view as a frame.
  function drawMap() {
    const context = prepare(map);
    const scale = map.clientHeight / Math.max(picture.height, view.clientHeight / zoom);
    context.fillStyle = colour("kernel");
    for (const [index, time] of leads) {
      context.fillRect(4, picture.places[index][1] * scale, 1 + (46 * time) / most, Math.max(height * scale, 1));
    }
    context.strokeStyle = colour("accent");
    context.strokeRect(1, (view.scrollTop / zoom) * scale + 0.5, map.clientWidth - 2, (view.clientHeight / zoom) * scale - 1);
  }

  function resize(scale) {
    const middle = [view.scrollLeft + view.clientWidth / 2, view.scrollTop + view.clientHeight / 2].map((at) => at / zoom);
    zoom = Math.min(Math.max(scale, 0.2), 2);
    const { width, height } = picture;
    fill(drawing, { width: width * zoom, height: height * zoom, viewBox: `0 0 ${width} ${height}` }, []);
    centre(middle);
  }

  function centre([x, y]) {
    view.scrollTo(x * zoom - view.clientWidth / 2, y * zoom - view.clientHeight / 2);
    draw();
  }

  const entry = (name, items) => items.length > 0 && [html("dt", {}, name), items.map((item) => html("dd", {}, item))];
  const nodeLink = (index) => link(nodes[index].name, () => go(index));

  function describeKernel(index) {
    const kernel = run.kernels[index];
    const rates = [[kernel.gflops, "GFLOP/s"], [kernel.gbytes_per_second, "GB/s"]]
      .filter(([value]) => kernels.rate(value)).map(([value, unit]) => `${kernels.rate(value)} ${unit}`);
    return [
      `${kernel.name}${kernel.backward ? ", backward" : ""}: ${duration(kernel.microseconds)}`,
      html("div", { class: "faint" }, [counted(kernel.calls, "call"), ...rates].join(" · ")),
    ];
  }

  function describeGraph() {
    const costliest = [...leads].sort((a, b) => b[1] - a[1]).slice(0, 10);
    const layer = (node) => html("span", { class: "faint" }, ` ${node.weights?.[0] ?? placeOf(node.source)}`);
    return [
      html("h3", {}, `Graph ${graph.name}`),
      html("div", { class: "faint" }, nodes.length ? "Click a node for its kernel and source." : "Its operators were not listed."),
      html("dl", {},
        entry("Begins at", [sourceLink(graph.stack.at(-1))]),
        entry("Forward", [`${duration(graph.microseconds)} in ${counted(graph.calls, "run")}`]),
        entry("Backward", graph.backward_microseconds ? [duration(graph.backward_microseconds)] : []),
        entry("Costliest", costliest.map(([i, time]) => [`${duration(time)} `, nodeLink(i), layer(nodes[i])]))),
    ];
  }

  function describeNode(node) {
    const users = picture.edges.filter((edge) => edge.from === chosen).map((edge) => edge.to);
    return [
      link(`← Graph ${graph.name}`, () => choose(-1)),
      html("h3", {}, node.name),
      html("code", {}, node.type),
      html("dl", {},
        entry("Source", node.source.file ? [sourceLink(node.source), html("code", {}, node.source.source)] : []),
        entry("Kernels", kernelsOf(node).map(describeKernel)),
        entry("Weights", (node.weights ?? []).map((path) => html("code", {}, path))),
        entry("Reads", (node.inputs ?? []).map(nodeLink)),
        entry("Read by", users.map(nodeLink))),
    ];
  }

  function choose(index) {
    chosen = index;
    show(details, index < 0 ? describeGraph() : describeNode(nodes[index]));
    draw();
  }

  function go(index) {
    choose(index);
    if (index >= 0) centre(picture.places[index]);
  }

  function open(index) {
    [choice.value, graph, nodes, picture] = [index, run.graphs[index], run.listings[index] ?? [], run.pictures[index]];
    leads = findLeads();
    most = largest(nodes.map(timeOf));
    view.parentElement.style.setProperty("--needed", `${picture.height + 20}px`);

    choose(-1);
    resize(Math.min(Math.max((view.clientWidth - 20) / picture.width, 0.7), 1));
    centre([0, 0]);
  }

  function reveal(index) {
    open(index);
    byId("graphs").scrollIntoView();
  }

  function revealKernel(kernel) {
    const isPart = (node) => kernelsOf(node).includes(kernel);
    const index = run.listings.findIndex((listing) => listing?.some(isPart));
    if (index < 0) return;
    reveal(index);
    go(nodes.findIndex(isPart));
  }

  // find goes to the first match from a node on, and wraps around.
  function find(start) {
    const wanted = search.value.toLowerCase();
    const matches = [...nodes.keys()].filter((i) =>
      [nodes[i].name, ...(nodes[i].weights ?? []), placeOf(nodes[i].source)].join(" ").toLowerCase().includes(wanted));
    go(wanted ? (matches.find((i) => i >= start) ?? matches[0] ?? -1) : -1);
  }

  if (!run.graphs.length) {
    show(byId("graphs"), html("h2", {}, "Graphs"), html("p", { class: "panel empty" }, "Nothing was compiled."));
    return {};
  }

  show(choice, run.graphs.map((g, i) => html("option", { value: i },
    `${g.name}: ${counted(g.operators, "operator")}, ${duration(totalOf(g))}, from ${placeOf(g.stack.at(-1))}`)));
  choice.addEventListener("change", () => open(Number(choice.value)));
  view.addEventListener("scroll", draw);
  search.addEventListener("input", () => find(0));
  search.addEventListener("keydown", (event) => event.key === "Enter" && find(chosen + 1));
  byId("graph-in").addEventListener("click", () => resize(zoom * 1.25));
  byId("graph-out").addEventListener("click", () => resize(zoom / 1.25));
  map.addEventListener("click", (event) =>
    centre([(view.scrollLeft + view.clientWidth / 2) / zoom, (event.offsetY / map.clientHeight) * picture.height]));

  const totals = run.graphs.map(totalOf);
  open(totals.indexOf(largest(totals)));
  whenRestyled(draw);
  return { reveal, revealKernel };
})();
