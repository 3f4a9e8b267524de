"use strict";

// What all the parts of the page use. The report's text only ever becomes text nodes.

const byId = (id) => document.getElementById(id);
const run = JSON.parse(byId("data").textContent);
for (const list of ["graphs", "breaks", "recompiles", "kernels", "listings", "pictures", "timeline"]) run[list] ??= [];
for (const kernel of run.kernels) kernel.operators ??= [];

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function show(element, ...children) {
  element.replaceChildren();
  fill(element, {}, children);
}

function link(text, follow) {
  const click = (event) => {
    event.preventDefault();
    follow();
  };
  return html("a", { href: "#", click }, text);
}

const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);
const largest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), 0);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const separated = (items, separator) => items.map((item, i) => (i ? [separator, item] : item));

// level is how strongly a part of the largest time is tinted.
const level = (time, most) => (time > 0 ? 0.06 + 0.6 * Math.sqrt(time / most) : 0);

function duration(microseconds) {
  const [size, unit] = microseconds >= 1e6 ? [1e6, "s"] : microseconds >= 1e3 ? [1e3, "ms"] : [1, "µs"];
  const value = microseconds / size;
  return `${value.toFixed(value >= 100 ? 0 : value >= 10 ? 1 : 2)} ${unit}`;
}

function percent(part, whole) {
  if (part <= 0 || part >= whole) return part <= 0 ? "0%" : "100%";
  return `${Math.min(Math.max((100 * part) / whole, 0.1), 99.9).toFixed(1)}%`;
}

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return [...groups.values()];
}

const shortPath = (file) => run.short_paths[file] ?? file;
const baseName = (file) => file.split(/[\\/]/).at(-1);
const placeOf = (frame) => (frame ? `${baseName(frame.file)}:${frame.line}` : "an unknown place");

function sourceLink(frame, text = placeOf(frame)) {
  if (!frame || !run.files[frame.file]) return text;
  return fill(link(text, () => source.reveal(frame)), { title: shortPath(frame.file) }, []);
}

// prepare sizes a canvas for the screen, and gives its context in CSS pixels.
function prepare(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

// whenRestyled calls draw now, and whenever what a canvas has drawn goes stale.
function whenRestyled(draw) {
  addEventListener("resize", draw);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  draw();
}

const recompileGroups = grouped(run.recompiles, (recompile) => JSON.stringify(recompile.stack.at(-1)));
