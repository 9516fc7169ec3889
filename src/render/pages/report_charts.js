// The report's charts, as SVG. Times and counts span orders of magnitude, so their axes are logarithmic.

/** @typedef {{name: string, colour: string}} Series */
/** @typedef {{at: (value: number) => number, ticks: number[]}} Axis */

const CHART_WIDTH = 520;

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
 * @param {string} title
 * @param {string} subtitle
 * @param {number} height
 */
function addChart(title, subtitle, height) {
  const card = add(byId("charts"), "div", "", "card");
  add(card, "h3", title);
  add(card, "p", subtitle, "faint");
  return addSvg(card, "svg", { viewBox: `0 0 ${CHART_WIDTH} ${height}`, role: "img", "aria-label": title });
}

/** @type {(values: number[], from: number, to: number) => Axis} */
function logAxis(values, from, to) {
  const positive = values.filter((value) => value > 0);
  const low = Math.floor(Math.log10(Math.min(...positive, 1e12)) - 0.05);
  const high = Math.max(low + 1, Math.ceil(Math.log10(Math.max(...positive, 1e-12))));
  const every = Math.ceil((high - low) / 6);
  return {
    at: (value) => from + ((to - from) * Math.max(0, Math.log10(value) - low)) / (high - low),
    ticks: Array.from({ length: Math.floor((high - low) / every) + 1 }, (_, at) => 10 ** (low + at * every)),
  };
}

/** @type {(values: number[], from: number, to: number) => Axis} */
function linearAxis(values, from, to) {
  const most = Math.max(...values, 0.01);
  const power = 10 ** Math.floor(Math.log10(most / 4));
  const step = power * ([1, 2, 5].find((factor) => most / (factor * power) <= 5) ?? 10);
  const steps = Math.ceil(most / step);
  return {
    at: (value) => from + ((to - from) * value) / (steps * step),
    ticks: Array.from({ length: steps + 1 }, (_, at) => at * step),
  };
}

/** @type {(svg: Element, axis: Axis, top: number, bottom: number, format: (value: number) => string) => void} */
function addVerticalRules(svg, axis, top, bottom, format) {
  for (const tick of axis.ticks) {
    addSvg(svg, "line", { x1: axis.at(tick), x2: axis.at(tick), y1: top, y2: bottom, class: "rule" });
    addSvg(svg, "text", { x: axis.at(tick), y: bottom + 18, "text-anchor": "middle", class: "tick" }, format(tick));
  }
}

/** @type {(series: Series[]) => number} */
function labelRoom(series) {
  return Math.min(190, 16 + 7 * Math.max(...series.map(({ name }) => name.length)));
}

/**
 * @param {string} title
 * @param {(Series & {value: number})[]} bars
 * @param {(value: number) => string} format
 */
function barChart(title, bars, format) {
  if (bars.length === 0) return;
  const bottom = bars.length * 28 + 6;
  const svg = addChart(title, "Mean per query, on a logarithmic scale. Less is better.", bottom + 24);
  const left = labelRoom(bars);
  const axis = logAxis(bars.map((bar) => bar.value), left, CHART_WIDTH - 60);
  addVerticalRules(svg, axis, 0, bottom, format);
  bars.forEach(({ name, colour, value }, at) => {
    const y = at * 28 + 17;
    addSvg(svg, "text", { x: left - 10, y: y + 4, "text-anchor": "end" }, name);
    addSvg(svg, "rect", { x: left, y: y - 9, width: axis.at(value) - left, height: 18, rx: 3, fill: colour });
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
  const [left, top, right] = [58, 10, CHART_WIDTH - labelRoom(series) - 24];
  const bottom = Math.max(250, series.length * 16 + 20);
  const svg = addChart(title, subtitle, bottom + 26);
  const across = makeAxis(points.map(([x]) => x), left + 10, right);
  const up = logAxis(points.map(([, y]) => y), bottom, top);
  addVerticalRules(svg, across, top, bottom, format);
  for (const tick of up.ticks) {
    addSvg(svg, "line", { x1: left, x2: right, y1: up.at(tick), y2: up.at(tick), class: "rule" });
    addSvg(svg, "text", { x: left - 6, y: up.at(tick) + 4, "text-anchor": "end", class: "tick" }, timeInWords(tick));
  }
  const drawn = series.filter((one) => one.points.length > 0)
    .map((one) => ({ ...one, spots: one.points.map(([x, y]) => [across.at(x), up.at(y)]) }))
    .map((one) => ({ ...one, end: one.spots[one.spots.length - 1] }))
    .sort((one, other) => one.end[1] - other.end[1]);
  let labelY = top - 16;
  drawn.forEach(({ name, colour, spots, end }, at) => {
    labelY = Math.max(labelY + 16, Math.min(end[1], bottom - (drawn.length - at) * 16 + 8));
    addSvg(svg, "polyline", { points: `${end} ${right + 2},${end[1]} ${right + 16},${labelY}`, fill: "none", stroke: colour, "stroke-dasharray": "2 3", opacity: 0.7 });
    addSvg(svg, "polyline", { points: spots.join(" "), fill: "none", stroke: colour, "stroke-width": 2, "stroke-linejoin": "round" });
    for (const [cx, cy] of spots) addSvg(svg, "circle", { cx, cy, r: spots.length > 1 ? 2.2 : 5.5, fill: colour });
    addSvg(svg, "text", { x: right + 20, y: labelY + 4 }, name);
  });
}

/** @param {number} microseconds */
function timeInWords(microseconds) {
  const [amount, unit] = microseconds < 999.5 ? [microseconds, "µs"] : microseconds < 999500 ? [microseconds / 1e3, "ms"] : [microseconds / 1e6, "s"];
  return `${Number(amount.toPrecision(3))} ${unit}`;
}
