// The map that is drawn on. It never changes, so that undoing is going back to an earlier one.

/** @typedef {{from: number, to: number, cost: number | string, both?: boolean}} DrawnLink */

const ARROWS = "^>v<";

class Drawing {
  /**
   * @param {string} text a JSON map as gridpath writes it
   */
  constructor(text) {
    const { grid, floors, costs, heights, hex = "", wrap = "", links = [], start, goal, goals = goal ? [goal] : [] } = JSON.parse(text);
    /** @type {string[]} of all the floors */
    this.lines = grid ?? floors.flat();
    this.floors = floors?.length ?? 1;
    this.rows = this.lines.length / this.floors;
    this.cols = this.lines[0].length;
    /** @type {number[][] | undefined} where a character cannot say them */
    this.costs = floors ? costs?.flat() : costs;
    this.heights = heights;
    /** @type {string} */
    this.hex = hex;
    /** @type {string} */
    this.wrap = wrap;
    /** @type {(point: number[]) => number} */
    const cellOf = (point) => (point.length === 3 ? point[0] * this.rows + point[1] : point[0]) * this.cols + point[point.length - 1];
    /** @type {DrawnLink[]} */
    this.links = links.map((/** @type {{from: number[], to: number[]}} */ link) => ({ ...link, from: cellOf(link.from), to: cellOf(link.to) }));
    const open = this.lines.join("").replace(/[^#]/g, ".");
    /** @type {number[]} the start, and then the goals */
    this.marks = [start ? cellOf(start) : Math.max(0, open.indexOf(".")), ...(goals.length > 0 ? goals.map(cellOf) : [Math.max(0, open.lastIndexOf("."))])];
  }

  /**
   * @param {number} rows
   * @param {number} cols
   */
  static blank(rows, cols) {
    const [row, margin] = [Math.floor(rows / 2), Math.floor(cols / 5)];
    return new Drawing(JSON.stringify({ grid: Array(rows).fill(".".repeat(cols)), start: [row, margin], goal: [row, cols - 1 - margin] }));
  }

  /**
   * @param {Partial<Drawing>} changes
   * @returns {Drawing}
   */
  with(changes) {
    return Object.assign(Object.create(Drawing.prototype), this, changes);
  }

  /** @param {number} cell */
  symbolAt(cell) {
    return this.lines[Math.floor(cell / this.cols)][cell % this.cols];
  }

  /**
   * A wall keeps off the start and the goals. It takes a link away, as plain floor does.
   * @param {number} cell
   * @param {string} symbol as in a typed map
   * @returns {Drawing}
   */
  painted(cell, symbol) {
    if (symbol === "#" && this.marks.includes(cell)) return this;
    const [row, col] = [Math.floor(cell / this.cols), cell % this.cols];
    const cost = Number(symbol) || 1;
    const shown = this.costs && cost > 1 ? "." : symbol;
    const links = "#.".includes(symbol) ? this.links.filter(({ from, to }) => from !== cell && to !== cell) : this.links;
    if (shown === this.symbolAt(cell) && cost === (this.costs?.[row][col] ?? cost) && links.length === this.links.length) return this;
    const [lines, costs] = [this.lines.slice(), this.costs?.slice()];
    lines[row] = lines[row].slice(0, col) + shown + lines[row].slice(col + 1);
    if (costs) costs[row] = costs[row].map((own, at) => (at === col ? cost : own));
    return this.with({ lines, costs, links });
  }

  /** Shifted lines of hexagons can wrap round only if they come in pairs, so this adds one where that takes nothing more. */
  paired() {
    const { hex, wrap, rows, cols, lines } = this;
    if (this.floors > 1 || this.costs || this.heights) return this;
    if (hex.endsWith("r") && ["rows", "both"].includes(wrap) && rows % 2 === 1) return this.with({ lines: [...lines, ".".repeat(cols)], rows: rows + 1 });
    if (!hex.endsWith("q") || !["cols", "both"].includes(wrap) || cols % 2 === 0) return this;
    /** @type {(cell: number) => number} */
    const moved = (cell) => cell + Math.floor(cell / cols);
    const links = this.links.map((link) => ({ ...link, from: moved(link.from), to: moved(link.to) }));
    return this.with({ lines: lines.map((line) => `${line}.`), cols: cols + 1, marks: this.marks.map(moved), links });
  }

  cleared() {
    return this.with({ lines: this.lines.map((line) => ".".repeat(line.length)), costs: undefined, heights: undefined, links: [] });
  }

  /** As a JSON map. */
  text(indent = 0) {
    const { rows, cols, floors, lines, costs, marks } = this;
    /** @type {(cell: number) => number[]} */
    const pointOf = (cell) => [Math.floor(cell / cols / rows), Math.floor(cell / cols) % rows, cell % cols].slice(floors > 1 ? 0 : 1);
    /** @type {(all: unknown[]) => unknown[]} */
    const byFloor = (all) => (floors > 1 ? Array.from({ length: floors }, (_, floor) => all.slice(floor * rows, (floor + 1) * rows)) : all);
    return JSON.stringify({
      [floors > 1 ? "floors" : "grid"]: byFloor(lines),
      legend: { "^": "up", ">": "right", v: "down", "<": "left" },
      costs: costs && byFloor(costs),
      heights: this.heights,
      hex: this.hex || undefined,
      wrap: this.wrap || undefined,
      links: this.links.length > 0 ? this.links.map((link) => ({ ...link, from: pointOf(link.from), to: pointOf(link.to) })) : undefined,
      start: pointOf(marks[0]),
      goals: marks.slice(1).map(pointOf),
    }, null, indent);
  }
}

/** The drawing, with those before it and those that were undone. */
class Drawings {
  /**
   * @param {Drawing} first
   * @param {() => void} onChange
   */
  constructor(first, onChange) {
    this.now = first;
    /** @type {Drawing[]} */
    this.before = [];
    /** @type {Drawing[]} */
    this.undone = [];
    this.onChange = onChange;
  }

  /**
   * Shows a drawing that is under way, and so is no step to undo.
   * @param {Drawing} drawing
   */
  draft(drawing) {
    if (drawing === this.now) return;
    this.now = drawing;
    this.onChange();
  }

  /**
   * @param {Drawing} drawing
   * @param {Drawing} previous what undoing it goes back to
   */
  commit(drawing, previous = this.now) {
    if (drawing === previous) return;
    [this.before, this.undone, this.now] = [[...this.before.slice(-499), previous], [], drawing];
    this.onChange();
  }

  undo(from = this.before, to = this.undone) {
    const drawing = from.pop();
    if (!drawing) return;
    to.push(this.now);
    this.draft(drawing);
  }

  redo() {
    this.undo(this.undone, this.before);
  }
}
