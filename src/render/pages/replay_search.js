// One solver's panel. Time is the number of expansions made.

const FEW_EXPANSIONS = 20000;
/** In pixels. */
const SMALLEST_SCORED = 34;
const FACETS = ["n", "e", "s", "w", "ne", "se", "sw", "nw"].map((name) => `heading ${name}: `).concat("", "from the goal: ");

/**
 * g, h and the f that was used, with enough digits that they add up as they are shown.
 * @param {number} g
 * @param {number} h
 * @param {PackedPanel} panel
 */
function scoresInWords(g, h, { gWeight, hWeight, unit, countsSteps }) {
  const f = gWeight * g + hWeight * h;
  const weight = Number(hWeight.toPrecision(6));
  // They were stored to seven digits.
  const most = 5 - Math.floor(Math.log10(Math.max(g, h, unit)));
  const least = Math.min(most, Math.max(Math.abs(Math.log10(unit)) < 9 ? 2 : -Infinity, 2 - Math.floor(Math.log10(unit))));
  let shown = [g, h, f];
  for (let decimals = least; decimals <= Math.min(most, least + 3); decimals++) {
    const [ownG, ownH, ownF] = [g, h, f].map((score) => Math.round(score * 10 ** decimals) / 10 ** decimals);
    shown = [ownG, ownH, gWeight * ownG + weight * ownH];
    if (Math.abs(shown[2] - ownF) < 1e-6 / 10 ** decimals) break;
  }
  const isLost = (g > 0 && shown[0] === 0) || (h > 0 && shown[1] === 0);
  const [gText, hText, fText] = isLost ? [g, h, f].map((score) => significant(score, 6)) : shown.map((score) => significant(score, 12));
  if (countsSteps) return `g ${gText}, in steps`;
  const formula = gWeight === 0 ? " = h" : weight === 1 ? "" : ` = g + ${weight} \u00d7 h`;
  return `g ${gText}   h ${hText}   f ${fText}${formula}${isLost ? ", roughly" : ""}`;
}

class SearchView extends MapView {
  /**
   * @param {Stage} stage
   * @param {Frame} frame
   * @param {PackedPanel} panel
   * @param {Track[]} tracks
   * @param {Trace} trace
   */
  constructor(stage, frame, panel, tracks, trace) {
    super(stage, frame, panel, tracks, panel.expanded);
    this.trace = trace;
    this.rounds = panel.rounds.length > 0 ? panel.rounds : [{ step: 0, opening: 0, words: "" }];
    const { order, wall, open, dearest } = stage.replay.palette;
    /** By 16 levels of ground, then 256 of order. */
    this.closedPixels = Uint32Array.from({ length: 4096 }, (_, at) => pixel(mix(along(order, (at & 255) / 255), wall, ((at >> 8) / 15) * 0.42)));
    this.openPixels = Uint32Array.from({ length: 16 }, (_, at) => pixel(mix(open, dearest, (at / 15) * 0.6)));
    /** For each cell, the first step that has expanded it in this round, and 1 more than its cheapest opening. */
    this.closedAt = new Uint32Array(stage.land.ground.length);
    this.openedAs = new Uint32Array(stage.land.ground.length);
    /** What those hold. The end shows every round together. */
    this.shown = { round: this.rounds[0], steps: 0, openings: 0 };
  }

  /** @param {number} time */
  roundAt(time) {
    return this.rounds.reduce((latest, round) => (round.step <= time ? round : latest));
  }

  /** @param {number} time */
  catchUp(time) {
    const { cells, expansions, openingsBy, g } = this.trace;
    const round = this.roundAt(time);
    const key = time === this.end ? this.rounds[0] : round;
    if (key !== this.shown.round || time < this.shown.steps || (time === this.end && key !== round)) {
      this.closedAt.fill(0);
      this.openedAs.fill(0);
      this.shown = { round: key, steps: key.step, openings: round.opening };
    }
    const { shown } = this;
    for (; shown.openings < openingsBy[time]; shown.openings++) {
      const known = this.openedAs[cells[shown.openings]];
      if (known === 0 || this.panel.isStack || g[shown.openings] < g[known - 1]) this.openedAs[cells[shown.openings]] = shown.openings + 1;
    }
    for (; shown.steps < time; shown.steps++) {
      const cell = cells[expansions[shown.steps]];
      if (this.closedAt[cell] === 0) this.closedAt[cell] = shown.steps + 1;
    }
  }

