// A heuristic that was typed. jsep parses it, and only the arithmetic below is ever done with it.

import jsep from "jsep";

/** Their values are in this order. */
const NAMES = ["dx", "dy", "row", "col", "goalrow", "goalcol"];
type Formula = (values: number[]) => number;
type Operation = (...numbers: number[]) => number;

const OPERATORS = new Map<string, Operation>([
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  ["/", (a, b) => a / b],
  ["%", (a, b) => a % b],
  ["^", Math.pow],
  ["**", Math.pow],
  ["<", (a, b) => Number(a < b)],
  [">", (a, b) => Number(a > b)],
  ["<=", (a, b) => Number(a <= b)],
  [">=", (a, b) => Number(a >= b)],
  ["==", (a, b) => Number(a === b)],
  ["!=", (a, b) => Number(a !== b)],
]);
const OF_SEVERAL = ["min", "max", "hypot"];
const FUNCTIONS = new Map<string, Operation>((["min", "max", "hypot", "abs", "sqrt", "floor", "ceil", "round"] as const).map((name) => [name, Math[name]]));

jsep.addBinaryOp("^", 11, true);
jsep.addBinaryOp("**", 11, true);

function compileCall({ callee, arguments: given }: jsep.CallExpression): Formula {
  const name = String(callee.name ?? "that").toLowerCase();
  const operation = FUNCTIONS.get(name);
  if (!operation) throw new Error(`"${name}" is no function here; use ${[...FUNCTIONS.keys()].join(", ")}`);
  if (OF_SEVERAL.includes(name) ? given.length < 2 : given.length !== 1) throw new Error(`"${name}" takes ${OF_SEVERAL.includes(name) ? "two numbers or more" : "one number"}`);
  const parts = given.map(compile);
  return (values) => operation(...parts.map((part) => part(values)));
}

function compile(tree: jsep.Expression): Formula {
  const node = tree as jsep.CoreExpression;
  if (node.type === "Literal" && typeof node.value === "number") return () => node.value as number;
  if (node.type === "CallExpression") return compileCall(node);
  if (node.type === "Identifier") {
    const at = NAMES.indexOf(node.name.toLowerCase());
    if (at < 0) throw new Error(`"${node.name}" means nothing here; use ${NAMES.join(", ")}`);
    return (values) => values[at];
  }
  if (node.type === "UnaryExpression" && node.operator === "-") {
    const inner = compile(node.argument);
    return (values) => -inner(values);
  }
  if (node.type === "ConditionalExpression") {
    const [test, yes, no] = [node.test, node.consequent, node.alternate].map(compile);
    return (values) => (test(values) ? yes(values) : no(values));
  }
  const operation = node.type === "BinaryExpression" ? OPERATORS.get(node.operator) : undefined;
  if (node.type !== "BinaryExpression" || !operation) throw new Error("this is not one sum; write something like 2 * (dx + dy)");
  // jsep binds a sign tighter than a power, and arithmetic does not.
  if (operation === Math.pow && node.left.type === "UnaryExpression") throw new Error("a sign before a power can be read in two ways; write -(dx ^ 2), or abs(dx) ^ 2");
  const [left, right] = [node.left, node.right].map(compile);
  return (values) => operation(left(values), right(values));
}

/** For each cell, the least that the formula gives for any goal. Rows are those of a floor. */
export function estimatesBy(text: string, size: { rows: number; cols: number; floors: number }, goals: number[][]): Float64Array {
  if (text.length > 500) throw new Error("the formula is over the limit of 500 characters; shorten it");
  const formula = compile(jsep(text.replaceAll("\u2212", "-").replace(/[\u00d7\u00b7]/g, "*")));
  const estimates = new Float64Array(size.floors * size.rows * size.cols).fill(Infinity);
  for (const [goalRow, goalCol] of goals.map((goal) => goal.slice(-2))) {
    estimates.forEach((least, at) => {
      const [row, col] = [Math.floor(at / size.cols) % size.rows, at % size.cols];
      estimates[at] = Math.min(least, formula([Math.abs(col - goalCol), Math.abs(row - goalRow), row, col, goalRow, goalCol]));
    });
  }
  return estimates;
}
