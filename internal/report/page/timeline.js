
// The timeline: a band of rows for each thread, under an axis and a row of marks.
(() => {
  const canvas = byId("timeline-view");
  const tip = byId("tip");
  const [axisHeight, rowHeight, bandGap] = [24, 24, 8];
  // The view leaves out the imports before the first span.
  const whole = [(run.timeline[0]?.start ?? 0) * 0.98, Math.max(run.elapsed_microseconds, 1)];
  let [from, to] = whole;

  const isMark = (span) => span.kind === "break" || span.kind === "recompile";
  const xOf = (time) => ((time - from) / (to - from)) * canvas.clientWidth;
  const timeAt = (x) => from + (x / canvas.clientWidth) * (to - from);

  const tops = [];
  let bottom = axisHeight + (run.timeline.some(isMark) ? 16 : 4);
  for (const spans of grouped(run.timeline, (span) => span.thread)) {
    tops[spans[0].thread] = bottom;
    bottom += (largest(spans.map((span) => span.depth)) + 1) * rowHeight + bandGap;
  }
  canvas.style.height = `${bottom}px`;
  const topOf = (span) => (isMark(span) ? axisHeight : tops[span.thread] + span.depth * rowHeight);

  const kernelOf = (span) => ["kernel", "operator"].includes(span.kind) && run.kernels[span.subject];
  const graphOf = (span) => span.kind === "graph" && run.graphs[span.subject];

  function label(span) {
    const [kernel, graph] = [kernelOf(span), graphOf(span)];
    if (graph) return `graph ${graph.name}${span.name.includes("Backward") ? ", backward" : ""}`;
    return kernel ? `${kernel.name} ${kernel.module}` : span.name;
  }

  function drawAxis(context) {
    const rough = ((to - from) * 110) / canvas.clientWidth;
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
    const digits = Math.max(0, 3 - Math.floor(Math.log10(step)));

    for (let tick = Math.ceil(from / step) * step; tick < to; tick += step) {
      context.fillStyle = colour("rule");
      context.fillRect(Math.round(xOf(tick)), 0, 1, bottom);
      context.fillStyle = colour("faint");
      context.fillText(`${(tick / 1000).toFixed(digits)} ms`, xOf(tick) + 5, 15);
    }
  }

  function drawLabel(context, text, left, top, width) {
    context.save();
    context.beginPath();
    context.rect(left, top, width - 3, rowHeight);
    context.clip();
    context.fillStyle = "#10141b";
    context.fillText(text, left + 4, top + 15);
    context.restore();
  }

  const kinds = grouped(run.timeline, (span) => span.kind).map((spans) => spans[0].kind);

  function draw() {
    const context = prepare(canvas);
    const colours = Object.fromEntries(kinds.map((kind) => [kind, colour(kind)]));
    context.font = "12px system-ui, sans-serif";
    drawAxis(context);

    const painted = new Map(); // how far each row is covered, so that a pixel is painted once
    for (const span of run.timeline) {
      const [left, top] = [Math.max(xOf(span.start), 0), topOf(span)];
      const right = Math.min(xOf(span.start + span.duration), canvas.clientWidth);
      if (right < left || right < painted.get(top)) continue;

      context.fillStyle = colours[span.kind];
      if (isMark(span)) {
        context.fill(new Path2D(`M${left - 5} ${top + 3}h10l-5 10z`));
        continue;
      }
      painted.set(top, Math.max(right, left + 0.5));
      context.fillRect(left, top, Math.max(right - left - 1, 1), rowHeight - 2);
      if (right - left > 36) drawLabel(context, label(span), left, top, right - left);
    }
  }

  function look(start, end) {
    const length = Math.min(Math.max(end - start, 1), whole[1] - whole[0]);
    from = Math.min(Math.max(start, whole[0]), whole[1] - length);
    to = from + length;
    draw();
  }

  const lookAt = (span) => look(span.start - span.duration * 0.03, span.start + span.duration * 1.03);

  function spanAt({ offsetX: x, offsetY: y }) {
    return run.timeline.findLast((span) => {
      const slack = isMark(span) ? 5 : 1;
      const isLevel = y >= topOf(span) && y < topOf(span) + (isMark(span) ? 16 : rowHeight);
      return isLevel && x >= xOf(span.start) - slack && x <= xOf(span.start + span.duration) + slack;
    });
  }

  function showTip(event) {
    const span = spanAt(event);
    tip.hidden = !span;
    if (!span) return;

    const kernel = kernelOf(span);
    const more = kernel ? [kernel.operators.join(", "), kernel.sources.map(placeOf).join(" ")] : [];
    tip.textContent = [label(span), isMark(span) ? span.kind : duration(span.duration), ...more].filter(Boolean).join("\n");
    tip.style.left = `${Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 24)}px`;
    tip.style.top = `${event.clientY - tip.offsetHeight - 10}px`;
  }

  function pan(event) {
    const shift = from - timeAt(event.movementX);
    look(from + shift, to + shift);
  }

  function zoom(event) {
    event.preventDefault();
    const [at, factor] = [timeAt(event.offsetX), event.deltaY > 0 ? 1.3 : 1 / 1.3];
    look(at - (at - from) * factor, at + (to - at) * factor);
  }

  fill(canvas, {
    pointermove: (event) => (event.buttons ? pan(event) : showTip(event)),
    pointerleave: () => (tip.hidden = true),
    dblclick: (event) => spanAt(event)?.duration && lookAt(spanAt(event)),
    wheel: zoom,
  }, []);

  // Later runs may have lost their kernels to the timeline's limit.
  const lastKernel = run.timeline.findLast((span) => span.kind === "kernel");
  const lastRun = run.timeline.findLast((span) => span.kind === "graph" && !(span.start > lastKernel?.start));
  byId("timeline-last").hidden = !lastRun;
  byId("timeline-last").addEventListener("click", () => lookAt(lastRun));
  byId("timeline-all").addEventListener("click", () => look(...whole));

  show(byId("timeline-key"), kinds.map((kind) =>
    html("span", {}, html("i", { style: `background: var(--${kind})` }), kind === "operator" ? "eager operator" : kind)));
  show(byId("timeline-note"), "Scroll to zoom, drag to move, and double-click a span to fill the view.",
    run.dropped > 0 && ` It leaves out ${counted(run.dropped, "later span")}, which all the totals include.`);
  whenRestyled(draw);
})();