  /**
   * @param {number} cell
   * @param {number} level
   */
  pixelOf(cell, level) {
    const closed = this.closedAt[cell];
    if (level === WALL || (closed === 0 && this.openedAs[cell] === 0)) return this.stage.groundPixels[level];
    return closed === 0 ? this.openPixels[level >> 4] : this.closedPixels[((level >> 4) << 8) | (((closed - 1) * 255) / Math.max(1, this.end - 1))];
  }

  /** @param {number} clock */
  draw(clock) {
    const time = Math.min(Math.floor(clock), this.end);
    const done = time === this.end;
    this.status.textContent = done ? this.panel.outcome : [`${grouped(time)} expanded`, this.roundAt(time).words].filter(Boolean).join("; ");
    this.status.classList.toggle("done", done);
    this.catchUp(time);
    const { openList } = this.frame;
    openList.hidden = !this.stage.showsScores || this.panel.visits.length > 0;
    if (!openList.hidden) openList.textContent = this.openListInWords(time);
    const place = this.drawGround();
    const isWrittenOn = this.stage.showsScores && place.size >= SMALLEST_SCORED;
    if (this.trace.overestimated.length > 0) this.drawOverestimates(place);
    if (this.panel.visits.length > 0) this.drawTiles(place, time);
    else if (place.size < 3 && this.end <= FEW_EXPANSIONS) this.drawDots(place, time);
    if (done) for (const track of this.tracks) this.drawTrack(place, track, undefined, this.stage.showsScores ? 3 : undefined);
    else if (time > 0 && this.panel.visits.length === 0) this.outlineCell(this.trace.cells[this.trace.expansions[time - 1]], this.stage.replay.palette.wall);
    this.drawBadges(place, isWrittenOn ? place.size / 8 + 3 : undefined);
    if (this.stage.showsScores && place.size >= 10 && this.panel.visits.length === 0) this.drawScores(place, time);
  }

  /**
   * A dot in a corner of each; or where cells are small, in some of them.
   * @param {ReturnType<MapView["placement"]>} place
   */
  drawOverestimates(place) {
    const { overestimated } = this.trace;
    const { cols } = this.stage.chart;
    const stride = Math.ceil(6 / place.size);
    const [aside, radius] = [place.size >= 14 ? place.size * 0.3 : 0, Math.max(1.3, Math.min(5, place.size * 0.13))];
    const path = new Path2D();
    for (let cell = overestimated.indexOf(1), last = -1; cell >= 0; cell = overestimated.indexOf(1, cell + 1)) {
      const block = cell - (cell % cols) + Math.floor((cell % cols) / stride);
      if (Math.floor(cell / cols) % stride !== 0 || block === last) continue;
      const [x, y] = this.centreOf(place, cell);
      if (x > 0 && y > 0 && x < place.width && y < place.height) addDisc(path, [x - aside, y + aside * 0.5], radius);
      last = block;
    }
    this.symbols.fill(path, css(this.stage.replay.palette.over));
  }

  /** @param {number} opening */
  scoresOf(opening) {
    const [g, h] = [this.trace.g[opening] * this.panel.unit, this.trace.h[opening] * this.panel.unit];
    return { g, h, f: this.panel.gWeight * g + this.panel.hWeight * h };
  }

