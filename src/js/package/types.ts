// What is asked and answered. Keys are those of the command's JSON: see docs/json.md.

/** `[row, col]`, after the floor if there are several; or as `coords` says. */
export type Point = number[];
/** A point, or the name of an object in a Tiled map. */
export type Place = readonly number[] | string;
export type Places = Place | readonly Place[];
/** Of entering a cell. 0 and Infinity are walls too. */
export type Cost = number | "wall";
/** One for each cell: as rows, as floors of rows, or flat and row by row. */
export type CellNumbers = ArrayLike<number> | readonly ArrayLike<number>[] | readonly (readonly ArrayLike<number>[])[];

/**
 * Costs, where 0 is a wall; the lines of a typed map; a file's text or bytes; or a JSON or Tiled map that has been parsed.
 */
export type MapSource =
  | readonly ArrayLike<number | boolean>[]
  | { rows: number; cols: number; costs: ArrayLike<number> }
  | readonly string[]
  | string
  | ArrayBuffer
  | object;

export interface Link {
  from: Place;
  to: Place;
  /** 1 unless it is given. 0 is free, and "wall" or Infinity is shut. */
  cost?: number | "wall";
  both?: boolean;
}

export type Edit = { at: Place; cost: Cost } | Link;

export interface Options {
  /** "auto" unless it is given. */
  algo?: string;
  heuristic?: string;
  weight?: number;
  ties?: "deep" | "fifo" | "lifo" | "cell";
  order?: string;
  reopen?: boolean;
  /** How many queries will come. With many, "auto" prepares a faster solver. */
  expected_queries?: number;

  moves?: 4 | 8 | 16;
  diagonal_cost?: number;
  corners?: "never" | "one" | "always";
  turn_cost?: number;
  step_cost?: "entered" | "mean";
  cost_per?: "cell" | "metre";
  walk?: "tobler";
  max_slope?: number;
  /** Places the map as rasterio does: width, 0, left, 0, -height, top. */
  transform?: readonly number[];
  crs?: string;
  radius?: number;
  wall_margin?: number;
  unit_size?: number;
  max_climb?: number;
  max_drop?: number;
  climb_cost?: number;
  /** Of every point, in and out: `[row, col]`, `[x, y]` in cells, or `[x, y]` in the map's own pixels or metres. */
  coords?: "rc" | "xy" | "world";

  floors?: number;
  hex?: "odd-r" | "even-r" | "odd-q" | "even-q";
  wrap?: "rows" | "cols" | "both";
  links?: readonly Link[];
  one_way?: Partial<Record<"up" | "right" | "down" | "left", readonly Place[]>>;
  /** Or the name of one of `files`. */
  heights?: CellNumbers | string;

  /** For messages. Its extension helps to tell the format. */
  name?: string;
  /** Those that the map names, such as tilesets, by their names. */
  files?: Record<string, string | ArrayBuffer | Uint8Array>;
  input_format?: string;
  legend?: string | readonly string[] | Record<string, string | number>;
  values?: "walls" | "costs" | "heights";
  header?: boolean;
  /** The names of some `files` to lay over the map. */
  costs?: string | readonly string[];
  threshold?: number;
  wall_layer?: string | readonly string[];
  wall_property?: string | readonly string[];
}

/** How one unit finds the map. */
export interface Unit {
  radius?: number;
  unit_size?: number;
  terrain?: Record<number | string, Cost>;
  avoid?: Places;
}

export type Heading = "n" | "ne" | "e" | "se" | "s" | "sw" | "w" | "nw";

export interface Query extends Unit {
  /** Without these, the map's own. */
  start?: Place;
  goal?: Places;
  via?: Places;
  within?: number;
  goal_costs?: readonly number[];
  nearest?: boolean;
  explain?: boolean;
  smooth?: boolean;
  anchor?: "centre" | "corner";
  in_sight?: boolean;
  max_expanded?: number;
  /** In milliseconds. */
  timeout?: number;
  keep_expanded?: boolean;
  trace?: boolean;
  heading?: Heading;
  goal_heading?: Heading;
  escape?: boolean;
  any_order?: boolean;
  all_goals?: boolean;
  path_limit?: number;
  /** Your own heuristic. The rows of a function are counted through all the floors. */
  estimates?: CellNumbers | ((row: number, col: number) => number);
}

export interface FieldQuery extends Unit {
  goal?: Places;
  /** For costs outward from here, in place of `goal`. */
  from?: Places;
  within?: number;
  goal_costs?: readonly number[];
  max_cost?: number;
}

