// Where cells lie on the page, in cell widths: floors side by side, and hexagons in shifted lines.

const BETWEEN_HEX_LINES = Math.sqrt(3) / 2;

class Chart {
  /** @param {Replay} replay */
  constructor({ rows, cols, floors, across, hex }) {
    this.rows = rows;
    this.cols = cols;
    this.floors = floors;
    this.across = across;
    this.shiftsRows = hex.endsWith("r");
    this.shiftsCols = hex.endsWith("q");
    this.shiftedParity = hex.startsWith("odd") ? 1 : 0;
    /** From one column to the next, and from one row. */
    this.pitch = [this.shiftsCols ? BETWEEN_HEX_LINES : 1, this.shiftsRows ? BETWEEN_HEX_LINES : 1];
    this.floorWidth = cols * this.pitch[0] + (this.shiftsRows ? 0.5 : 0);
    this.floorHeight = rows * this.pitch[1] + (this.shiftsCols ? 0.5 : 0);
    this.gap = floors > 1 ? Math.max(1, (across * cols) / 24) : 0;
    this.width = across * (this.floorWidth + this.gap) - this.gap;
    this.height = Math.ceil(floors / across) * (this.floorHeight + this.gap);
  }

  get isHex() {
    return this.shiftsRows || this.shiftsCols;
  }

  /** @param {number} floor */
  corner(floor) {
    return [(floor % this.across) * (this.floorWidth + this.gap),
      this.gap + Math.floor(floor / this.across) * (this.floorHeight + this.gap)];
  }

  /** @param {number} cell */
  place(cell) {
    const line = Math.floor(cell / this.cols);
    return { floor: Math.floor(line / this.rows), row: line % this.rows, col: cell % this.cols };
  }

  /** @param {number} cell */
  inWords(cell) {
    const { floor, row, col } = this.place(cell);
    return `${this.floors > 1 ? `floor ${floor}, ` : ""}row ${row}, col ${col}`;
  }

  /** @param {number} cell */
  centre(cell) {
    const { floor, row, col } = this.place(cell);
    const [left, top] = this.corner(floor);
    return [left + (col + 0.5) * this.pitch[0] + (this.shiftsRows && row % 2 === this.shiftedParity ? 0.5 : 0),
      top + (row + 0.5) * this.pitch[1] + (this.shiftsCols && col % 2 === this.shiftedParity ? 0.5 : 0)];
  }

  /**
   * The cell around a point, or -1.
   * @param {number} x
   * @param {number} y
   */
  cellAt(x, y) {
    const floor = Math.max(0, Math.min(this.across - 1, Math.floor((x + this.gap / 2) / (this.floorWidth + this.gap)))) +
      this.across * Math.max(0, Math.floor((y - this.gap / 2) / (this.floorHeight + this.gap + (this.floors > 1 ? 0 : 1))));
    const [left, top] = this.corner(floor);
    let [nearest, least] = [-1, this.isHex ? 0.58 : 0.5];
    for (let at = 0; at < 9 && floor < this.floors; at++) {
      const row = Math.floor((y - top) / this.pitch[1]) + Math.floor(at / 3) - 1;
      const col = Math.floor((x - left) / this.pitch[0]) + (at % 3) - 1;
      if (row < 0 || row >= this.rows || col < 0 || col >= this.cols) continue;
      const cell = (floor * this.rows + row) * this.cols + col;
      const [across, down] = this.centre(cell).map((middle, axis) => Math.abs(middle - [x, y][axis]));
      const distance = this.isHex ? Math.hypot(across, down) : Math.max(across, down);
      if (distance <= least) [nearest, least] = [cell, distance];
    }
    return nearest;
  }

  /**
   * A cell's corners, from its centre.
   * @returns {number[][]}
   */
  outline() {
    if (!this.isHex) return [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
    return [0, 1, 2, 3, 4, 5].map((corner) => {
      const angle = ((corner + (this.shiftsRows ? 0.5 : 0)) * Math.PI) / 3;
      return [Math.cos(angle) / Math.sqrt(3), Math.sin(angle) / Math.sqrt(3)];
    });
  }
}
