// Joins the drawing, the settings, the workers and the player.

/** @typedef {import("./messages.js").Result} Result */
/** @typedef {import("./messages.js").Outcome} Outcome */

/** Those that are there at first sight, by the names that books give them. */
const FIRST_SOLVERS = { bfs: "Breadth-first", dijkstra: "Dijkstra", greedy: "Greedy", astar: "A*", jps: "Jump points" };

/** @param {string} name */
function titleOf(name) {
  return Object.entries(FIRST_SOLVERS).find(([own]) => own === name)?.[1] ?? name;
}

/**
 * A solver's name keeps its small letter.
 * @param {string} text
 */
function sentence(text) {
  return /^\S+ (does not support|gave up) /.test(text) ? `${text}.` : `${text[0].toUpperCase()}${text.slice(1)}.`;
}

/**
 * An empty one takes the message away.
 * @param {string} text
 */
function say(text, isFault = false) {
  byId("message").hidden = text === "";
  byId("message").classList.toggle("fault", isFault);
  byId("message-text").textContent = text;
}

class Playground {
  /**
   * @param {Engine} reader for maps that come in, so that no search can overtake one
   * @param {Solver[]} solvers
   * @param {Drawing} drawing
   */
  constructor(reader, solvers, drawing) {
    this.reader = reader;
    this.searcher = new Engine();
    this.solvers = solvers;
    this.drawings = new Drawings(drawing, () => {
      say("");
      this.changed();
    });
    /** @type {{frame: Frame, words: HTMLElement}[]} */
    this.panels = [];
    /** @type {Player | null} */
    this.player = null;
    /** @type {{drawing: Drawing, result: Result} | null} */
    this.shown = null;
    /** Ends when all that has been asked for is shown. */
    this.settled = Promise.resolve();
    this.isDue = false;
    this.runs = 0;
    this.addressTimer = 0;
  }

  /** Many changes in one event make one search. */
  changed() {
    if (this.isDue) return;
    this.isDue = true;
    this.settled = Promise.resolve().then(() => {
      this.isDue = false;
      return this.run();
    });
  }

  async run() {
    const { now: drawing, before, undone } = this.drawings;
    const number = ++this.runs;
    const [[view], [formula], [agents]] = ["view", "formula", "agents"].map(chosen);
    Object.assign(document.body.dataset, { view, tool: chosen("tool")[0], heights: Boolean(drawing.heights) });
    Object.assign(byId("undo"), { disabled: before.length === 0 });
    Object.assign(byId("redo"), { disabled: undone.length === 0 });
    choose("hex", [drawing.hex]);
    choose("wrap", [drawing.wrap]);
    for (const control of ["moves", "corners"].flatMap(controlsNamed)) control.disabled = drawing.hex !== "";
    for (const control of controlsNamed("heuristic")) control.disabled = formula.trim() !== "";
    clearTimeout(this.addressTimer);
    if (number > 1) this.addressTimer = setTimeout(() => this.writeAddress(), 300);

    /** @type {Run} */
    const run = { kind: "run", map: drawing.text(), view, solvers: chosenSolvers(this.solvers, drawing), formula, agents: Number(agents) || 1 };
    byId("command").textContent = commandsFor(run).join("\n");
    const slow = setTimeout(() => this.showWaiting(), 120);
    try {
      const result = await this.searcher.ask(run);
      if (result) await this.show(drawing, run, result);
    } catch (error) {
      say(`${sentence(/** @type {Error} */ (error).message)} Undo takes the last change back.`, true);
    }
    clearTimeout(slow);
    if (number === this.runs) byId("panels").ariaBusy = "false";
  }

  /** While a search takes long, walls and markers still follow the hand. */
  showWaiting() {
    byId("panels").ariaBusy = "true";
    const { player, shown, drawings: { now } } = this;
    if (!player || shown?.drawing.cols !== now.cols || shown.drawing.lines.length !== now.lines.length) return;
    const { ground } = player.stage.land;
    now.lines.forEach((line, row) => {
      for (let col = 0, cell = row * now.cols; col < now.cols; col++, cell++) if ((line[col] === "#") !== (ground[cell] === WALL)) ground[cell] = line[col] === "#" ? WALL : TOO_TIGHT + 1;
    });
    for (const view of player.views) if (view instanceof SearchView) view.panel.badges = badgesOf(now);
    player.redraw();
  }

