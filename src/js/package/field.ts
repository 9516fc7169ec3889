import { NOTHING, type Instance } from "./instance.js";
import type { Place, Point, Reply } from "./types.js";

/** How a pathfinder's points and the numbers of its cells, row by row, turn into each other. */
export interface Numbering {
  rows: number;
  cols: number;
  numberOf(place: Place): number;
  pointOf(number: number): Point;
}

export type FieldReply = Reply & { search_us: number; address: number };

/** The least window that has every cell which is reached. */
interface Copy {
  top: number;
  left: number;
  rows: number;
  cols: number;
  cost: Float64Array;
  next: Int32Array;
  goal: Int32Array;
}

/** Every cell's cost to the nearest goal, or outward from `from`. Later edits do not change it. */
export class Field {
  readonly search_us: number;
  readonly warnings: string[];
  readonly #numbering: Numbering;
  /** It lies in the WebAssembly until all its cells are asked for, or memory is short. */
  readonly #instance: Instance;
  readonly #address: number;
  #copy: Copy | undefined;

  /** @internal */
  constructor({ search_us, warnings, address }: FieldReply, instance: Instance, numbering: Numbering) {
    this.search_us = search_us;
    this.warnings = warnings;
    this.#numbering = numbering;
    this.#instance = instance;
    this.#address = address;
    instance.makeRoomForFields();
    instance.fields.set(address, Field.#mover(new WeakRef(this)));
    instance.forgotten.register(this, instance.releaser("js_drop", address), this);
  }

  /** This keeps frameworks from wrapping it in a proxy. */
  get [Symbol.toStringTag](): string {
    return "Field";
  }

  /** How many cells have a cost. */
  get reached(): number {
    return this.#copied().cost.reduce((count, cost) => count + Number(cost < Infinity), 0);
  }

  /** Infinity for a wall, and for a cell with no route. */
  cost(place: Place): number {
    return this.#read(place, false, 0);
  }

  /** The first step toward the nearest goal, or back toward `from`. Null there, and where there is no route. */
  next(place: Place): Point | null {
    const next = this.#read(place, false, 1);
    return next < 0 ? null : this.#numbering.pointOf(next);
  }

  /** The index of the goal that those steps lead to. */
  goal(place: Place): number | null {
    return this.cost(place) === Infinity ? null : this.#read(place, true, 1);
  }

  /** Those that are reached, row by row. */
  cells(): { at: Point; cost: number }[] {
    const { top, left, cols, cost: costs } = this.#copied();
    const cells: { at: Point; cost: number }[] = [];
    costs.forEach((cost, at) => {
      if (cost !== Infinity) cells.push({ at: this.#numbering.pointOf((top + Math.floor(at / cols)) * this.#numbering.cols + left + (at % cols)), cost });
    });
    return cells;
  }

  /** Of all the map's cells, row by row. */
  costs(): Float64Array {
    return this.#spread(this.#copied().cost, new Float64Array(this.#numbering.rows * this.#numbering.cols).fill(Infinity));
  }

  /** For each of those, the index of the next, or -1. */
  steps(): Int32Array {
    return this.#spread(this.#copied().next, new Int32Array(this.#numbering.rows * this.#numbering.cols).fill(-1));
  }

  static #mover(weak: WeakRef<Field>): () => void {
    return () => {
      const field = weak.deref();
      if (field) field.#copied();
    };
  }

  #copied(): Copy {
    if (this.#copy) return this.#copy;
    const instance = this.#instance;
    const [top, left, rows, cols] = instance.call<number[]>("js_copy", NOTHING, this.#address);
    const [cost, next, goal] = instance.attachments.splice(0);
    instance.forgotten.unregister(this);
    instance.releaser("js_drop", this.#address)();
    return (this.#copy = { top, left, rows, cols, cost: new Float64Array(cost), next: new Int32Array(next), goal: new Int32Array(goal) });
  }

  #spread<Numbers extends Float64Array | Int32Array>(own: Numbers, all: Numbers): Numbers {
    const { top, left, rows, cols } = this.#copied();
    for (let row = 0; row < rows; row++) all.set(own.subarray(row * cols, (row + 1) * cols), (top + row) * this.#numbering.cols + left);
    return all;
  }

  /** One of the two numbers of `js_step`. */
  #read(place: Place, wantsGoal: boolean, part: 0 | 1): number {
    const number = this.#numbering.numberOf(place);
    if (!this.#copy) {
      this.#instance.call("js_step", NOTHING, this.#address, number, Number(wantsGoal));
      return this.#instance.doubles[this.#instance.returned / 8 + part];
    }
    const { top, left, rows, cols, cost, next, goal } = this.#copy;
    const [row, col] = [Math.floor(number / this.#numbering.cols) - top, (number % this.#numbering.cols) - left];
    if (row < 0 || row >= rows || col < 0 || col >= cols) return part === 0 ? Infinity : -1;
    return (part === 0 ? cost : wantsGoal ? goal : next)[row * cols + col];
  }
}
