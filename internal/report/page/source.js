
// The source files, with each line's time, and the breaks, recompiles and graphs that start there.
const source = (() => {
  const choice = byId("source-file");
  const view = byId("source-lines");
  const context = 3; // the lines that are shown around one with a note
  const files = new Map();

  function notesAt(frame) {
    if (!frame || !run.files[frame.file]) return { time: 0, remarks: [] };
    if (!files.has(frame.file)) files.set(frame.file, new Map());
    const lines = files.get(frame.file);
    if (!lines.has(frame.line)) lines.set(frame.line, { time: 0, remarks: [] });
    return lines.get(frame.line);
  }

  function annotate() {
    for (const kernel of run.kernels) {
      for (const frame of kernel.sources) notesAt(frame).time += kernel.microseconds / kernel.sources.length;
    }
    for (const found of run.breaks) {
      found.stack.forEach(notesAt);
      notesAt(found.stack.at(-1)).remarks.push(["break", `Break ${found.number} (${found.name}): ${found.reason}`]);
    }
    for (const group of recompileGroups) {
      const text = `${counted(group.length, "recompile")}, the last because ${group.at(-1).guard}`;
      notesAt(group[0].stack.at(-1)).remarks.push(["recompile", text]);
    }
    for (const group of grouped(run.graphs, (graph) => JSON.stringify(graph.stack.at(-1)))) {
      const links = group.map((graph) => link(graph.name, () => graphs.reveal(run.graphs.indexOf(graph))));
      const [noun, verb] = group.length > 1 ? ["Graphs ", " begin here"] : ["Graph ", " begins here"];
      notesAt(group[0].stack.at(-1)).remarks.push(["start", [noun, separated(links, ", "), verb]]);
    }
    for (const node of run.listings.flat()) notesAt(node?.source);
  }

  const keywords = "and as assert async await break class continue def del elif else except False finally for from " +
    "global if import in is lambda None nonlocal not or pass raise return True try while with yield";
  const token = new RegExp(
    String.raw`(?<comment>#.*)|(?<string>"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')` +
    String.raw`|\b(?<keyword>${keywords.replaceAll(" ", "|")})\b`, "g");

  // highlight gives the pieces of each line, each as its text and its class.
  function highlight(text) {
    const lines = [[]];
    const add = (piece, kind) => piece.split("\n").forEach((part, i) => {
      if (i) lines.push([]);
      lines.at(-1).push([part, kind]);
    });

    let end = 0;
    for (const match of text.matchAll(token)) {
      add(text.slice(end, match.index));
      add(match[0], Object.keys(match.groups).find((kind) => match.groups[kind]));
      end = match.index + match[0].length;
    }
    add(text.slice(end));
    return lines;
  }

  function line(number, pieces, { time, remarks } = { time: 0, remarks: [] }, most = 0) {
    return [
      html("div", { class: `line ${remarks[0]?.[0] ?? ""}`, "data-line": number },
        html("span", { class: "time", style: `--level: ${level(time, most)}` }, time > 0 && duration(time)),
        html("span", { class: "count" }, String(number)),
        html("span", {}, pieces.map(([text, kind]) => (kind ? html("span", { class: kind }, text) : text)))),
      remarks.map(([tone, text]) => html("div", { class: `remark ${tone}` }, text)),
    ];
  }

  function fold(numbers, lines) {
    const rows = () => numbers.map((number) => line(number, lines[number - 1]));
    const click = (event) => event.target.replaceWith(html("div", {}, rows()));
    return numbers.length <= context ? rows() : html("button", { class: "fold", click }, `⋯ ${numbers.length} lines`);
  }

  const times = (file) => [...files.get(file).values()].map((notes) => notes.time);

  function draw() {
    const notes = files.get(choice.value);
    const lines = highlight(run.files[choice.value].join("\n"));
    const most = largest(times(choice.value));
    const near = new Set();
    for (const number of notes.keys()) for (let i = -context; i <= context; i++) near.add(number + i);

    const rows = [];
    let hidden = [];
    for (let number = 1; number <= lines.length; number++) {
      if (near.has(number)) {
        rows.push(fold(hidden, lines), line(number, lines[number - 1], notes.get(number), most));
        hidden = [];
      } else {
        hidden.push(number);
      }
    }
    show(view, rows, fold(hidden, lines));
  }

  function centre(number) {
    const row = view.querySelector(`[data-line="${number}"]`);
    if (row) view.scrollTop = row.offsetTop - view.clientHeight / 2;
    return row;
  }

  function reveal(frame) {
    choice.value = frame.file;
    draw();
    centre(frame.line)?.classList.add("chosen");
    byId("source").scrollIntoView();
  }

  annotate();
  const total = (file) => times(file).reduce((a, b) => a + b, 0);
  const names = [...files.keys()].sort((a, b) => total(b) - total(a));
  show(choice, names.map((file) => html("option", { value: file }, `${shortPath(file)} (${duration(total(file))})`)));
  choice.addEventListener("change", draw);

  // The page opens at the first finding, or else at the costliest kernel of a graph.
  const starts = [...run.breaks, ...run.recompiles].map((found) => found.stack.at(-1));
  const costly = run.kernels.filter((kernel) => kernel.graph).map((kernel) => kernel.sources[0]);
  const first = [...starts, ...costly].find((frame) => files.has(frame?.file));
  if (names.length) {
    choice.value = first?.file ?? names[0];
    draw();
    centre(first?.line);
  } else {
    choice.hidden = true;
    show(view, html("p", { class: "empty" }, "No source file ran an operator."));
  }
  return { reveal };
})();