  /**
   * An arrow toward each cell's parent and, where there is room, g and h above it and f below.
   * @param {ReturnType<MapView["placement"]>} place
   * @param {number} time
   */
  drawScores(place, time) {
    const { cells, expansions, times } = this.trace;
    const side = place.size * (this.stage.chart.isHex ? 0.72 : 1);
    const size = Math.min(18, side * 0.25);
    const firstStep = this.roundAt(time).step;
    for (const cell of this.visibleCells(place)) {
      const opening = this.openedAs[cell] - 1;
      if (opening < 0) continue;
      const isWrittenOn = place.size >= SMALLEST_SCORED;
      if (this.panel.hasParents && times[opening] > firstStep) this.pointToward(place, cell, cells[expansions[times[opening] - 1]], isWrittenOn ? 0.12 : 0.25);
      if (!isWrittenOn) continue;
      const [x, y] = this.centreOf(place, cell);
      Object.values(this.scoresOf(opening)).forEach((score, at) => {
        const font = `${at === 2 ? "bold " : ""}${size}px sans-serif`;
        Object.assign(this.pen, { font, textAlign: ["left", "right", "center"][at], textBaseline: "alphabetic", fillStyle: css(this.inkOn(cell)) });
        this.pen.fillText(score > 1e37 ? "\u221e" : significant(score, side >= 84 ? 4 : 3), x + [-0.46, 0.46, 0][at] * side, y + (at === 2 ? side * 0.44 : size - side * 0.48), side * (at === 2 ? 0.9 : 0.44));
      });
    }
  }

  /**
   * The openings that wait at some time, next first.
   * @param {number} time
   */
  openListAt(time) {
    const { cells, facets, expansions, openingsBy } = this.trace;
    const round = this.roundAt(time);
    /** @type {(opening: number) => number} */
    const nodeOf = (opening) => cells[opening] * 16 + facets[opening];
    /** @type {number[]} */
    const stack = [];
    /** @type {Map<number, number>} */
    const waiting = new Map();
    for (let step = round.step, opening = round.opening; step <= time; step++) {
      for (; opening < openingsBy[step]; opening++) this.panel.isStack ? stack.push(opening) : waiting.set(nodeOf(opening), opening);
      if (step === time) break;
      while (stack[stack.length - 1] >= expansions[step]) stack.pop();
      waiting.delete(nodeOf(expansions[step]));
    }
    if (this.panel.isStack) return stack.reverse();
    // Among equals, the search itself shows which came next.
    const turns = new Map();
    for (let step = this.end - 1; step >= time; step--) if (waiting.has(nodeOf(expansions[step]))) turns.set(nodeOf(expansions[step]), step);
    /** @type {(opening: number) => number[]} */
    const rankOf = (opening) => [Number(this.scoresOf(opening).f.toPrecision(6)), turns.get(nodeOf(opening)) ?? this.end, this.trace.h[opening], opening];
    const ranks = [...waiting.values()].map(rankOf).sort((one, other) => one[0] - other[0] || one[1] - other[1] || one[2] - other[2] || one[3] - other[3]);
    return ranks.map((rank) => rank[3]);
  }

  /** @param {number} time */
  openListInWords(time) {
    const open = this.openListAt(time);
    const nodes = open.slice(0, 100).map((opening) => {
      const { floor, row, col } = this.stage.chart.place(this.trace.cells[opening]);
      return `${this.stage.chart.floors > 1 ? `${floor},` : ""}${row},${col} (${this.scoresOf(opening).f < 1 ? significant(this.scoresOf(opening).f, 3) : grouped(this.scoresOf(opening).f, 2)})`;
    });
    return open.length === 0 ? "The open list is empty." : `${grouped(open.length)} open, next first (f):  ${nodes.join("  ")}${open.length > nodes.length ? "  \u2026" : ""}`;
  }

  /**
   * Those that have been visited, with the latest in bold.
   * @param {ReturnType<MapView["placement"]>} place
   * @param {number} time
   */
  drawTiles(place, time) {
    const visits = this.panel.visits.filter(([step]) => step < time);
    /** @type {Map<number, number>} by the first cell */
    const numbers = new Map();
    visits.forEach(([, first, last], at) => {
      const [isNew, isLatest] = [!numbers.has(first), at === visits.length - 1 && time < this.end];
      if (isNew) numbers.set(first, numbers.size + 1);
      if ((isNew && place.size >= 0.8) || isLatest) this.symbols.tile(this.centreOf(place, first), this.centreOf(place, last), numbers.get(first) ?? 0, isLatest ? 3 : 1);
    });
  }