  /**
   * @param {Drawing} drawing
   * @param {Run} run
   * @param {Result} result
   */
  async show(drawing, run, result) {
    const { outcomes } = result;
    const [{ replay }] = outcomes;
    const land = await decodeLand(replay);
    const decoded = await Promise.all(outcomes.map(async ({ replay: { panels: [panel] } }) => ({ panel, tracks: await decodeTracks(panel), trace: await decodeTrace(panel) })));
    const known = this.panels.length;
    while (this.panels.length < outcomes.length) {
      const frame = new Frame();
      this.panels.push({ frame, words: add(frame.section, "p", "", "words") });
    }
    this.panels.forEach(({ frame }, at) => (frame.section.hidden = at >= outcomes.length));
    const stage = new Stage(replay, land);
    const views = outcomes.map((outcome, at) => {
      const [{ frame, words }, { panel, tracks, trace }] = [this.panels[at], decoded[at]];
      words.textContent = [...wordsFor(outcome), ...leftOut(run, at, result)].map(sentence).join(" ");
      words.classList.toggle("fault", outcome.refusal !== undefined);
      const { algo } = run.solvers[at].options;
      if (algo) panel.label = algo === "auto" && outcome.algo ? `auto, which took ${titleOf(outcome.algo)}` : titleOf(algo);
      if (outcome.refusal || outcome.field) panel.badges = badgesOf(drawing);
      if (outcome.field) return new FieldView(stage, frame, panel, outcome.field);
      return outcome.replay.isPlan ? new PlanView(stage, frame, panel, tracks) : new SearchView(stage, frame, panel, tracks, trace);
    });
    showLegend([...new Map(outcomes.flatMap((outcome) => outcome.replay.legend).map((entry) => [entry.symbol, entry])).values()], replay.palette);
    byId("formula-fault").textContent = result.formulaFault ? sentence(result.formulaFault) : "";
    byId("save-estimates").hidden = !result.estimates;
    byId("save-agents").hidden = !result.agents;
    this.shown = { drawing, result };
    if (this.player) this.player.show(stage, views);
    else this.startPlayer(new Player(stage, views));
    for (const { frame } of this.panels.slice(known)) bindFrame(/** @type {Player} */ (this.player), frame);
  }

  /** @param {Player} player */
  startPlayer(player) {
    this.player = player;
    player.pencil = new ToolPencil(this.drawings, () => player.stage.chart);
    bindControls(player);
    new ResizeObserver(() => window.onresize?.(new UIEvent("resize"))).observe(byId("panels"));
  }

  async writeAddress() {
    history.replaceState(null, "", `#${await packLink({ map: this.drawings.now.text(), settings: currentSettings() })}`);
  }

  /**
   * Takes a new map, as a step that can be undone; or says what is wrong, and keeps the drawing.
   * @param {string} refusal how a fault begins
   * @param {() => Promise<Question & {kind: "read" | "generate"}>} prepare
   * @param {() => void} [beforehand] which may still refuse it
   */
  async open(refusal, prepare, beforehand) {
    try {
      const question = await prepare();
      const reading = await this.reader.ask(question);
      if (!reading) return;
      beforehand?.();
      this.drawings.commit(new Drawing(reading.text));
      const isOneOfSeveral = question.kind === "read" && Object.keys(question.options.files ?? {}).length > 0;
      say([...(isOneOfSeveral ? [`the map is ${question.options.name}, and the other files count only where it names them`] : []), ...reading.warnings].map(sentence).join(" "));
      await this.settled;
    } catch (error) {
      say(`${refusal}: ${/** @type {Error} */ (error).message}.`, true);
    }
  }

  /** @param {Partial<Drawing>} changes which the map may not be able to take */
  async reshape(changes) {
    const map = this.drawings.now.with(changes).paired().text();
    await this.open("This map cannot have that", async () => ({ kind: "read", map, options: {} }));
    this.changed();
  }

  openAddress() {
    /** @type {Record<string, string[]>} */
    let settings = {};
    return this.open("This link cannot be opened", async () => {
      const state = await unpackLink(location.hash);
      ({ settings } = state);
      return { kind: "read", map: state.map, options: { input_format: "json" } };
    }, () => {
      adoptSettings(settings);
      if (chosen("algo").some((name) => titleOf(name) === name)) document.body.dataset.more = "true";
    });
  }
}

/** @param {Drawing} drawing */
function badgesOf({ marks }) {
  return marks.map((cell, at) => ({ symbol: at === 0 ? "start" : "goal", cell, agent: null }));
}

/**
 * What was asked for, and a panel does not have.
 * @param {Run} run
 * @param {number} panel
 * @param {Result} result
 */
function leftOut({ view, formula, solvers, agents }, panel, result) {
  if (result.agents && result.agents.length < agents) return [`there is room here for ${result.agents.length} agents, one for every three cells`];
  return view === "route" && formula.trim() !== "" && !solvers[panel].takesFormula ? ["it does not use your heuristic"] : [];
}

/**
 * @param {Outcome} outcome
 * @returns {string[]}
 */
function wordsFor({ refusal, words = [], warnings = [], field, replay, status, guarantee, bound, admissible, consistent }) {
  if (refusal) return [refusal];
  if (field) return ["one search gives every cell its cheapest way to a goal, for any number of units to follow", ...warnings];
  if (replay.isPlan && status === "found") {
    return ["no two agents ever share a cell or swap cells", guarantee === "optimal" ? "no plan takes less time in all" : `in all, they take at most ${significant(bound ?? 0, 3)} times as long as in the best plan`, ...warnings];
  }
  // The guarantee has the cause, and the explanation and a warning may have it again. A remedy takes room that is short.
  const [promise = "", ...explanation] = words;
  const facts = explanation.filter((text) => guarantee !== "optimal" || !text.startsWith("the route is optimal")).map((text) => (status === "found" ? text.replace(/(optimum, [^:]*): .*/, "$1").replace(/^the route is optimal.*/, "this route happens to be the cheapest") : text));
  const sentences = status === "found" ? [...facts, promise.replace(/(, so the route|; use |; lower ).*/, "")] : [promise, ...facts];
  return [...sentences.filter(Boolean), ...(admissible && consistent ? ["it is consistent too"] : []), ...warnings.filter((warning) => !promise.includes(warning))];
}
