// JavaScript's values, as the WebAssembly takes them.

import { GridpathError } from "./error.js";
import type { Rows } from "./instance.js";
import { bytesOf } from "./services.js";
import type { MapSource, Query } from "./types.js";

const LIMITS = ["max_cost", "max_expanded", "timeout", "path_limit", "max_climb", "max_drop"];

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

function isPlain(value: object): boolean {
  return Array.isArray(value) || String(value) === "[object Object]" || Object.getPrototypeOf(value) === null;
}

/** JSON would turn what is not finite into null, and an iterator into {}, which pass for options that were not given. */
export function asJson(value: unknown): string {
  const walls = new Set<unknown>();
  function replace(this: object, key: string, own: unknown): unknown {
    if (own === Infinity && LIMITS.includes(key)) return null;
    if (own === 0 && (walls.has(this) || (key === "cost" && "at" in this))) return "wall";
    if (own === Infinity && (walls.has(this) || key === "cost")) return "wall";
    if (typeof own === "bigint") return Number(own);
    if (typeof own === "function" || (typeof own === "number" && !Number.isFinite(own))) return String(own);
    if (typeof own !== "object" || own === null || Array.isArray(own)) return own;
    const plain = key === "terrain" && own instanceof Map ? Object.fromEntries(own) : own;
    if (key === "terrain") walls.add(plain);
    return Symbol.iterator in plain ? Array.from(plain as Iterable<unknown>) : isPlain(plain) ? plain : String(plain);
  }
  try {
    return JSON.stringify(value, replace);
  } catch (error) {
    throw new GridpathError("bad_value", `a value cannot be used (${(error as Error).message.split("\n")[0]}); give points as arrays, such as [3, 4]`);
  }
}

/** Of rows, or of floors of rows, that are all equally long; nothing for anything else. */
function rowsOf(value: unknown, what: string): { rows: ArrayLike<unknown>[]; floors?: number } | undefined {
  if (!Array.isArray(value) || !isList(value[0])) return undefined;
  const requireEven = (lists: unknown[], noun: string) => {
    const { length } = lists[0] as ArrayLike<unknown>;
    const uneven = lists.findIndex((list) => !isList(list) || list.length !== length);
    if (uneven >= 0) throw new GridpathError("bad_map", `${noun} ${uneven} of ${what} is not ${length} long, as ${noun} 0 is; make them equally long`);
    return lists as ArrayLike<unknown>[];
  };
  return isList(value[0][0]) ? { rows: requireEven(requireEven(value, "floor").flat(), "row"), floors: value.length } : { rows: requireEven(value, "row") };
}

/** A typed array would take any value for some number. */
function costsIn(row: ArrayLike<unknown>, cols: number, first: number): ArrayLike<number> {
  if (!Array.isArray(row) || row.every((cost) => typeof cost === "number")) return row as ArrayLike<number>;
  return row.map((cost, at) => {
    if (cost === null || cost === "wall" || ["number", "boolean"].includes(typeof cost)) return cost === "wall" ? 0 : Number(cost);
    const cell = `${first + Math.floor(at / cols)},${at % cols}`;
    throw new GridpathError("bad_map", `the cell ${cell} is a value of the type ${typeof cost}, ${String(cost).slice(0, 20)}; give numbers, or join each row of characters into a string`);
  });
}

/** Doubles with their `rows` and `cols`, or else the bytes of a file. */
export function mapAsData(map: MapSource): { data: Uint8Array | Rows; rows?: number; cols?: number; floors?: number } {
  if (typeof map === "string" && /^[^\n{<]*\.[a-z]{3,4}$/.test(map)) {
    throw new GridpathError("bad_map", "this is the name of a file; read or fetch it, and give its text");
  }
  // Any other Uint8Array is more likely to hold costs than a file.
  const isNodeBuffer = map instanceof Uint8Array && "readUInt8" in map;
  if (typeof map === "string" || map instanceof ArrayBuffer || isNodeBuffer) return { data: bytesOf(map as string) };
  if (typeof map !== "object" || map === null || !isPlain(map) || (Array.isArray(map) && typeof map[0] === "number")) {
    const kind = Object.prototype.toString.call(map).slice(8, -1);
    throw new GridpathError("bad_map", `this ${kind} is no map; give rows of costs, { rows, cols, costs }, the lines of a typed map, or a file's text or ArrayBuffer`);
  }
  if (Array.isArray(map) && map.every((line) => typeof line === "string")) return { data: bytesOf(map.join("\n")) };
  const nested = rowsOf(map, "the map");
  if (nested) {
    const cols = nested.rows[0].length;
    return { data: nested.rows.map((row, at) => costsIn(row, cols, at)), rows: nested.rows.length, cols, floors: nested.floors };
  }
  if (!("costs" in map) || "grid" in map || Array.isArray((map as { floors?: unknown }).floors)) return { data: bytesOf(JSON.stringify(map)) };
  const { rows, cols, costs, ...others } = map as { rows: number; cols: number; costs: ArrayLike<number> };
  if (!Number.isInteger(rows) || !Number.isInteger(cols) || !isList(costs) || costs.length !== rows * cols) {
    throw new GridpathError("bad_map", `{ rows, cols, costs } has ${costs?.length} costs for ${rows} rows of ${cols}; give one flat list, with a cost for each cell`);
  }
  const [other] = Object.keys(others);
  if (other) throw new GridpathError("bad_map", `{ rows, cols, costs } also has "${other}"; give options in the second argument`);
  return { data: [costsIn(costs, cols, 0)], rows, cols };
}

export function estimatesAsData(estimates: NonNullable<Query["estimates"]>, rows: number, cols: number): Rows {
  if (typeof estimates === "function") return [Float64Array.from({ length: rows * cols }, (_, at) => estimates(Math.floor(at / cols), at % cols))];
  const nested = rowsOf(estimates, "the estimates")?.rows as Rows | undefined;
  if (nested?.length === rows && nested[0].length === cols) return nested;
  if (!nested && isList(estimates) && estimates.length === rows * cols) return [estimates as ArrayLike<number>];
  throw new GridpathError("bad_value", `"estimates" do not have the shape of the map, ${rows}x${cols}; give a number for each cell, or a function of a row and a column`, { option: "estimates" });
}
