// JavaScript's values, as the WebAssembly takes them.

import { GridpathError } from "./error.js";
import type { Rows } from "./instance.js";
import { bytesOf } from "./services.js";
import type { MapSource, Query } from "./types.js";

const LIMITS = ["max_cost", "max_expanded", "timeout", "path_limit", "max_climb", "max_drop"];

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

/** JSON has null for what is not finite, which would pass for an option that was not given. */
export function asJson(value: unknown): string {
  return JSON.stringify(value, (key, own) => {
    if (typeof own === "bigint") return Number(own);
    if (own === Infinity) return LIMITS.includes(key) ? null : "wall";
    if (typeof own === "function" || (typeof own === "number" && !Number.isFinite(own))) return String(own);
    if (own instanceof Map) return Object.fromEntries(own);
    return ArrayBuffer.isView(own) || own instanceof Set ? Array.from(own as Iterable<unknown>) : own;
  });
}

/** Of rows, or of floors of rows; nothing for anything else. */
function rowsOf(value: unknown, what: string): Rows | undefined {
  if (!Array.isArray(value) || !isList(value[0])) return undefined;
  const rows: unknown[] = isList(value[0][0]) ? value.flat() : value;
  const first = rows[0] as ArrayLike<unknown>;
  if (typeof first[0] !== "number" && typeof first[0] !== "boolean") return undefined;
  const uneven = rows.findIndex((row) => !isList(row) || row.length !== first.length);
  if (uneven < 0) return rows as Rows;
  throw new GridpathError("bad_map", `row ${uneven} of ${what} does not have the ${first.length} numbers of row 0; make them equally long`);
}

/** Doubles with their `rows` and `cols`, or else the bytes of a file. */
export function mapAsData(map: MapSource): { data: Uint8Array | Rows; rows?: number; cols?: number; floors?: number } {
  if (typeof map === "string" || map instanceof ArrayBuffer) return { data: bytesOf(map) };
  const isFlat = ArrayBuffer.isView(map) || (Array.isArray(map) && typeof map[0] === "number");
  if (typeof map !== "object" || map === null || isFlat) {
    throw new GridpathError("bad_map", "this is no map; give rows of costs, { rows, cols, costs }, the lines of a typed map, or a file's text or ArrayBuffer");
  }
  if (Array.isArray(map) && map.every((line) => typeof line === "string")) return { data: bytesOf(map.join("\n")) };
  const nested = rowsOf(map, "the map");
  if (nested) {
    const { length } = map as unknown[];
    return { data: nested, rows: nested.length, cols: nested[0].length, floors: nested[0] === (map as unknown[])[0] ? undefined : length };
  }
  if (!("costs" in map) || "grid" in map || "floors" in map) return { data: bytesOf(JSON.stringify(map)) };
  const { rows, cols, costs } = map as { rows: number; cols: number; costs: ArrayLike<number> };
  if (Number.isInteger(rows) && Number.isInteger(cols) && isList(costs) && costs.length === rows * cols) return { data: [costs], rows, cols };
  throw new GridpathError("bad_map", `{ rows, cols, costs } has ${costs?.length} costs for ${rows} rows of ${cols}; give one flat list, with a cost for each cell`);
}

export function estimatesAsData(estimates: NonNullable<Query["estimates"]>, rows: number, cols: number): Rows {
  if (typeof estimates === "function") return [Float64Array.from({ length: rows * cols }, (_, at) => estimates(Math.floor(at / cols), at % cols))];
  const nested = rowsOf(estimates, "the estimates");
  if (nested?.length === rows && nested[0].length === cols) return nested;
  if (!nested && isList(estimates) && estimates.length === rows * cols) return [estimates as ArrayLike<number>];
  throw new GridpathError("bad_value", `"estimates" do not have the shape of the map, ${rows}x${cols}; give a number for each cell, or a function of a row and a column`, { option: "estimates" });
}
