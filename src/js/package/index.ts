// The package. docs/javascript.md is the manual.

import packed from "gridpath.wasm";
import { XzReadableStream } from "xz-decompress";

import { GridpathError } from "./error.js";
import { Instance } from "./instance.js";
import { Pathfinder } from "./pathfinder.js";
import { join } from "./streams.mjs";
import type { Solver } from "./types.js";

export type * from "./types.js";
export type { Field } from "./field.js";
export type { Fleet } from "./fleet.js";
export type { Pathfinder };
export { GridpathError };

export interface Gridpath {
  version: string;
  solvers: Solver[];
  Pathfinder: typeof Pathfinder;
}

async function compile(): Promise<Gridpath> {
  Instance.module = await WebAssembly.compile(join(await new Response(new XzReadableStream(new Blob([packed as BlobPart]).stream())).arrayBuffer()));
  return { ...Instance.withRoom().call<Pick<Gridpath, "version" | "solvers">>("js_about", {}), Pathfinder };
}

let loaded: Promise<Gridpath> | undefined;

/** Compiles the WebAssembly, which lies within this module, once. Every call after that is synchronous. */
export function load(): Promise<Gridpath> {
  return (loaded ??= compile().catch((error) => {
    throw new GridpathError("system", `WebAssembly cannot start here (${error}); use a newer browser, or add 'wasm-unsafe-eval' to script-src in the page's Content-Security-Policy`);
  }));
}
