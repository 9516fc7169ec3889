// A flow field: each cell in the colour of its cost, with an arrow for its next step.

class FieldView extends MapView {
  /**
   * @param {Stage} stage
   * @param {Frame} frame
   * @param {PackedPanel} panel
   * @param {{costs: Float64Array, steps: Int32Array, isSight?: boolean}} field
   */
  constructor(stage, frame, panel, field) {
    super(stage, frame, panel, [], 0);
    this.field = field;
    this.dearest = field.costs.reduce((most, cost) => (cost < Infinity && cost > most ? cost : most), Number.MIN_VALUE);
    this.pixels = Uint32Array.from({ length: 256 }, (_, at) => pixel(along(stage.replay.palette.order, at / 255)));
  }

  /**
   * @param {number} cell
   * @param {number} level
   */
  pixelOf(cell, level) {
    const cost = this.field.costs[cell];
    return level === WALL || cost === Infinity ? this.stage.groundPixels[level] : this.pixels[Math.round((255 * cost) / this.dearest)];
  }

  draw() {
    const place = this.drawGround();
    const { steps } = this.field;
    for (const cell of place.size >= 10 ? this.visibleCells(place) : []) if (steps[cell] >= 0) this.pointToward(place, cell, steps[cell]);
    this.drawBadges(place);
  }

  /** @param {number} cell */
  describe(cell) {
    const cost = this.field.costs[cell];
    if (this.field.isSight) return [cost < Infinity ? `in sight, ${significant(cost, 4)} away` : "out of sight"];
    return [cost < Infinity ? `cost to the goal ${significant(cost, 6)}` : "no route to the goal", ...this.describeLand(cell), ...this.describeWays(cell)];
  }

  pick() {}
}
