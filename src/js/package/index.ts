// The package. docs/javascript.md is the manual.

import { inflateSync } from "fflate";
import deflated from "gridpath.wasm";

import { GridpathError } from "./error.js";
import { Instance } from "./instance.js";
import { Pathfinder } from "./pathfinder.js";
import type { Solver } from "./types.js";

export type * from "./types.js";
export type { Field } from "./field.js";
export type { Pathfinder };
export { GridpathError };

export interface Gridpath {
  version: string;
  solvers: Solver[];
  Pathfinder: typeof Pathfinder;
  /** A JSON map with a start and a goal that are joined. A seed gives the same map as it does in the command. */
  generate(kind: "random" | "maze" | "rooms" | "caves" | "terrain", rows: number, cols: number, seed?: number): string;
}

function generate(kind: string, rows: number, cols: number, seed = 1): string {
  if (![rows, cols, seed].every((number) => Number.isInteger(number) && number >= 0 && number < 2 ** 31)) {
    throw new GridpathError("bad_value", `a map cannot be ${rows}x${cols} with the seed ${seed}; give whole numbers`);
  }
  return Instance.withRoom().call("generate", { text: String(kind) }, rows, cols, seed);
}

async function compile(): Promise<Gridpath> {
  Instance.module = await WebAssembly.compile(inflateSync(deflated) as BufferSource);
  return { ...Instance.withRoom().call<Pick<Gridpath, "version" | "solvers">>("about", {}), Pathfinder, generate };
}

let loaded: Promise<Gridpath> | undefined;

/** Compiles the WebAssembly, which lies within this module, once. Every call after that is synchronous. */
export function load(): Promise<Gridpath> {
  return (loaded ??= compile());
}
