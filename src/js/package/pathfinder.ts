import { GridpathError } from "./error.js";
import { Field, type FieldReply, type Numbering } from "./field.js";
import { Fleet } from "./fleet.js";
import { Instance, NOTHING, type Request } from "./instance.js";
import type { AgentsQuery, Answer, Cost, Edit, FieldQuery, FleetQuery, Judgement, MapSource, Matrix, Options, Place, Places, Plan, Point, Query, Search, Unit } from "./types.js";
import { asJson, estimatesAsData, mapAsData } from "./values.js";

type Line = Query & Record<string, unknown>;
type Located = { number: number; point: Point; cost: number };

/** The keys that make a line of a batch ask for something else. */
const CALLS: Record<string, string> = { field: "field", cells: "field", sources: "matrix", targets: "matrix", agents: "agents", fleet: "fleet", path: "judge", set: "set", advance: "begin" };

function isQuery(value: unknown): value is object {
  return typeof value === "object" && value !== null && !(Symbol.iterator in value);
}

/** A line of a batch, of a query and of what the call's other arguments say. Its keys alone tell what it asks for. */
function lineOf(query: unknown, own: Record<string, unknown> = {}): Line {
  if (query !== undefined && query !== null && !isQuery(query)) {
    throw new GridpathError("bad_value", `${asJson(query).slice(0, 40)} is no query; give an object, such as { start: [0, 0], goal: [2, 5] }`);
  }
  const line: Line = { ...query };
  for (const [key, value] of Object.entries(line)) {
    if (value === undefined || own[key] === value) continue;
    if (own[key] !== undefined) throw new GridpathError("bad_value", `"${key}" is given twice; leave it out of the query`, { option: key });
    if (Object.hasOwn(CALLS, key)) throw new GridpathError("bad_value", `"${key}" does not apply here; call ${CALLS[key]}()`, { option: key });
  }
  for (const [key, value] of Object.entries(own)) if (value !== undefined) line[key] = value;
  return line;
}

/** Each word has a row and a column. */
function pathIn(words: Uint32Array, first: number, count: number): Point[] {
  const path = new Array<Point>(count);
  for (let at = 0; at < count; at++) path[at] = [words[first + at] >>> 16, words[first + at] & 0xffff];
  return path;
}

/** Answers queries on one map, which may change. Misuse throws a `GridpathError`. */
export class Pathfinder {
  /** Of one floor. */
  readonly rows: number;
  readonly cols: number;
  readonly floors: number;
  /** What the map's file marked. */
  readonly start: Point | null;
  readonly goals: Point[];
  /** What there was to say about that file. Every answer repeats these. */
  readonly warnings: string[];

  readonly #instance: Instance;
  /** 0 once it is freed. */
  #address: number;
  /** Where a point of two whole numbers has its row; nothing if points are of another kind. */
  readonly #rowAxis: number | undefined;
  readonly #numbering: Numbering;
  /** The latest bare route that came whole. Most that follow differ from it only in their numbers. */
  #usual: Answer | undefined;
  #fleets = 0;

  constructor(map: MapSource, options?: Options) {
    const { name = "", coords = "rc", files = {}, ...others } = options ?? {};
    const unread = Object.entries(files).find(([, file]) => typeof file !== "string" && !(file instanceof ArrayBuffer) && !(file instanceof Uint8Array));
    if (unread) throw new GridpathError("bad_value", `"files" has neither text nor bytes for ${unread[0]}; give one of those`, { option: "files" });
    const { data, floors, ...size } = mapAsData(map);
    // A height that is not finite makes a wall, as JSON's null does.
    const heights = others.heights && JSON.parse(asJson(others.heights).replace(/"(NaN|-?Infinity)"/g, "null"));
    const legend = isQuery(others.legend) ? Object.entries(others.legend).map((pair) => pair.join("=")) : others.legend;
    const text = asJson({ ...size, name: String(name), coords: String(coords), options: { floors, ...others, heights, legend } });
    this.#instance = Instance.withRoom();
    const read = this.#instance.call<Pick<Pathfinder, "rows" | "cols" | "floors" | "goals" | "warnings"> & { start?: Point; shifted: boolean }>("js_open", { text, data, files });
    this.#address = this.#instance.returned;
    this.#instance.forgotten.register(this, this.#instance.releaser("js_close", this.#address), this);
    ({ rows: this.rows, cols: this.cols, floors: this.floors, goals: this.goals, warnings: this.warnings } = read);
    this.start = read.start ?? null;
    this.#rowAxis = this.floors > 1 ? undefined : coords === "rc" ? 0 : coords === "xy" && !read.shifted ? 1 : undefined;
    this.#numbering = { rows: this.floors * this.rows, cols: this.cols, numberOf: (place) => this.#numberOf(place), pointOf: (number) => this.#pointOf(number) };
  }

