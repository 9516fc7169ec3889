// The report's tables and maps, from the JSON of `gridpath compare --json`.

/**
 * @typedef {"solved" | "mean_cost" | "mean_ratio" | "worst_ratio" | "mean_expanded" | "mean_search_us" | "search_us_spread"
 *   | "mean_prepare_us" | "speed"} Figure
 * @typedef {Record<Figure, number | null> & {solver: string, queries: number, skipped: number, by_length: number[][]}} Entry
 * @typedef {{map: string, rows: number, cols: number, summary: Entry[], thumbnail: string[]}} MapEntry
 * @typedef {Record<"errors" | "failures" | "notes" | "verdict", string[]> & {summary: Entry[], maps: MapEntry[]}} Report
 * @typedef {{key: Figure, heading: string, format: (value: number, entry: Entry) => string, perMap?: boolean}} TableColumn
 */

// Okabe and Ito's colours, which stay apart with any colour blindness, and a few more.
const SOLVER_COLOURS = ["#0f7dc0", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#8a7be0", "#9a9a3a", "#8c96a5"];

/** @param {number} index */
const solverColour = (index) => SOLVER_COLOURS[index % SOLVER_COLOURS.length];
/** @param {number} ratio */
const excessInWords = (ratio) => `${grouped((ratio - 1) * 100, ratio < 1.01 ? 2 : 1)}%`;
/** @param {number} count */
const countInWords = (count) => grouped(count, count < 100 ? 1 : 0);
/** @type {(count: number, one: string, many: string) => string} */
const counted = (count, one, many) => `${grouped(count)} ${count === 1 ? one : many}`;

/** @type {TableColumn[]} */
const TABLE_COLUMNS = [
  { key: "solved", heading: "solved", perMap: true,
    format: (solved, { queries, skipped }) => (skipped === queries && skipped > 0 ? "skipped" : `${solved}/${queries - skipped}`) },
  { key: "mean_cost", heading: "mean cost", format: (cost) => cost.toFixed(2) },
  { key: "mean_ratio", heading: "excess", format: excessInWords, perMap: true },
  { key: "worst_ratio", heading: "worst excess", format: excessInWords },
  { key: "mean_expanded", heading: "expanded", format: countInWords, perMap: true },
  { key: "mean_search_us", heading: "time", format: timeInWords, perMap: true },
  { key: "search_us_spread", heading: "spread", format: timeInWords },
  { key: "mean_prepare_us", heading: "prepare", format: timeInWords },
  { key: "speed", heading: "speed", format: (speed) => `${grouped(speed, speed < 10 ? 2 : 1)}×` },
];

/**
 * A table that sorts by the heading that is clicked, and the other way round on a second click.
 * @param {Element} parent
 * @param {Entry[]} entries
 * @param {TableColumn[]} columns
 */
function addTable(parent, entries, columns) {
  const table = add(parent, "table");
  const headings = add(add(table, "thead"), "tr");
  const body = add(table, "tbody");
  const rows = entries.map((entry, index) => {
    const row = add(body, "tr");
    const name = add(row, "td");
    add(name, "i", "", "swatch").style.background = solverColour(index);
    name.append(entry.solver);
    for (const { key, format } of columns) {
      const value = entry[key];
      add(row, "td", value === null ? "–" : format(value, entry));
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

/** @param {Entry[]} entries */
function addCharts(entries) {
  const series = entries.map((entry, index) => ({ entry, name: entry.solver, colour: solverColour(index) }))
    .filter(({ entry }) => entry.mean_search_us !== null);
  barChart("Nodes expanded", series.map((one) => ({ ...one, value: one.entry.mean_expanded ?? 0 })), countInWords);
  barChart("Search time", series.map((one) => ({ ...one, value: one.entry.mean_search_us ?? 0 })), timeInWords);
  timeChart(
    { title: "Time against excess cost", subtitle: "Mean cost over the optimum. The lower left is best.", makeAxis: linearAxis,
      format: (percent) => `${grouped(percent, 3)}%` },
    series.map(({ entry: { mean_ratio: ratio, mean_search_us: time }, ...one }) =>
      ({ ...one, points: ratio === null || time === null ? [] : [[Math.max(0, ratio - 1) * 100, time]] })));
  timeChart(
    { title: "Time against route length", subtitle: "Queries from scenario files, grouped by their optimal length.", makeAxis: logAxis,
      format: countInWords },
    series.map((one) => ({ ...one, points: one.entry.by_length })));
}

function showReport() {
  /** @type {Report} */
  const report = pageData();
  const { summary, maps } = report;
  byId("scope").textContent = [counted(summary.length, "solver", "solvers"), counted(maps.length, "map", "maps"),
    counted(summary[0].queries, "query", "queries")].join(" · ");
  for (const line of report.verdict) add(byId("verdict"), "p", line);
  for (const line of [...report.failures, ...report.errors]) add(byId("failures"), "li", line);
  for (const line of [`Excess is cost over the optimum. Speed is against ${summary[0].solver}.`, ...report.notes]) add(byId("notes"), "li", line);
  const repeated = summary.some((entry) => entry.search_us_spread);
  addTable(byId("summary"), summary, TABLE_COLUMNS.filter(({ key }) => repeated || key !== "search_us_spread"));
  addCharts(summary);
  for (const map of maps) {
    const card = add(byId("maps"), "div", "", "card map");
    const header = add(card, "header");
    add(header, "h3", map.map);
    add(header, "p", `${map.rows} × ${map.cols} · ${counted(map.summary[0].queries, "query", "queries")}`, "faint");
    addThumbnail(card, map.thumbnail);
    addTable(add(card, "div", "", "scrolls"), map.summary, TABLE_COLUMNS.filter(({ perMap }) => perMap));
  }
  document.body.dataset.ready = "true";
}

showReport();
