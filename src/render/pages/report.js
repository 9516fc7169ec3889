// The report's tables and maps, from the JSON of `gridpath compare --json`.

/**
 * @typedef {"solved" | "optimal" | "failed" | "mean_cost" | "mean_waypoints_cost" | "mean_ratio" | "worst_ratio" | "mean_expanded"
 *   | "mean_search_us" | "search_us_error" | "mean_prepare_us" | "speed"} Figure
 * @typedef {Record<Figure, number | null> & Record<"queries" | "skipped" | "no_route", number>
 *   & {solver: string, worst_map?: string, by_length: number[][]}} Entry
 * @typedef {{map: string, rows: number, cols: number, summary: Entry[], thumbnail: string[]}} MapEntry
 * @typedef {Record<"errors" | "failures" | "notes" | "verdict", string[]>
 *   & {summary: Entry[], tables: {title: string, summary: Entry[]}[], maps: MapEntry[], settings?: string, incomplete?: string}} Comparison
 * @typedef {object} TableColumn
 * @property {Figure} key
 * @property {string} heading
 * @property {(value: number, entry: Entry) => string} format
 * @property {boolean} [perMap] whether a map's table has it too
 * @property {boolean} [ifAny] whether it is left out when no solver has a value
 */

// Okabe and Ito's colours, which stay apart with any colour blindness, and some more.
const SOLVER_COLOURS = ["#0f7dc0", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#7a5cd6", "#9a9a3a", "#8c96a5",
  "#b0204e", "#8b5a2b", "#6fd04f", "#e23fe0", "#1f6b6b"];

/** @type {Comparison} */
const REPORT = pageData();

/** @param {string} solver */
function solverColour(solver) {
  const index = REPORT.summary.findIndex((entry) => entry.solver === solver);
  return SOLVER_COLOURS[index] ?? `hsl(${(index * 137.508) % 360} 65% ${35 + (index % 4) * 10}%)`;
}

/** @type {(number: number, decimals: number) => string} to so many decimals, unless that leaves fewer than two digits */
const neverZero = (number, decimals) => (number < 10 ** (1 - decimals) ? significant(number, 2) : grouped(number, decimals));
/** @param {number} ratio */
const excessInWords = (ratio) => `${neverZero((ratio - 1) * 100, ratio < 1.01 ? 2 : 1)}%`;
/** @param {number} cost */
const costInWords = (cost) => (cost < 1 || cost >= 1e9 ? significant(cost, 3) : cost.toFixed(2));
/** @param {number} count */
const countInWords = (count) => neverZero(count, count < 100 ? 1 : 0);
/** @type {(count: number, one: string, many: string) => string} */
const counted = (count, one, many) => `${grouped(count)} ${count === 1 ? one : many}`;

/** @type {TableColumn["format"]} */
function solvedInWords(solved, { queries, skipped, no_route: noRoute, failed }) {
  if (skipped === queries) return skipped > 0 ? "skipped" : "–";
  return noRoute === queries - skipped && !failed ? "no route" : `${solved}/${queries - skipped - noRoute}`;
}

/** @type {TableColumn["format"]} none for a solver that left queries unsolved, as it could not be held against another's */
const meanCostInWords = (cost, { solved, queries, skipped, no_route: noRoute }) => ((solved ?? 0) + noRoute + skipped < queries ? "–" : costInWords(cost));

/** @type {TableColumn[]} */
const TABLE_COLUMNS = [
  { key: "solved", heading: "solved", format: solvedInWords, perMap: true },
  { key: "failed", heading: "failed", format: (count) => grouped(count), perMap: true, ifAny: true },
  { key: "mean_cost", heading: "mean cost", format: meanCostInWords },
  { key: "mean_waypoints_cost", heading: "any-angle", format: meanCostInWords, ifAny: true },
  { key: "mean_ratio", heading: "excess", format: excessInWords, perMap: true },
  { key: "worst_ratio", heading: "worst excess", format: excessInWords },
  { key: "mean_expanded", heading: "expanded", format: countInWords, perMap: true },
  { key: "mean_search_us", heading: "time", format: timeInWords, perMap: true },
  { key: "search_us_error", heading: "noise", format: (error, { mean_search_us: time }) => (error && time ? `±${Math.ceil((100 * error) / time)}%` : "–"), ifAny: true },
  { key: "mean_prepare_us", heading: "prepare", format: timeInWords },
  { key: "speed", heading: "speed", format: (speed) => `${neverZero(speed, speed < 10 ? 2 : 1)}×` },
  { key: "optimal", heading: "guarantee", format: (optimal, { queries, skipped }) => (optimal ? "optimal" : queries === skipped ? "–" : "inexact") },
];

