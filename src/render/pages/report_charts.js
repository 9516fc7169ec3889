// The report's charts, as SVG. Times and counts span orders of magnitude, so their axes are logarithmic.

/** @typedef {{name: string, colour: string}} Series */
/** @typedef {{at: (value: number) => number, ticks: number[]}} Axis */

const LINE_HEIGHT = 15;
/** The room for the dot of colour beside a name. */
const KEY_WIDTH = 13;

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function addSvg(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  parent.append(element);
  return element;
}

/**
 * Returns a card's width, and a function that puts the drawing into it.
 * @param {string} title
 * @param {string} subtitle
 */
function addChart(title, subtitle) {
  const card = add(byId("charts"), "div", "", "card");
  add(card, "h3", title);
  const width = add(card, "p", subtitle, "faint").clientWidth;
  /** @param {number} height */
  const begin = (height) => addSvg(card, "svg", { width, height, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": title });
  return { width, begin };
}

/** @type {(values: number[], from: number, to: number) => Axis} */
function logAxis(values, from, to) {
  const positive = values.filter((value) => value > 0);
  const low = Math.floor(Math.log10(Math.min(...positive, 1e12)) - 0.05);
  const high = Math.max(low + 1, Math.ceil(Math.log10(Math.max(...positive, 1e-12))));
  const every = Math.ceil((high - low) / Math.max(1, Math.min(6, Math.floor(Math.abs(to - from) / 58))));
  return {
    at: (value) => from + ((to - from) * Math.max(0, Math.log10(value) - low)) / (high - low),
    ticks: Array.from({ length: Math.floor((high - low) / every) + 1 }, (_, at) => 10 ** (low + at * every)),
  };
}

/** @type {(values: number[], from: number, to: number) => Axis} */
function linearAxis(values, from, to) {
  const most = Math.max(...values) || 0.01;
  const power = 10 ** Math.floor(Math.log10(most / 4));
  const room = Math.max(2, Math.min(5, Math.floor((to - from) / 50)));
  const step = power * ([1, 2, 5, 10].find((factor) => most / (factor * power) <= room) ?? 20);
  const steps = Math.ceil(most / step);
  return {
    at: (value) => from + ((to - from) * value) / (steps * step),
    ticks: Array.from({ length: steps + 1 }, (_, at) => at * step),
  };
}

/**
 * Linear, unless the largest would flatten the rest: then logarithmic, but for the stretch from 0 to the smallest.
 * @type {(values: number[], from: number, to: number) => Axis}
 */
function axisFromZero(values, from, to) {
  const positive = values.filter((value) => value > 0).sort((one, other) => one - other);
  if (positive.length < 2 || positive[positive.length - 1] < 10 * positive[(positive.length - 1) >> 1]) return linearAxis(values, from, to);
  const rest = from + (to - from) / 5;
  const { at, ticks } = logAxis(positive, rest, to);
  return { at: (value) => (value > 0 ? at(value) : from), ticks: [0, ...ticks] };
}

/** @type {(svg: Element, axis: Axis, top: number, bottom: number, format: (value: number) => string) => void} */
function addVerticalRules(svg, axis, top, bottom, format) {
  for (const tick of axis.ticks) {
    addSvg(svg, "line", { x1: axis.at(tick), x2: axis.at(tick), y1: top, y2: bottom, class: "rule" });
    addSvg(svg, "text", { x: axis.at(tick), y: bottom + 18, "text-anchor": "middle", class: "tick" }, format(tick));
  }
}

/**
 * Breaks the names into lines that take up to `most` pixels, after a colon where they can.
 * @template {Series} One
 * @param {One[]} series
 * @param {number} most
 */
function wrapNames(series, most) {
  const pen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  pen.font = `13px ${getComputedStyle(document.body).fontFamily}`;
  /** @param {string} text */
  const widthOf = (text) => pen.measureText(text).width;
  const wrapped = series.map((one) => {
    const lines = [""];
    for (const piece of one.name.split(/(?<=[: ])/).flatMap((word) => (widthOf(word) > most ? [...word] : [word]))) {
      if (widthOf(lines[lines.length - 1] + piece) > most) lines.push(piece);
      else lines[lines.length - 1] += piece;
    }
    return { ...one, lines };
  });
  return { wrapped, room: KEY_WIDTH + Math.max(...wrapped.flatMap(({ lines }) => lines.map(widthOf))) };
}

/** @type {(svg: Element, lines: string[], colour: string, edge: number, middle: number, anchor: string) => void} */
function addName(svg, lines, colour, edge, middle, anchor) {
  const away = anchor === "end" ? -1 : 1;
  addSvg(svg, "circle", { cx: edge + away * 4, cy: middle, r: 4.5, fill: colour, class: "key" });
  const x = edge + away * KEY_WIDTH;
  const text = addSvg(svg, "text", { "text-anchor": anchor, class: "label" });
  lines.forEach((line, at) => addSvg(text, "tspan", { x, y: middle + 4 + (at - (lines.length - 1) / 2) * LINE_HEIGHT }, line));
}

/**
 * @param {string} title
 * @param {string} note
 * @param {(Series & {value: number})[]} bars
 * @param {(value: number) => string} format
 */
function barChart(title, note, bars, format) {
  if (bars.length === 0) return;
  const { width, begin } = addChart(title, `Mean per query, on a logarithmic scale. Less is better.${note}`);
  const { wrapped, room } = wrapNames(bars, width * 0.4);
  const heights = wrapped.map(({ lines }) => 13 + lines.length * LINE_HEIGHT);
  const bottom = heights.reduce((sum, height) => sum + height, 6);
  const svg = begin(bottom + 24);
  const left = room + 10;
  const axis = logAxis(bars.map((bar) => bar.value), left, width - 64);
  addVerticalRules(svg, axis, 0, bottom, format);
  let top = 3;
  wrapped.forEach(({ name, lines, colour, value }, at) => {
    const y = (top += heights[at]) - heights[at] / 2;
    addName(svg, lines, colour, left - 10, y, "end");
    const bar = addSvg(svg, "rect", { x: left, y: y - 9, width: axis.at(value) - left, height: 18, rx: 3, fill: colour });
    addSvg(bar, "title", {}, `${name}: ${format(value)}`);
    addSvg(svg, "text", { x: axis.at(value) + 6, y: y + 4 }, format(value));
  });
}

/**
 * Points joined by lines, against time. Each series is named in a column on the right, in the order of its height.
 * @param {{title: string, subtitle: string, makeAxis: typeof logAxis, format: (value: number) => string}} chart
 * @param {(Series & {points: number[][]})[]} series
 */
function timeChart({ title, subtitle, makeAxis, format }, series) {
  const points = series.flatMap((one) => one.points);
  if (points.length === 0) return;
  const { width, begin } = addChart(title, subtitle);
  const { wrapped, room } = wrapNames(series.filter((one) => one.points.length > 0), width * 0.33);
  const [left, top, right] = [52, 10, width - room - 22];
  let namesLeft = wrapped.reduce((sum, { lines }) => sum + lines.length * LINE_HEIGHT + 3, 0);
  const bottom = Math.max(250, namesLeft + top);
  const svg = begin(bottom + 26);
  const across = makeAxis(points.map(([x]) => x), left + 10, right);
  const up = logAxis(points.map(([, y]) => y), bottom, top);
  addVerticalRules(svg, across, top, bottom, format);
  for (const tick of up.ticks) {
    addSvg(svg, "line", { x1: left, x2: right, y1: up.at(tick), y2: up.at(tick), class: "rule" });
    addSvg(svg, "text", { x: left - 6, y: up.at(tick) + 4, "text-anchor": "end", class: "tick" }, timeInWords(tick));
  }
  const drawn = wrapped
    .map((one) => ({ ...one, spots: one.points.map(([x, y]) => [across.at(x), up.at(y)]) }))
    .map((one) => ({ ...one, end: one.spots[one.spots.length - 1] }))
    .sort((one, other) => one.end[1] - other.end[1]);
  let free = top;
  drawn.forEach(({ name, lines, colour, points: own, spots, end }) => {
    const height = lines.length * LINE_HEIGHT + 3;
    const labelY = Math.max(free, Math.min(end[1] - height / 2, bottom - namesLeft)) + height / 2;
    [free, namesLeft] = [labelY + height / 2, namesLeft - height];
    addSvg(svg, "polyline", { points: `${end} ${right + 2},${end[1]} ${right + 16},${labelY}`, fill: "none", stroke: colour, "stroke-dasharray": "2 3", opacity: 0.7 });
    addSvg(svg, "polyline", { points: spots.join(" "), fill: "none", stroke: colour, "stroke-width": 2, "stroke-linejoin": "round" });
    spots.forEach(([cx, cy], at) => {
      // The clear rim makes a small dot easy to point at.
      const dot = addSvg(svg, "circle", { cx, cy, r: spots.length > 1 ? 2.2 : 5.5, fill: colour, stroke: "transparent", "stroke-width": 7 });
      addSvg(dot, "title", {}, `${name}: ${timeInWords(own[at][1])} at ${format(own[at][0])}`);
    });
    addName(svg, lines, colour, right + 20, labelY, "start");
  });
}

/** @param {number} microseconds */
function timeInWords(microseconds) {
  const [amount, unit] = microseconds < 999.5 ? [microseconds, "µs"] : microseconds < 999500 ? [microseconds / 1e3, "ms"] : [microseconds / 1e6, "s"];
  return `${Number(amount.toPrecision(3))} ${unit}`;
}
