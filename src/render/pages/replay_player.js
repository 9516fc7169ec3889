// The clock, the camera and the tooltip, which all the panels share.

/**
 * @typedef {MapView & {draw(clock: number): void, describe(cell: number, clock: number): string[],
 *   pick(cell: number, clock: number, spot?: number[]): void}} View
 */
/**
 * What a page does with a stroke, in place of panning.
 * @typedef {object} Pencil
 * @property {(cell: number, reach: number) => boolean} begin whether it takes the stroke; `reach` is a finger's, in cells
 * @property {(cell: number) => void} move
 * @property {(isKept: boolean) => void} end
 * @property {() => boolean} isCarrying whether the stroke takes something from one cell to another
 */

class Player {
  /**
   * @param {Stage} stage
   * @param {View[]} views
   */
  constructor(stage, views) {
    this.stage = stage;
    this.views = views;
    this.end = 0;
    this.time = 0;
    this.playing = false;
    this.frame = 0;
    /** @type {{view: View, event: MouseEvent} | null} where the mouse is */
    this.pointer = null;
    /** @type {{view: View, cell: number} | null} what was tapped, or reached by keys */
    this.cursor = null;
    /** @type {Pencil | null} */
    this.pencil = null;
    this.scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
    this.scores = /** @type {HTMLInputElement} */ (byId("scores"));
    this.show(stage, views);
  }

  /**
   * Goes to the end of a search, or to the start of a plan. On a map of the same shape, the camera stays.
   * @param {Stage} stage
   * @param {View[]} views
   */
  show(stage, views) {
    const isAlike = stage.chart.width === this.stage.chart.width && stage.chart.height === this.stage.chart.height;
    if (isAlike) Object.assign(stage, { zoom: this.stage.zoom, centre: this.stage.centre });
    const view = views.find(({ frame }) => frame === this.cursor?.view.frame);
    this.cursor = isAlike && view && this.cursor ? { view, cell: this.cursor.cell } : null;
    this.pointer = null;
    Object.assign(this, { stage, views, end: Math.max(...views.map(({ end }) => end)) });
    this.scrub.max = String(this.end);
    byId("clock").style.minWidth = `${2 * grouped(this.end).length + 3}ch`;
    const [first] = views;
    byId("agent-label").hidden = !(first instanceof PlanView);
    if (first instanceof PlanView) Object.assign(byId("agent"), { max: first.starts.length - 1, value: "" });
    byId("scores-label").hidden = !(first instanceof SearchView);
    this.time = stage.replay.isPlan ? 0 : this.end;
    this.layOut();
    this.setPlaying(stage.replay.isPlan && this.end > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches);
    if (this.playing) this.seek(0);
  }

  /** @param {number} time */
  seek(time) {
    this.time = Math.max(0, Math.min(this.end, time));
    this.scrub.value = String(Math.floor(this.time));
    byId("clock").textContent = `${grouped(Math.floor(this.time))} / ${grouped(this.end)}`;
    for (const view of this.views) if (view instanceof PlanView) view.follow(this.time);
    this.redraw();
  }

  /** @param {number} time */
  pauseAt(time) {
    this.setPlaying(false);
    this.seek(Math.floor(time));
  }

  /**
   * A sweep's step is a whole tile.
   * @param {number} way 1 or -1
   */
  step(way) {
    this.pauseAt(way * Math.min(...this.views.map((view) => way * view.nextTime(Math.floor(this.time), way))));
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.playing = playing;
    byId("play").textContent = playing ? "Pause" : "Play";
    cancelAnimationFrame(this.frame);
    // Pausing lands on the step that the clock shows.
    if (!playing) return this.seek(Math.floor(this.time));
    if (this.time >= this.end) this.seek(0);
    let last = performance.now();
    const tick = () => {
      const perSecond = (this.stage.replay.isPlan ? Math.max(4, this.end / 40) : Math.max(8, this.end / 10)) * Number(/** @type {HTMLSelectElement} */ (byId("speed")).value);
      const now = performance.now();
      this.seek(this.time + ((now - last) / 1000) * perSecond);
      last = now;
      if (this.time >= this.end) this.setPlaying(false);
      else this.frame = requestAnimationFrame(tick);
    };
    this.frame = requestAnimationFrame(tick);
  }