  /** This keeps frameworks from wrapping it in a proxy. */
  get [Symbol.toStringTag](): string {
    return "Pathfinder";
  }

  /** Of several goals, the cheapest to reach wins. */
  route(start: Place, goal: Places, query?: Query): Answer;
  route(query?: Query): Answer;
  route(start?: Place | Query, goal?: Places, query?: Query): Answer {
    const [from, to] = [this.#quickNumber(start), this.#quickNumber(goal)];
    if (query !== undefined || from < 0 || to < 0) return this.#answer(this.#ask(isQuery(start) && goal === undefined ? lineOf(start) : lineOf(query, { start, goal })));
    const { cols } = this;
    const full = this.#call<Answer | null>("js_route", NOTHING, from, to);
    if (full) {
      this.#usual = { ...full, path: [], warnings: [...full.warnings] };
      return this.#answer(full);
    }
    const { doubles, words, returned } = this.#instance;
    const [at, usual] = [returned / 8, this.#usual as Answer];
    const answer = { ...usual };
    answer.start = [Math.floor(from / cols), from % cols];
    answer.goal = [Math.floor(to / cols), to % cols];
    answer.cost = doubles[at];
    answer.steps = doubles[at + 1];
    answer.turns = doubles[at + 2];
    answer.expanded = doubles[at + 3];
    answer.generated = doubles[at + 4];
    answer.max_open = doubles[at + 5];
    answer.prepare_us = doubles[at + 6];
    answer.search_us = doubles[at + 7];
    answer.warnings = usual.warnings.slice();
    answer.path = pathIn(words, doubles[at + 8] / 4, answer.steps + 1);
    if (this.#rowAxis === 1) [answer.start, answer.goal].concat(answer.path).forEach((point) => point.reverse());
    return answer;
  }

  /** A field that was asked for lately is repaired, and not made anew. */
  field(goal: Places, query?: FieldQuery): Field;
  field(query?: FieldQuery): Field;
  field(goal?: Places | FieldQuery, query?: FieldQuery): Field {
    return this.#field(this.#ask(isQuery(goal) ? lineOf({ ...goal, ...query }, { field: true }) : lineOf(query, { goal, field: true })));
  }

  /** A search that is spread over many calls, and keeps its work through edits. This one only checks the query. */
  begin(query: FieldQuery & { field: true }): Search<Field>;
  begin(query?: Query): Search<Answer>;
  begin(query: object = {}): Search<Answer | Field> {
    const { estimates, ...others } = lineOf(query, { field: (query as Line)?.field });
    const line = { ...JSON.parse(asJson(others)), estimates };
    const advance = (milliseconds: number) => {
      const reply = this.#ask<Answer | (FieldReply & { status: "field" }) | { status: "pending" }>({ ...line, advance: milliseconds === Infinity ? Number.MAX_VALUE : (milliseconds ?? NaN) });
      return reply.status === "pending" ? null : reply.status === "field" ? this.#field(reply) : this.#answer(reply);
    };
    advance(0);
    return { advance };
  }

  /** The least cost from each source to each target, which by default are the same points. */
  matrix(sources: readonly Place[], targets?: readonly Place[], unit?: Unit): Matrix {
    const matrix = this.#ask<Matrix>(lineOf(unit, { sources: sources ?? null, targets }));
    return { ...matrix, cost: matrix.cost.map((row) => row.map((cost) => cost ?? Infinity)) };
  }

  /** One plan for all, in which no two share a cell or swap cells. */
  agents(starts: readonly Place[], goals: readonly Place[], query: AgentsQuery = {}): Plan {
    if (!Array.isArray(starts) || starts.length !== goals?.length) {
      throw new GridpathError("bad_value", `there are ${starts?.length} starts and ${goals?.length} goals; give two lists, with one of each for every agent`);
    }
    const { progress, ...others } = query;
    return this.#call("js_ask", { text: asJson(lineOf(others, { agents: starts.map((start, at) => ({ start, goal: goals[at] })) })), progress });
  }

  /** Robots that take task after task. */
  fleet(starts: readonly Place[], query?: FleetQuery): Fleet {
    const fleet = String(this.#fleets++);
    return new Fleet((orders) => this.#ask({ ...orders, fleet }), lineOf(query, { robots: starts ?? null }));
  }

  /** Walks a route of your own, and holds it against the cheapest. An empty one says that there is no route. */
  judge(path: readonly Place[], query?: Query): Judgement {
    return this.#ask(lineOf(query, { path: path ?? null }));
  }

  /** The same for waypoints at any angle, which are held against the shortest line. */
  judgeLine(waypoints: readonly Place[], query?: Query): Judgement {
    return this.#ask(lineOf(query, { waypoints: waypoints ?? null }));
  }

  /** The open cells whose centres can be seen from this one's, within a range. */
  sight(from: Place, range?: number): Point[] {
    return this.#ask<{ cells: Point[] }>({ sight: from ?? null, range: range === Infinity ? null : range }).cells;
  }

  /** Changes one cell; or applies all of some edits, or throws and applies none. */
  set(place: Place, cost: Cost): void;
  set(edits: readonly Edit[]): void;
  set(place: Place | readonly Edit[], cost?: Cost): void {
    const number = typeof cost === "number" && cost >= 0 ? this.#quickNumber(place) : -1;
    if (number >= 0) this.#call("js_set", NOTHING, number, cost as number);
    else this.#ask({ set: cost === undefined ? (place ?? null) : [{ at: place, cost }] });
  }

  /** Of entering a cell as it is now; 0 for a wall. */
  cost(place: Place): number {
    return this.#locate(place)[0].cost;
  }

  /** The cells of the objects of a name in a Tiled map; or the cell that a point lies in. */
  find(place: Place): Point[] {
    return this.#locate(place).map(({ point }) => point);
  }

  /** Throws what `route` would, without searching. */
  check(query: Query = {}): void {
    this.#ask(lineOf(query), "js_check");
  }

  /** Does now what the next query would have to do first, and returns the microseconds. `progress` hears the share done. */
  prepare(progress?: (share: number) => void): number {
    return this.#call("js_prepare", { progress: (share) => void progress?.(share) });
  }

  /** Runs a query, and draws it with a character for each cell. */
  overlay(query: Query = {}): string {
    return this.#ask(lineOf(query), "js_overlay");
  }

  /** The map as it is now, as the text of a file; and what that format cannot hold. */
  save(format: "json" | "ascii" | "csv" | "movingai" | "asc" = "json"): { text: string; warnings: string[] } {
    return this.#call("js_write", { text: String(format) });
  }

  /** Gives its memory back at once. Without this, the garbage collector does. */
  free(): void {
    if (this.#instance.forgotten.unregister(this)) this.#instance.releaser("js_close", this.#address)();
    this.#address = 0;
  }

  /**
   * For the playground: an answer with its `replay`, and any field.
   * @internal
   */
  replay(line?: object): Record<string, unknown> {
    const reply = this.#call<FieldReply>("js_replay", line ? this.#request(line) : {});
    const { attachments } = this.#instance;
    return { ...reply, attachments, field: reply.address && this.#field(reply) };
  }

  #call<Result>(name: string, request: Request, a?: number, b?: number): Result {
    if (this.#address === 0) throw new GridpathError("misuse", "this pathfinder has been freed; make a new one");
    return this.#instance.call(name, request, this.#address, a, b);
  }

  #request(line: object): Request {
    const { estimates, ...others } = line as Line;
    return { text: asJson(others), data: estimates === undefined || estimates === null ? undefined : estimatesAsData(estimates, this.#numbering.rows, this.cols) };
  }

  #ask<Result>(line: object, name = "js_ask"): Result {
    return this.#call(name, this.#request(line));
  }

  #answer(answer: Answer): Answer {
    answer.cost ??= Infinity;
    if (answer.path) return answer;
    const cells = new Uint32Array(this.#instance.attachments[0]);
    answer.path = pathIn(cells, 0, cells.length);
    return answer;
  }

  #field(reply: FieldReply): Field {
    return new Field(reply, this.#instance, this.#numbering);
  }

  /** -1 for anything that takes the library to read, or to refuse. */
  #quickNumber(place: unknown): number {
    const axis = this.#rowAxis;
    if (axis === undefined || !Array.isArray(place) || place.length !== 2) return -1;
    const [row, col] = [place[axis], place[1 - axis]];
    return Number.isInteger(row) && Number.isInteger(col) && row >= 0 && row < this.rows && col >= 0 && col < this.cols ? row * this.cols + col : -1;
  }

  #locate(place: Place): Located[] {
    return this.#call("js_locate", { text: asJson(place ?? null) });
  }

  #numberOf(place: Place): number {
    const number = this.#quickNumber(place);
    return number >= 0 ? number : this.#locate(place)[0].number;
  }

  #pointOf(number: number): Point {
    const [row, col] = [Math.floor(number / this.cols), number % this.cols];
    return this.#rowAxis === 0 ? [row, col] : this.#rowAxis === 1 ? [col, row] : this.#call("js_point", NOTHING, number);
  }
}
