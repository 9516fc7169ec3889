// Races the JavaScript package beside its peers: ./dev bench js [--queries N] [--rounds N] [MAP.map...]
// Each map has its MovingAI scenario beside it. With none named, those in $GRIDPATH_DATA/benchmarks are taken.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";

const built = new URL("../../build-js/", import.meta.url);
const [PF, EasyStar, createPlanner, ndarray] = ["pathfinding", "easystarjs", "l1-path-finder", "ndarray"].map(createRequire(new URL("peers/", built)));
const gridpath = await (await import(new URL("package/index.js", built))).load();

function lengthOf(points) {
  return points.slice(1).reduce((sum, [x, y], at) => sum + Math.hypot(x - points[at][0], y - points[at][1]), 0);
}

// A runner takes a map's walls, and gives a function that readies a query. Only the function that this returns is timed.
// Its result is then turned into a length.
const ours = (options) => (walls) => {
  const finder = new gridpath.Pathfinder(walls.map((row) => row.map((wall) => 1 - wall)), options);
  finder.prepare();
  return ({ start, goal }) => () => finder.route(start, goal).path;
};
const RUNNERS = {
  "PathFinding.js": (walls) => {
    const grid = new PF.Grid(walls);
    const finder = new PF.AStarFinder({ diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles, heuristic: PF.Heuristic.octile });
    return ({ start, goal }) => {
      const clone = grid.clone();
      return () => finder.findPath(start[1], start[0], goal[1], goal[0], clone);
    };
  },
  EasyStar: (walls) => {
    const star = new EasyStar.js();
    star.setGrid(walls);
    star.setAcceptableTiles([0]);
    star.enableSync();
    star.enableDiagonals();
    star.disableCornerCutting();
    return ({ start, goal }) => () => {
      let path;
      star.findPath(start[1], start[0], goal[1], goal[0], (found) => (path = found));
      star.calculate();
      return path;
    };
  },
  "l1-path-finder": (walls) => {
    const planner = createPlanner(ndarray(walls.flat(), [walls.length, walls[0].length]));
    return ({ start, goal }) => () => planner.search(...start, ...goal, []);
  },
  astar: ours({ algo: "astar" }),
  default: ours({}),
  "default 4": ours({ moves: 4 }),
  "ch 4": ours({ algo: "ch", moves: 4 }),
};
const RACES = [["astar", "PathFinding.js"], ["astar", "EasyStar"], ["default", "PathFinding.js"], ["default 4", "l1-path-finder"], ["ch 4", "l1-path-finder"]];

function readMap(path, count) {
  const walls = readFileSync(path, "utf8").trim().split(/\r?\n/).slice(4).map((line) => [...line].map((cell) => (".GS".includes(cell) ? 0 : 1)));
  const rows = readFileSync(`${path}.scen`, "utf8").trim().split(/\r?\n/).slice(1).map((line) => line.split(/\s+/).slice(4).map(Number));
  const stride = Math.ceil(rows.length / count);
  return { walls, queries: rows.filter((_, at) => at % stride === 0).map(([x, y, goalX, goalY, length]) => ({ start: [y, x], goal: [goalY, goalX], length })) };
}

/** Microseconds a query, over at least a tenth of a second; and the lengths of the routes. */
function time(ready, queries) {
  const lengths = [];
  let [spent, count] = [0, 0];
  for (; spent < 100 || count % queries.length > 0; count++) {
    const run = ready(queries[count % queries.length]);
    const began = performance.now();
    const result = run();
    spent += performance.now() - began;
    if (count < queries.length) lengths.push(typeof result === "number" ? result : lengthOf(result.map((point) => (point.x === undefined ? point : [point.x, point.y]))));
  }
  return { us: (1000 * spent) / count, lengths };
}

function race(path, { queries: count, rounds }) {
  const { walls, queries } = readMap(path, Number(count));
  const entries = Object.entries(RUNNERS).map(([name, prepare]) => {
    const began = performance.now();
    return { name, ready: prepare(walls), prepareMs: performance.now() - began, us: Infinity, lengths: [] };
  });
  for (let round = 0; round < Number(rounds); round++) {
    for (const entry of entries) {
      const { us, lengths } = time(entry.ready, queries);
      Object.assign(entry, { us: Math.min(us, entry.us), lengths });
    }
  }
  const results = Object.fromEntries(entries.map((entry) => [entry.name, entry]));
  for (const { name, lengths } of entries) {
    const least = /4|l1/.test(name) ? results["ch 4"].lengths : queries.map(({ length }) => length);
    const wrong = lengths.filter((length, at) => Math.abs(length - least[at]) > 0.01).length;
    if (wrong > 0 && RACES.some(([own]) => own === name)) throw new Error(`${name} has ${wrong} wrong lengths on ${path}`);
    results[name].wrong = wrong;
  }
  return results;
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { queries: { type: "string", default: "25" }, rounds: { type: "string", default: "3" } } });
const folder = process.env.GRIDPATH_DATA && `${process.env.GRIDPATH_DATA}/benchmarks`;
const maps = positionals.length > 0 ? positionals : folder ? readdirSync(folder).filter((name) => name.endsWith(".map")).map((name) => `${folder}/${name}`) : ["maps/rooms.map"];
const row = (first, cells) => console.log(first.padEnd(22) + cells.map((cell) => String(cell).padStart(16)).join(""));
const mean = (numbers) => Math.exp(numbers.reduce((sum, number) => sum + Math.log(number), 0) / numbers.length);

console.log(`Node ${process.version}; the module is ${Math.round(gzipSync(readFileSync(new URL("package/index.js", built))).length / 1000)} kB gzipped\n`);
row("microseconds a query", Object.keys(RUNNERS));
const all = maps.map((path) => {
  const results = race(path, values);
  row(basename(path, ".map"), Object.values(results).map(({ us }) => us.toFixed(1)));
  return results;
});
row("ms to set up, mean", Object.keys(RUNNERS).map((name) => mean(all.map((results) => results[name].prepareMs)).toFixed(1)));
row("routes not shortest", Object.keys(RUNNERS).map((name) => all.reduce((sum, results) => sum + results[name].wrong, 0)));
console.log("\nOur lead, as the geometric mean and the least:");
for (const [own, peer] of RACES) {
  const leads = all.map((results) => results[peer].us / results[own].us);
  console.log(`${`${own} over ${peer}`.padEnd(34)}${mean(leads).toFixed(1).padStart(8)}${Math.min(...leads).toFixed(1).padStart(8)}`);
}
