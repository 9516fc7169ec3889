// What the page asks of its worker, and is told.

import type { Answer, Options, Solver } from "../package/types.js";

export type Question =
  | { kind: "solvers" }
  | { kind: "read"; map: string | ArrayBuffer; options: Options }
  | { kind: "generate"; what: string; rows: number; cols: number; seed: number }
  | Run;

export interface Run {
  kind: "run";
  /** A JSON map with a start and goals. */
  map: string;
  view: string;
  /** One for each panel. Those that say so use the formula. */
  solvers: { options: Options; query: object; takesFormula: boolean }[];
  formula: string;
  agents: number;
}

export interface Outcome extends Partial<Omit<Answer, "status">> {
  status?: string;
  replay: Replay;
  /** Sentences: the guarantee and why, or why there is no route. */
  words?: string[];
  /** Why this solver did not run. */
  refusal?: string;
  field?: { costs: Float64Array; steps: Int32Array; isSight?: boolean };
}

export interface Result {
  outcomes: Outcome[];
  /** What the command needs besides the map. */
  estimates?: Float64Array;
  agents?: { start: number[]; goal: number[] }[];
  formulaFault?: string;
}

/** A JSON map as gridpath writes it. */
export interface Reading {
  text: string;
  warnings: string[];
}

export interface Replies {
  solvers: Solver[];
  read: Reading;
  generate: Reading;
  run: Result;
}
