// One solver's panel. Time is the number of expansions made.

const FEW_EXPANSIONS = 20000;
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
   * @param {PackedPanel} panel
   * @param {Track[]} tracks
   * @param {Trace} trace
   */
  constructor(stage, panel, tracks, trace) {
    super(stage, panel, tracks, panel.expanded);
    this.trace = trace;
    this.rounds = panel.rounds.length > 0 ? panel.rounds : [{ step: 0, opening: 0, words: "" }];
    const { order, wall, open } = stage.replay.palette;
    /** By 16 levels of ground, then 256 of order. */
    this.closedPixels = Uint32Array.from({ length: 4096 }, (_, at) => pixel(mix(along(order, (at & 255) / 255), wall, ((at >> 8) / 15) * 0.42)));
    this.openPixel = pixel(open);
    /** For each cell, the first step that has expanded it in this round, and whether it has been opened. */
    this.closedAt = new Uint32Array(stage.land.ground.length);
    this.isOpened = new Uint8Array(stage.land.ground.length);
    /** What those hold. The end shows every round together. */
    this.shown = { round: this.rounds[0], steps: 0, openings: 0 };
  }

  /** @param {number} time */
  roundAt(time) {
    return this.rounds.reduce((latest, round) => (round.step <= time ? round : latest));
  }

  /** @param {number} time */
  catchUp(time) {
    const { cells, expansions, openingsBy } = this.trace;
    const round = this.roundAt(time);
    const key = time === this.end ? this.rounds[0] : round;
    if (key !== this.shown.round || time < this.shown.steps || (time === this.end && key !== round)) {
      this.closedAt.fill(0);
      this.isOpened.fill(0);
      this.shown = { round: key, steps: key.step, openings: round.opening };
    }
    const { shown } = this;
    for (; shown.openings < openingsBy[time]; shown.openings++) this.isOpened[cells[shown.openings]] = 1;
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
    if (level === WALL || (closed === 0 && this.isOpened[cell] === 0)) return this.stage.groundPixels[level];
    return closed === 0 ? this.openPixel : this.closedPixels[((level >> 4) << 8) | (((closed - 1) * 255) / Math.max(1, this.end - 1))];
  }

  /** @param {number} clock */
  draw(clock) {
    const time = Math.min(Math.floor(clock), this.end);
    const done = time === this.end;
    this.status.textContent = done ? this.panel.outcome : [`${grouped(time)} expanded`, this.roundAt(time).words].filter(Boolean).join("; ");
    this.status.classList.toggle("done", done);
    this.catchUp(time);
    const place = this.drawGround();
    if (this.panel.visits.length > 0) this.drawTiles(place, time);
    else if (place.size < 3 && this.end <= FEW_EXPANSIONS) this.drawDots(place, time);
    if (done) for (const track of this.tracks) this.drawTrack(place, track);
    else if (time > 0 && this.panel.visits.length === 0) this.outlineCell(this.trace.cells[this.trace.expansions[time - 1]], this.stage.replay.palette.wall);
    const { badges } = this.panel;
    const radius = Math.max(7, place.size * 0.33);
    for (const { symbol, cell, stop } of badges) {
      this.symbols.badge(symbol, this.centreOf(place, cell), radius);
      if (stop && (badges.length <= 200 || place.size >= 12)) this.symbols.number(stop, this.centreOf(place, cell), radius);
    }
    this.drawLinks(place, new Set(badges.map(({ cell }) => cell)));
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
      FACETS[facets[opening]] + (h[opening] > 1e38 ? "no link leads on from this floor" : scoresInWords(g[opening] * this.panel.unit, h[opening] * this.panel.unit, this.panel)),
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
    return [...nodes, [...this.describeLand(cell), ...marks.map(({ words }) => words)].join("; "), ...stops, ...this.describeWays(cell)];
  }

  /** @type {(cell: number, clock: number, spot?: number[]) => void} */
  pick() {}
}