/** @type {(key: Figure) => (map: MapEntry) => number} */
const mostOf = (key) => (map) => Math.max(0, ...map.summary.map((entry) => entry[key] ?? 0));

/** @type {Record<string, (map: MapEntry, index: number) => number>} the largest first */
const MAP_ORDERS = {
  name: (_, index) => -index,
  size: (map) => map.rows * map.cols,
  "worst excess": mostOf("worst_ratio"),
  "slowest time": mostOf("mean_search_us"),
  "most expanded": mostOf("mean_expanded"),
  "most failed": mostOf("failed"),
};

/**
 * A table that sorts by the heading that is clicked, and the other way round on a second click.
 * @param {Element} parent
 * @param {Entry[]} entries
 * @param {TableColumn[]} wanted
 */
function addTable(parent, entries, wanted) {
  const columns = wanted.filter(({ key, ifAny }) => !ifAny || entries.some((entry) => entry[key]));
  const table = add(parent, "table");
  const headings = add(add(table, "thead"), "tr");
  const body = add(table, "tbody");
  const rows = entries.map((entry) => {
    const row = add(body, "tr");
    const name = add(add(row, "td"), "span", "", "name");
    add(name, "i", "", "swatch").style.background = solverColour(entry.solver);
    addBreakable(add(name, "span"), entry.solver);
    for (const { key, format } of columns) {
      const value = entry[key];
      const cell = add(row, "td", value === null ? "–" : format(value, entry), key === "failed" && value ? "failed" : "");
      if (key === "worst_ratio" && entry.worst_map) addBreakable(add(cell, "small"), ` on ${entry.worst_map}`);
    }
    return { entry, row };
  });
  for (const { key, heading } of [/** @type {const} */ ({ key: "solver", heading: "solver" }), ...columns]) {
    const cell = add(headings, "th");
    add(cell, "button", heading);
    cell.onclick = () => {
      const way = cell.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of headings.children) other.removeAttribute("aria-sort");
      cell.setAttribute("aria-sort", way > 0 ? "ascending" : "descending");
      rows.sort(({ entry: { [key]: one } }, { entry: { [key]: other } }) => {
        if (one === null || other === null) return Number(one === null) - Number(other === null);
        return way * (Number(one > other) - Number(one < other));
      });
      body.append(...rows.map(({ row }) => row));
    };
  }
}

/**
 * @param {Element} parent
 * @param {string[]} rows hexadecimal darkness
 */
function addThumbnail(parent, rows) {
  const canvas = add(parent, "canvas");
  canvas.width = Math.min(64, rows[0]?.length ?? 0);
  canvas.height = Math.min(64, rows.length);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  rows.forEach((row, y) => [...row].forEach((digit, x) => {
    const darkness = parseInt(digit, 16) / 15;
    pen.fillStyle = `rgb(${236 - 181 * darkness} ${233 - 169 * darkness} ${225 - 145 * darkness})`;
    pen.fillRect(x, y, 1, 1);
  }));
}

