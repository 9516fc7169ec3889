// What a stroke does to the drawing, by the tool that is chosen.

/** @implements {Pencil} */
class ToolPencil {
  /**
   * @param {Drawings} drawings
   * @param {() => Chart} chart
   */
  constructor(drawings, chart) {
    this.drawings = drawings;
    this.chart = chart;
    /** @type {{before: Drawing, last: number, carries: boolean, enter: (cell: number, last: number) => Drawing} | null} */
    this.stroke = null;
  }

  /**
   * @param {number} cell
   * @param {number} reach
   */
  begin(cell, reach) {
    const { drawings } = this;
    const before = drawings.now;
    const chart = this.chart();
    // The picture may still be of the map before.
    if (chart.cols !== before.cols || chart.rows * chart.floors !== before.lines.length) return false;
    const tool = chosen("tool")[0];
    const [x, y] = chart.centre(cell);
    const distances = before.marks.map((mark) => Math.hypot(chart.centre(mark)[0] - x, chart.centre(mark)[1] - y));
    const least = distances.reduce((one, other) => Math.min(one, other));
    const mark = chosen("view")[0] !== "crowd" && least <= (reach < 0.9 ? 0 : reach) ? distances.indexOf(least) : -1;
    /** @type {(first: Drawing, carries: boolean, enter: (cell: number, last: number) => Drawing) => boolean} */
    const start = (first, carries, enter) => {
      this.stroke = { before, last: cell, carries, enter };
      drawings.draft(first);
      return true;
    };
    /** @type {(at: number) => (to: number) => Drawing} */
    const moving = (at) => (to) => (drawings.now.symbolAt(to) === "#" || drawings.now.marks.includes(to) ? drawings.now : drawings.now.with({ marks: drawings.now.marks.map((own, index) => (index === at ? to : own)) }));
    const isWall = before.symbolAt(cell) === "#";

    if (mark > 0 && before.marks.length > 2 && (tool === "goal" || tool === "erase")) return start(before.with({ marks: before.marks.filter((_, at) => at !== mark) }), false, () => drawings.now);
    if (mark >= 0) return start(before, true, moving(mark));
    if (tool === "pan") return false;
    if (tool === "goal") return start(isWall ? before : before.with({ marks: [...before.marks, cell] }), false, isWall ? () => before : moving(before.marks.length));
    if (tool === "portal") {
      return start(before, !isWall, (to) => (isWall || to === cell || before.symbolAt(to) === "#" ? before : before.with({ links: [...before.links, { from: cell, to, cost: 1, both: true }] })));
    }
    if (tool === "arrow") {
      const turned = ARROWS[ARROWS.includes(before.symbolAt(cell)) ? (ARROWS.indexOf(before.symbolAt(cell)) + 1) % 4 : 1];
      return start(before.painted(cell, turned), false, (to, last) => {
        const arrow = Math.abs(to - last) === 1 ? (to > last ? ">" : "<") : to > last ? "v" : "^";
        return drawings.now.painted(last, arrow).painted(to, arrow);
      });
    }
    // A stroke that begins on a wall takes walls away.
    const symbol = tool === "terrain" ? chosen("cost")[0] : tool === "wall" && !isWall ? "#" : ".";
    /** @type {(to: number) => Drawing} */
    const paint = (to) => (tool === "wall" && isWall && drawings.now.symbolAt(to) !== "#" ? drawings.now : drawings.now.painted(to, symbol));
    return start(paint(cell), false, paint);
  }

  /** @param {number} cell */
  move(cell) {
    const { stroke } = this;
    if (!stroke || cell === stroke.last) return;
    this.drawings.draft(stroke.enter(cell, stroke.last));
    stroke.last = cell;
  }

  /** @param {boolean} isKept */
  end(isKept) {
    const { stroke, drawings } = this;
    this.stroke = null;
    if (stroke && isKept) drawings.commit(drawings.now, stroke.before);
    else if (stroke) drawings.draft(stroke.before);
  }

  isCarrying() {
    return this.stroke?.carries ?? false;
  }
}