  /**
   * A few expansions on a large map, such as jump points, would be too small to see.
   * @param {ReturnType<MapView["placement"]>} place
   * @param {number} time
   */
  drawDots(place, time) {
    const { cells, expansions } = this.trace;
    for (let at = 0; at < time; at++) {
      if (at % Math.ceil(this.end / 64) === 0) this.pen.fillStyle = css(along(this.stage.replay.palette.order, at / this.end));
      const [x, y] = this.centreOf(place, cells[expansions[at]]);
      this.pen.fillRect(x - 1.5, y - 1.5, 3, 3);
    }
  }

  /**
   * Each node of a cell that has been expanded by some time, or is on the open list then, with its own scores.
   * @param {number} cell
   * @param {number} clock
   */
  describeNodes(cell, clock) {
    const time = Math.min(Math.floor(clock), this.end);
    const { cells, expansions, openingsBy, facets, g, h } = this.trace;
    /** @type {Map<number, number>} the step that expands each opening */
    const steps = new Map();
    expansions.forEach((opening, at) => cells[opening] === cell && steps.set(opening, at + 1));
    /** @type {Map<number, number>} the latest opening of each facet */
    const latest = new Map();
    for (let at = cells.indexOf(cell, this.roundAt(time).opening); at >= 0 && at < openingsBy[time]; at = cells.indexOf(cell, at + 1)) latest.set(facets[at], at);
    const later = [...steps.values()].find((step) => step > time);
    /** @type {(opening: number, fate: string, when: number) => string[]} */
    const node = (opening, fate, when) => [
      FACETS[facets[opening]] + (h[opening] > 1e38 ? "no way leads on from here" : scoresInWords(g[opening] * this.panel.unit, h[opening] * this.panel.unit, this.panel)),
      [fate, this.roundAt(when).words].filter(Boolean).join("; "),
    ];
    const nodes = [...steps].filter(([, step]) => step <= time).map(([opening, step]) => node(opening, `expanded at step ${grouped(step)}`, step - 1));
    for (const opening of latest.values()) {
      const step = steps.get(opening) ?? (latest.size === 1 ? later : undefined);
      if (step === undefined || step > time) nodes.push(node(opening, `on the open list${step ? `; expanded later, at step ${grouped(step)}` : ""}`, time));
    }
    const round = this.roundAt(time);
    const leftOver = round.opening > 0 ? cells.lastIndexOf(cell, round.opening - 1) : -1;
    if (nodes.length === 0 && leftOver >= 0) {
      const own = this.rounds.reduce((found, one) => (one.opening <= leftOver ? one : found));
      nodes.push([node(leftOver, "", time)[0], `left on the open list; ${own.words}`]);
    }
    if (nodes.length === 0) return time === this.end ? ["never on the open list"] : ["not reached yet", later ? `expanded later, at step ${grouped(later)}` : "never expanded"];
    const most = window.innerWidth > 600 ? 9 : 3;
    return (nodes.length <= most + 1 ? nodes : [nodes[0], [`${nodes.length - most} more nodes are left out`], ...nodes.slice(1 - most)]).flat();
  }

  /**
   * @param {number} cell
   * @param {number} clock
   */
  describe(cell, clock) {
    const marks = this.stage.replay.legend.filter(({ symbol }) => this.panel.badges.some((badge) => badge.cell === cell && badge.symbol === symbol));
    if (marks.some(({ symbol }) => symbol === "avoid")) return ["avoided"];
    const nodes = this.stage.land.ground[cell] > TOO_TIGHT ? this.describeNodes(cell, clock) : [];
    const stops = this.panel.badges.filter((badge) => badge.cell === cell && badge.stop).map(({ stop, legCost }) => `stop ${stop}, after a leg that costs ${significant(legCost ?? 0, 6)}`);
    if (this.trace.overestimated[cell]) nodes.push("h is over the true cost here");
    return [...nodes, [...this.describeLand(cell), ...marks.map(({ words }) => words)].join("; "), ...stops, ...this.describeWays(cell)];
  }

  /** @type {(cell: number, clock: number, spot?: number[]) => void} */
  pick() {}
}