/** Means are drawn from the table that has the most solvers, so that all are over the same maps. */
function addCharts() {
  byId("charts").replaceChildren();
  /** @param {Entry[]} entries */
  const seriesOf = (entries) => entries.filter((entry) => entry.mean_search_us !== null).map((entry) => ({ entry, name: entry.solver, colour: solverColour(entry.solver) }));
  const table = REPORT.tables.reduce((most, one) => (seriesOf(one.summary).length > seriesOf(most.summary).length ? one : most));
  const series = seriesOf(table.summary);
  const over = REPORT.tables.length > 1 ? ` Over ${table.title}.` : "";
  barChart("Nodes expanded", over, series.flatMap((one) => (one.entry.mean_expanded === null ? [] : [{ ...one, value: one.entry.mean_expanded }])), countInWords);
  barChart("Search time", over, series.map((one) => ({ ...one, value: one.entry.mean_search_us ?? 0 })), timeInWords);
  timeChart(
    { title: "Time against excess cost", subtitle: `Mean cost over the optimum. The lower left is best.${over}`, makeAxis: axisFromZero,
      format: (percent) => `${significant(percent, 3)}%` },
    series.map(({ entry: { mean_ratio: ratio, mean_search_us: time }, ...one }) =>
      ({ ...one, points: ratio === null || time === null ? [] : [[Math.max(0, ratio - 1) * 100, time]] })));
  timeChart(
    { title: "Time against route length", subtitle: "Queries from scenario files, grouped by their optimal length.", makeAxis: logAxis,
      format: countInWords },
    seriesOf(REPORT.summary).map((one) => ({ ...one, points: one.entry.by_length })));
}

/** @param {MapEntry[]} maps */
function addMaps(maps) {
  const cards = maps.map((map) => {
    const card = add(byId("maps"), "div", "", "card map");
    const header = add(card, "header");
    add(header, "h3", map.map);
    const noRoute = Math.max(...map.summary.map((entry) => entry.no_route));
    const queries = Math.max(...map.summary.map((entry) => entry.queries));
    const hopeless = noRoute === 0 ? "" : noRoute === queries ? " · there is no route to find" : ` · ${grouped(noRoute)} with no route to find`;
    add(header, "p", `${map.rows} × ${map.cols} · ${counted(queries, "query", "queries")}${hopeless}`, "faint");
    addThumbnail(card, map.thumbnail);
    addTable(add(card, "div", "", "scrolls"), map.summary, TABLE_COLUMNS.filter(({ perMap }) => perMap));
    return card;
  });
  const order = /** @type {HTMLSelectElement} */ (byId("map-order"));
  for (const name of Object.keys(MAP_ORDERS)) add(order, "option", name);
  order.onchange = () => {
    const ranks = maps.map(MAP_ORDERS[order.value]);
    for (const at of [...cards.keys()].sort((one, other) => ranks[other] - ranks[one])) byId("maps").append(cards[at]);
  };
}

function showReport() {
  const report = REPORT;
  const { summary, maps, incomplete } = report;
  byId("scope").textContent = [counted(summary.length, "solver", "solvers"), counted(maps.length, "map", "maps"),
    counted(Math.max(...summary.map((entry) => entry.queries)), "query", "queries")].join(" · ");
  byId("settings").textContent = report.settings ? `Settings: ${report.settings}.` : "These records do not say their settings.";
  Object.assign(byId("incomplete"), { hidden: !incomplete, textContent: incomplete ?? "" });
  if (incomplete) document.title += " (incomplete)";
  for (const line of report.verdict) add(byId("verdict"), "p", line);
  for (const line of report.failures) add(byId("failures"), "li", `Failed its check: ${line}`);
  for (const line of report.errors) add(byId("failures"), "li", `Left out: ${line}`);
  for (const line of ["Excess is cost over the optimum. Speed is against the first solver of its table.", ...report.notes]) add(byId("notes"), "li", line);
  for (const { title, summary: entries } of report.tables) {
    if (report.tables.length > 1) add(byId("summary"), "h3", title);
    addTable(byId("summary"), entries, TABLE_COLUMNS);
  }
  addMaps(maps);
  // Charts are drawn for the room that they have, so that their text keeps its size.
  addCharts();
  let width = window.innerWidth;
  window.onresize = () => width !== window.innerWidth && ((width = window.innerWidth), addCharts());
  document.body.dataset.ready = "true";
}

showReport();
