import type { Place, Point, Reply } from "./types.js";

/** How a pathfinder's points and the numbers of its cells, row by row, turn into each other. */
export interface Numbering {
  rows: number;
  cols: number;
  numberOf(place: Place): number;
  pointOf(number: number): Point;
}

/** The window has every cell that is reached: its top, left, rows and columns, and then its attachments. */
export type FieldReply = Reply & { reached: number; search_us: number; window: number[] };

/** Every cell's cost to the nearest goal, or outward from `from`. Later edits do not change it. */
export class Field {
  /** How many cells have a cost. */
  readonly reached: number;
  readonly search_us: number;
  readonly warnings: string[];
  readonly #numbering: Numbering;
  readonly #window: number[];
  readonly #cost: Float64Array;
  readonly #next: Int32Array;
  readonly #goal: Int32Array;

  /** @internal */
  constructor({ reached, search_us, warnings, window }: FieldReply, attachments: ArrayBuffer[], numbering: Numbering) {
    this.reached = reached;
    this.search_us = search_us;
    this.warnings = warnings;
    this.#numbering = numbering;
    this.#window = window;
    this.#cost = new Float64Array(attachments[window[4]]);
    this.#next = new Int32Array(attachments[window[5]]);
    this.#goal = new Int32Array(attachments[window[6]]);
  }

  /** Infinity for a wall, and for a cell with no route. */
  cost(place: Place): number {
    return this.#cost[this.#indexOf(place)] ?? Infinity;
  }

  /** The first step toward the nearest goal, or back toward `from`. Null there, and where there is no route. */
  next(place: Place): Point | null {
    const next = this.#next[this.#indexOf(place)] ?? -1;
    return next < 0 ? null : this.#numbering.pointOf(next);
  }

  /** The index of the goal that those steps lead to. */
  goal(place: Place): number | null {
    return this.cost(place) === Infinity ? null : (this.#goal[this.#indexOf(place)] ?? 0);
  }

  /** Those that are reached, row by row. */
  cells(): { at: Point; cost: number }[] {
    const [top, left, , cols] = this.#window;
    const cells: { at: Point; cost: number }[] = [];
    this.#cost.forEach((cost, at) => {
      if (cost !== Infinity) cells.push({ at: this.#numbering.pointOf((top + Math.floor(at / cols)) * this.#numbering.cols + left + (at % cols)), cost });
    });
    return cells;
  }

  /** Of all the map's cells, row by row. */
  costs(): Float64Array {
    return this.#spread(this.#cost, new Float64Array(this.#numbering.rows * this.#numbering.cols).fill(Infinity));
  }

  /** For each of those, the index of the next, or -1. */
  steps(): Int32Array {
    return this.#spread(this.#next, new Int32Array(this.#numbering.rows * this.#numbering.cols).fill(-1));
  }

  #spread<Numbers extends Float64Array | Int32Array>(own: Numbers, all: Numbers): Numbers {
    const [top, left, rows, cols] = this.#window;
    for (let row = 0; row < rows; row++) all.set(own.subarray(row * cols, (row + 1) * cols), (top + row) * this.#numbering.cols + left);
    return all;
  }

  /** Past the end, outside the window. */
  #indexOf(place: Place): number {
    const [top, left, rows, cols] = this.#window;
    const number = this.#numbering.numberOf(place);
    const row = Math.floor(number / this.#numbering.cols) - top;
    const col = (number % this.#numbering.cols) - left;
    return row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : rows * cols;
  }
}