export interface AgentsQuery extends Unit {
  algo?: "lacam" | "cbs";
  /** In seconds. */
  time_limit?: number;
  seed?: number;
  /** Hears the best sum of costs so far, and the bound. It returns false to stop. */
  progress?: (sum_of_costs: number, lower_bound: number) => boolean | void;
}

export interface FleetQuery extends Unit {
  /** Robots face a way, east at first, and a quarter turn takes a step. */
  turning?: boolean;
  assign?: "nearest" | "fixed";
  /** The milliseconds for each step. With 0, a seed gives the same run. */
  step_time?: number;
  seed?: number;
}

export interface Task {
  cells: Places;
  /** The steps to stay on each. */
  waits?: number | readonly number[];
  /** Who is to do it, whatever `assign` says. */
  robot?: number;
}

export interface FleetState {
  cells: Point[];
  /** A letter of "ESWN" for each robot, if they turn. */
  headings: string;
  /** Where each is making for. */
  goals: (Point | null)[];
  steps: number;
  tasks_done: number;
  tasks_open: number;
}

export interface FleetStep {
  /** A letter for each robot: F, R, C or W with turning, and else N, E, S, W or a full stop. */
  actions: string;
  /** The numbers of the tasks that were done, and of those that cannot be reached. */
  done: number[];
  dropped: number[];
  warnings: string[];
}

export type Guarantee = "optimal" | "bounded" | "none";

export interface Node {
  cell: Point;
  g: number;
  h: number | null;
  f: number | null;
}

/** What every answer says of the map. */
export interface Reply {
  schema: number;
  map: string;
  rows: number;
  cols: number;
  walls: number;
  floors?: number;
  hex?: string;
  wrap?: string;
  moves: number;
  coords: string;
  warnings: string[];
}

export interface Answer extends Reply {
  status: "found" | "no_path" | "start_blocked" | "goal_blocked" | "partial" | "budget";
  /** Every cell from the start to the end; empty without a route. */
  path: Point[];
  /** Infinity without a route. */
  cost: number;
  guarantee: Guarantee;
  bound: number | null;
  start: Point;
  goal: Point;
  steps: number | null;
  turns: number | null;
  /** What really ran. */
  algo: string;
  heuristic: string | null;
  weight: number | null;
  ties: string | null;
  order?: string;
  diagonal_cost: number;
  corners: string;
  turn_cost?: number;
  step_cost?: string;
  cost_per?: "metre";
  walk?: "tobler";
  expanded: number;
  generated: number;
  max_open: number;
  reopened?: number;
  prepare_us: number;
  search_us: number;
  waypoints?: Point[];
  waypoints_cost?: number | null;
  link_steps?: number[];
  escape_steps?: number;
  via_order?: number[];
  goal_order?: number[];
  unreachable?: Point[];
  expanded_cells?: Point[];
  trace?: (Node & { open?: Node[] })[];
  admissible?: boolean;
  consistent?: boolean;
  overestimated?: Point[];
  breach?: Point[];
  breach_is_fewest?: boolean;
  breach_ignores_radius?: boolean;
  blocked_by?: string[];
  corners_always_would_do?: boolean;
  max_radius?: number;
  optimal_cost?: number;
  excess?: number;
  excess_cause?: string | null;
}

export interface Matrix extends Reply {
  sources: Point[];
  targets: Point[];
  /** A row for each source; Infinity where there is no route. */
  cost: number[][];
  algo: string;
  search_us: number;
}

export interface Plan extends Reply {
  status: "found" | "no_path" | "budget";
  /** Each agent's cell at each time, up to its last arrival. */
  paths: Point[][];
  sum_of_costs: number | null;
  makespan: number | null;
  lower_bound: number | null;
  guarantee: Guarantee;
  bound: number | null;
  algo: string;
  first_plan_us: number | null;
  search_us: number;
}

export interface Judgement {
  legal: boolean;
  /** Counted from 1. */
  illegal_step: number | null;
  fault: string | null;
  cost: number | null;
  optimal_cost: number | null;
  excess: number | null;
  warnings?: string[];
}

export interface Search<Result> {
  /** Works for about this long. Gives the result once there is one, true of the map as it is now. */
  advance(milliseconds: number): Result | null;
}

export interface Solver {
  name: string;
  description: string;
  /** Those that it heeds, such as "heuristic". */
  settings: string[];
}