  redraw() {
    // With the whole map in view, one finger scrolls the page.
    byId("panels").classList.toggle("zoomed", this.stage.zoom > 1);
    this.stage.showsScores = this.scores.checked;
    for (const view of this.views) view.draw(this.time);
    this.cursor?.view.outlineCell(this.cursor.cell, this.stage.replay.palette.link);
    this.showTooltip();
  }

  /**
   * @param {View} view
   * @param {MouseEvent} event
   */
  cellUnder(view, event) {
    const { x, y } = view.pointOnMap(event);
    return this.stage.chart.cellAt(x, y);
  }

  showTooltip() {
    const tooltip = byId("tooltip");
    const { view, cell } = this.cursor ?? { view: this.pointer?.view, cell: this.pointer ? this.cellUnder(this.pointer.view, this.pointer.event) : -1 };
    // It would be in the way of drawing.
    tooltip.hidden = cell < 0 || (this.pencil !== null && !this.cursor && !this.scores.checked);
    if (!view || tooltip.hidden) return;
    const text = [this.stage.chart.inWords(cell), ...view.describe(cell, this.time)].join("\n");
    // A screen reader speaks every change.
    if (tooltip.textContent !== text) tooltip.textContent = text;
    const [box, [x, y]] = [view.canvas.getBoundingClientRect(), view.centreOf(view.placement(), cell)];
    const { clientX, clientY } = this.cursor || !this.pointer ? { clientX: box.left + x, clientY: box.top + y } : this.pointer.event;
    const floorY = Math.min(window.innerHeight, byId("controls").getBoundingClientRect().top);
    if (clientY < Math.max(0, box.top) || clientY > Math.min(floorY, box.bottom)) tooltip.hidden = true;
    const fitsBelow = clientY + 24 + tooltip.offsetHeight < floorY;
    tooltip.style.left = `${Math.max(8, Math.min(clientX + 16, window.innerWidth - tooltip.offsetWidth - 8))}px`;
    tooltip.style.top = `${Math.max(8, fitsBelow ? clientY + 16 : clientY - 16 - tooltip.offsetHeight)}px`;
  }

  /** @param {Player["cursor"]} cursor */
  setCursor(cursor) {
    this.cursor = cursor;
    if (!cursor) return this.redraw();
    const place = cursor.view.placement();
    const [x, y] = cursor.view.centreOf(place, cursor.cell);
    if (x > 0 && y > 0 && x < place.width && y < place.height) return this.redraw();
    this.pan(x - place.width / 2, y - place.height / 2);
  }

  /**
   * Keeps the point `around` where it is on the screen.
   * @param {number} factor
   */
  zoom(factor, around = this.stage.centre) {
    const { stage } = this;
    const change = Math.max(1 / stage.zoom, Math.min(factor, Math.max(1, 160 / this.views[0].placement().size)));
    stage.zoom *= change;
    this.lookAt(around.x + (stage.centre.x - around.x) / change, around.y + (stage.centre.y - around.y) / change);
  }

  /**
   * @param {number} right in pixels
   * @param {number} down
   */
  pan(right, down) {
    const { size } = this.views[0].placement();
    this.lookAt(this.stage.centre.x + right / size, this.stage.centre.y + down / size);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  lookAt(x, y) {
    const { width, height } = this.stage.chart;
    this.stage.centre = { x: Math.max(0, Math.min(width, x)), y: Math.max(0, Math.min(height, y)) };
    this.redraw();
  }

  /** Lays the panels out in as many columns as make the map largest, and leave room for a caption. */
  layOut() {
    const { width, height } = this.stage.chart;
    const panels = byId("panels");
    /** @param {number} across */
    const cellSize = (across) => Math.min(panels.clientWidth / across / width, (Math.max(220, panels.clientHeight / Math.ceil(this.views.length / across)) - 60) / height);
    const counts = this.views.map((_, at) => at + 1).filter((across) => across === 1 || panels.clientWidth / across >= 240);
    const fitting = counts.filter((across) => Math.ceil(this.views.length / across) * 234 <= panels.clientHeight + 14);
    const best = (fitting.length > 0 ? fitting : counts.slice(-1)).reduce((one, other) => (cellSize(other) > cellSize(one) ? other : one));
    panels.style.gridTemplateColumns = `repeat(${best}, 1fr)`;
  }

  fit() {
    this.stage.zoom = 1;
    this.lookAt(this.stage.chart.width / 2, this.stage.chart.height / 2);
  }
}
