// The settings live in the page's controls. Here they become a question for the worker, and a command.

/** @typedef {import("./messages.js").Run} Run */
/** @typedef {import("../package/types.js").Solver} Solver */

const MOST_RACED = 4;
/** A detailed trace of more would fill the memory. */
const MOST_IDA_EXPANSIONS = 300000;
/** Those that a link holds. The drawing has the others, or they are of no concern to whoever opens it. */
const SHARED = ["view", "algo", "race", "moves", "corners", "turn_cost", "climb_cost", "heuristic", "weight", "ties", "order", "reopen", "formula", "agents", "scores"];

/** @param {string} name */
function controlsNamed(name) {
  return /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(`[name=${name}], #${name}`)]);
}

/** @param {HTMLInputElement} control */
function isTicked(control) {
  return control.type === "radio" || control.type === "checkbox";
}

/**
 * The values of the controls of a name, but for those that are not ticked.
 * @param {string} name
 */
function chosen(name) {
  return controlsNamed(name).filter((control) => !isTicked(control) || control.checked).map(({ value }) => value);
}

/**
 * @param {string} name
 * @param {string[]} values
 */
function choose(name, values) {
  for (const control of controlsNamed(name)) {
    if (isTicked(control)) control.checked = values.includes(control.value);
    else control.value = values[0];
  }
}

function currentSettings() {
  return Object.fromEntries(SHARED.map((name) => [name, chosen(name)]));
}

/**
 * Takes them all, or throws and takes none.
 * @param {Record<string, string[]>} settings
 */
function adoptSettings(settings) {
  const before = currentSettings();
  for (const name of SHARED.filter((own) => own in settings)) {
    const values = [settings[name]].flat().map(String);
    choose(name, values);
    const mayBeNone = controlsNamed(name).length === 1 && isTicked(controlsNamed(name)[0]);
    if (String(chosen(name)) === String(values) && values.length <= MOST_RACED && (mayBeNone || values.length > 0)) continue;
    for (const own of SHARED) choose(own, before[own]);
    throw new Error(`${name} cannot be "${String(values).slice(0, 40)}"`);
  }
}

/**
 * The options of each panel, leaving out what is the default. A solver says itself what it does not heed.
 * @param {Solver[]} solvers
 * @param {Drawing} drawing
 * @returns {Run["solvers"]}
 */
function chosenSolvers(solvers, drawing) {
  const [[view], [moves], [corners], [turnCost], [formula]] = ["view", "moves", "corners", "turn_cost", "formula"].map(chosen);
  if (view === "crowd") return [{ options: drawing.hex ? {} : { moves: 4 }, query: {}, takesFormula: false }];
  if (view === "sight") return [{ options: {}, query: {}, takesFormula: false }];
  /** @type {Record<string, unknown>} */
  const rules = {};
  if (!drawing.hex && moves === "4") rules.moves = 4;
  if (!drawing.hex && moves === "8" && corners !== "never") rules.corners = corners;
  if (drawing.heights) rules.climb_cost = Number(chosen("climb_cost")[0]);
  if (view === "field") return [{ options: rules, query: {}, takesFormula: false }];
  if (Number(turnCost) !== 0) rules.turn_cost = Number(turnCost);
  return solvers.filter(({ name }) => chosen("algo").includes(name)).map(({ name, settings }) => {
    const takesFormula = formula.trim() !== "" && settings.includes("estimates");
    /** @type {Record<string, unknown>} */
    const options = { algo: name, ...rules };
    for (const setting of ["heuristic", "weight", "ties", "reopen", "order"]) {
      if ((setting === "order" && !settings.includes(setting)) || (setting === "heuristic" && formula.trim() !== "")) continue;
      const [value] = chosen(setting);
      if (value && value !== "1") options[setting] = setting === "weight" ? Number(value) : setting === "reopen" || value;
    }
    return { options, query: { explain: true, ...(name === "ida" ? { max_expanded: MOST_IDA_EXPANSIONS } : {}) }, takesFormula };
  });
}

/**
 * A line for each panel.
 * @param {Run} run
 */
function commandsFor({ view, solvers }) {
  return solvers.map(({ options, query, takesFormula }) => {
    if (view === "sight") return "gridpath sight map.json";
    if (view === "crowd") return "gridpath agents map.json agents.jsonl";
    const flags = Object.entries({ ...options, ...query }).map(([name, value]) => `--${name.replace(/_/g, "-")}${value === true ? "" : ` ${value}`}`);
    return [view === "field" ? "gridpath field" : "gridpath", "map.json", ...flags, ...(takesFormula ? ["--estimates estimates.csv"] : [])].join(" ");
  });
}
