// Starts the page, and binds what the player does not.

/** @param {Solver[]} solvers */
function addSolvers(solvers) {
  for (const { name, description } of solvers) {
    const label = add(byId("solvers"), "label", "", titleOf(name) === name ? "chip more" : "chip");
    Object.assign(add(label, "input"), { type: "checkbox", name: "algo", value: name, checked: name === "astar" });
    add(label, "span", titleOf(name));
    label.title = description;
  }
}

/**
 * One solver at a time, or in a race up to four; never none.
 * @param {HTMLInputElement} control the one that has changed
 */
function settleSolvers(control) {
  const names = chosen("algo");
  const latest = control.name === "algo" ? control.value : names[0];
  if (chosen("race").length === 0 || names.length === 0) return choose("algo", [latest]);
  if (control.name === "race" && names.length === 1) choose("algo", [latest, latest === "astar" ? "dijkstra" : "astar"]);
  if (names.length <= MOST_RACED) return;
  control.checked = false;
  say("A race has room for four solvers. Take one out first.");
}

/**
 * @param {Playground} playground
 * @param {Record<string, string>} examples
 */
function bindMaps(playground, examples) {
  const { drawings } = playground;
  const menu = /** @type {HTMLSelectElement} */ (byId("maps"));
  for (const name of Object.keys(examples)) add(byId("examples"), "option", name.replace(/\.\w+$/, "").replace(/-/g, " ")).value = `example ${name}`;
  menu.onchange = () => {
    const [kind, what, size] = menu.value.split(" ");
    menu.value = "";
    const [rows, cols] = size ? [what, size].map(Number) : [drawings.now.rows, drawings.now.cols].map((side) => Math.max(side, 9));
    if (kind === "blank") drawings.commit(Drawing.blank(rows, cols));
    else if (kind === "example") playground.open("This example cannot be opened", async () => ({ kind: "read", map: examples[what], options: { name: what } }));
    else playground.open("No map can be made", async () => ({ kind: "generate", what, rows, cols, seed: Math.floor(Math.random() * 2 ** 31) }));
  };
  /** @param {FileList | null | undefined} list */
  const openFiles = (list) => {
    const files = [...(list ?? [])];
    if (files.length > 0) playground.open("This file cannot be opened", () => questionToRead(files));
  };
  const picker = /** @type {HTMLInputElement} */ (byId("file"));
  byId("open").onclick = () => picker.click();
  picker.onchange = () => {
    openFiles(picker.files);
    picker.value = "";
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    openFiles(event.dataTransfer?.files);
  };
  window.onhashchange = () => location.hash && playground.openAddress();
}

/** @param {Playground} playground */
function bindSaving(playground) {
  const { drawings } = playground;
  byId("save-map").onclick = () => download("map.json", `${drawings.now.text(1)}\n`);
  byId("save-picture").onclick = () => savePicture(playground.player?.views ?? []);
  byId("save-agents").onclick = () => download("agents.jsonl", (playground.shown?.result.agents ?? []).map((agent) => `${JSON.stringify(agent)}\n`).join(""));
  byId("save-estimates").onclick = () => {
    const { lines, cols } = drawings.now;
    const estimates = Array.from(playground.shown?.result.estimates ?? [], (h) => (Number.isFinite(h) ? h : "nan"));
    download("estimates.csv", lines.map((_, row) => `${estimates.slice(row * cols, (row + 1) * cols)}\n`).join(""));
  };
  byId("share").onclick = async () => {
    await playground.writeAddress();
    const isCopied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
    const where = location.protocol === "file:" ? " It names this file on your computer; to share it, put the page on a site." : "";
    say(`${isCopied ? "The link is copied. It holds" : "Copy the address: it holds"} the map and the settings.${where}`);
  };
}

/** @param {Playground} playground */
function bindEditing(playground) {
  const { drawings } = playground;
  byId("undo").onclick = () => drawings.undo();
  byId("redo").onclick = () => drawings.redo();
  byId("clear").onclick = () => drawings.commit(drawings.now.cleared());
  byId("dismiss").onclick = () => say("");
  byId("more").onclick = () => (document.body.dataset.more = "true");
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || (event.target instanceof HTMLInputElement && !isTicked(event.target))) return;
    event.preventDefault();
    playground.player?.pencil?.end(true);
    if (key === "y" || event.shiftKey) drawings.redo();
    else drawings.undo();
  });
  document.addEventListener("input", ({ target }) => {
    const control = /** @type {HTMLInputElement} */ (target);
    say("");
    if (control.name === "algo" || control.name === "race") settleSolvers(control);
    if (control.name === "hex" || control.name === "wrap") playground.reshape({ [control.name]: control.value });
    else if (control.name === "tool") document.body.dataset.tool = control.value;
    else if (control.id === "scores") playground.writeAddress();
    else if (SHARED.includes(control.name)) playground.changed();
  });
}

/** A wall to go round, on a map in the shape of the screen. */
function firstDrawing() {
  const [rows, cols] = window.innerWidth < 600 ? [13, 13] : [15, 29];
  const middle = Math.floor(cols / 2);
  let drawing = Drawing.blank(rows, cols);
  for (let row = 3; row < rows - 2; row++) drawing = drawing.painted(row * cols + middle, "#");
  for (const row of [3, rows - 3]) for (let col = middle - Math.floor(cols / 6); col < middle; col++) drawing = drawing.painted(row * cols + col, "#");
  return drawing;
}

async function startPlayground() {
  const reader = new Engine();
  const solvers = (await reader.ask({ kind: "solvers" })) ?? [];
  addSolvers(solvers);
  const playground = new Playground(reader, solvers, firstDrawing());
  bindMaps(playground, pageData());
  bindSaving(playground);
  bindEditing(playground);
  playground.changed();
  await playground.settled;
  if (location.hash) await playground.openAddress();
  document.body.dataset.ready = "true";
  return playground;
}

/** For scripts, such as the tests. */
var ready = startPlayground();
ready.catch((error) => say(sentence(error.message), true));
