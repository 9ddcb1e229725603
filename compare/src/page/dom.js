// Elements are built from nodes and strings, never from markup, so a file's text stays text.

const comparison = JSON.parse(document.getElementById("data").textContent);

// Okabe and Ito's palette, which colour-blind readers can tell apart.
const COLOURS = ["#009e73", "#0072b2", "#d55e00", "#cc79a7", "#e69f00", "#56b4e9"];

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

const html = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const byId = (id) => document.getElementById(id);
const cell = (style, ...children) => html("td", { class: style }, ...children);

const colourOf = (side) => `--side: ${COLOURS[side % COLOURS.length]}`;
const sideName = (side) =>
  html("span", { class: "side", style: colourOf(side) }, comparison.sides[side].label);
const kindChip = (text) => html("span", { class: "kind" }, text);

const whole = (count) => count.toLocaleString("en");

/** A number to three digits, with an exponent if it is very large or small. */
function brief(x) {
  const isPlain = x === 0 || (Math.abs(x) >= 0.01 && Math.abs(x) < 1e4);
  if (isPlain) return String(Math.abs(x) >= 100 ? Math.round(x) : +x.toPrecision(3));
  return x.toExponential(1).replace(".0", "").replace("+", "");
}

