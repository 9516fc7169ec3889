import { GridpathError } from "./error.js";
import type { FleetState, FleetStep, Places, Point, Task } from "./types.js";

type Ask = (orders: object) => FleetState & FleetStep & { added: number[] };

/** Robots that take task after task, and never collide. It keeps the map as it was when it was made. */
export class Fleet implements FleetState {
  cells!: Point[];
  headings!: string;
  goals!: (Point | null)[];
  steps!: number;
  tasks_done!: number;
  tasks_open!: number;

  /** Nothing once it is freed. */
  #ask: Ask | undefined;

  /** @internal */
  constructor(ask: Ask, beginning: object) {
    this.#ask = ask;
    this.#order(beginning);
  }

  /** This keeps frameworks from wrapping it in a proxy. */
  get [Symbol.toStringTag](): string {
    return "Fleet";
  }

  /** A point, several to visit in order, or those with their waits. Returns the task's number. */
  add(task: Places | Task): number {
    return this.#order({ tasks: [task ?? null] }).added[0];
  }

  /** Gives every robot's next action. Those that are `held` up only wait, and the others allow for that. */
  step(held: readonly number[] = []): FleetStep {
    const { actions, done, dropped, warnings } = this.#order({ step: true, held });
    return { actions, done, dropped, warnings };
  }

  /** Gives its memory back at once. Without this, it goes with its pathfinder. */
  free(): void {
    this.#ask?.({ end: true });
    this.#ask = undefined;
  }

  #order(orders: object): FleetStep & { added: number[] } {
    if (!this.#ask) throw new GridpathError("misuse", "this fleet has been freed; make a new one");
    const reply = this.#ask(orders);
    ({ cells: this.cells, headings: this.headings, goals: this.goals, steps: this.steps, tasks_done: this.tasks_done, tasks_open: this.tasks_open } = reply);
    return reply;
  }
}
