// Runs the library for the page, which can so stay awake, and can end a long search by ending the worker.

import { load, type Field, type Gridpath, type MapSource, type Options, type Pathfinder } from "../package/index.js";
import { Instance } from "../package/instance.js";
import { estimatesBy } from "./formula.js";
import type { Outcome, Question, Reading, Result, Run } from "./messages.js";

const MOST_CELLS = 2 ** 20;

function using<Value>(gridpath: Gridpath, map: MapSource, options: Options, use: (finder: Pathfinder) => Value): Value {
  const finder = new gridpath.Pathfinder(map, options);
  try {
    return use(finder);
  } finally {
    finder.free();
  }
}

function read(gridpath: Gridpath, map: MapSource, options: Options): Reading {
  return using(gridpath, map, options, (finder) => {
    if (finder.floors * finder.rows * finder.cols <= MOST_CELLS) return { text: finder.save().text, warnings: finder.warnings };
    throw new Error(`the map is ${finder.rows}x${finder.cols}, over the playground's limit of 1,048,576 cells; crop it, or use the command`);
  });
}

/** Puts each attachment in its place. */
function outcomeOf(finder: Pathfinder, line?: object): Outcome {
  const { attachments, field, ...outcome } = finder.replay(line) as unknown as Outcome & { attachments: ArrayBuffer[]; field?: Field };
  const fill = (owner: Record<string, unknown>) => {
    for (const [key, value] of Object.entries(owner)) {
      if (typeof value !== "object" || value === null) continue;
      if ("attachment" in value) owner[key] = attachments[value.attachment as number];
      else fill(value as Record<string, unknown>);
    }
  };
  fill(outcome.replay);
  return { ...outcome, field: field && { costs: field.costs(), steps: field.steps() } };
}

/** The same for the same map, among the cells that are joined to its start. */
function chooseAgents(finder: Pathfinder, wanted: number): NonNullable<Result["agents"]> {
  const cells = finder.field({ from: finder.start ?? [] }).cells().map(({ at }) => at);
  const count = Math.max(1, Math.min(wanted, Math.floor(cells.length / 3)));
  // Each cell has a place in the order by itself, so a new wall moves few agents.
  const mixed = (number: number) => Math.imul(number ^ (number >>> 15), 0x2c1b3c6d);
  const drawn = (seed: number) => cells
    .map((cell) => ({ cell, rank: mixed(mixed(cell.reduce((sum, part) => mixed(sum + part), seed))) }))
    .sort((one, other) => one.rank - other.rank);
  const [starts, goals] = [drawn(1), drawn(100000)];
  return starts.slice(0, count).map(({ cell }, at) => ({ start: cell, goal: goals[at].cell }));
}

/** As a field, in which each cell that the start sees costs its distance. */
function sightOf(finder: Pathfinder): Outcome {
  const [top, left] = (finder.start ?? []).slice(-2);
  const costs = new Float64Array(finder.floors * finder.rows * finder.cols).fill(Infinity);
  for (const cell of finder.sight(finder.start ?? [])) {
    const [row, col] = cell.slice(-2);
    costs[((cell.length > 2 ? cell[0] * finder.rows : 0) + row) * finder.cols + col] = Math.hypot(row - top, col - left);
  }
  return { ...outcomeOf(finder), field: { costs, steps: new Int32Array(costs.length).fill(-1), isSight: true } };
}

function run(gridpath: Gridpath, { map, view, solvers, formula, agents }: Run): Result {
  const result: Result = { outcomes: [] };
  const lineFor = (finder: Pathfinder, { query, takesFormula }: Run["solvers"][0]) => {
    if (view === "field") return { field: true };
    if (view === "crowd") return { agents: (result.agents = chooseAgents(finder, agents)) };
    try {
      if (takesFormula) result.estimates ??= estimatesBy(formula, finder, finder.goals);
    } catch (error) {
      result.formulaFault = (error as Error).message;
      throw new Error(`your heuristic cannot be used: ${result.formulaFault}`);
    }
    return { ...query, estimates: takesFormula ? result.estimates : undefined };
  };
  for (const solver of solvers) {
    try {
      result.outcomes.push(using(gridpath, map, solver.options, (finder) => (view === "sight" ? sightOf(finder) : outcomeOf(finder, lineFor(finder, solver)))));
    } catch (error) {
      result.outcomes.push({ ...using(gridpath, map, { algo: "astar" }, outcomeOf), refusal: (error as Error).message });
    }
  }
  return result;
}

function answer(gridpath: Gridpath, question: Question): unknown {
  switch (question.kind) {
    case "solvers":
      return gridpath.solvers;
    case "read":
      return read(gridpath, question.map, question.options);
    case "generate":
      return read(gridpath, Instance.withRoom().call<string>("js_generate", { text: question.what }, question.rows, question.cols, question.seed), {});
    case "run":
      return run(gridpath, question);
  }
}

onmessage = async ({ data }: MessageEvent<Question>) => {
  try {
    postMessage({ reply: answer(await load(), data) });
  } catch (error) {
    postMessage({ fault: (error as Error).message });
  }
};
