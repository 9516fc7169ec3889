// Starts the page, and binds its buttons, keys, mouse and fingers.

/** @param {Player} player */
function bindControls(player) {
  byId("play").onclick = () => player.setPlaying(!player.playing);
  byId("back").onclick = () => player.step(-1);
  byId("step").onclick = () => player.step(1);
  byId("fit").onclick = () => player.fit();
  window.onresize = () => player.arrange();
  document.addEventListener("scroll", () => player.showTooltip(), true);
  player.scrub.oninput = () => player.pauseAt(Number(player.scrub.value));
  document.onkeydown = (event) => {
    /** @param {number} way */
    const step = (way) => (event.shiftKey ? player.pauseAt(player.time + way * Math.max(10, Math.round(player.end / 100))) : player.step(way));
    /** @type {[string[], () => void][]} */
    const actions = [
      [[" "], () => player.setPlaying(!player.playing)],
      [["ArrowRight", ".", ">"], () => step(1)],
      [["ArrowLeft", ",", "<"], () => step(-1)],
      [["Home"], () => player.pauseAt(0)],
      [["End"], () => player.pauseAt(player.end)],
      [["+", "="], () => player.zoom(1.5)],
      [["-"], () => player.zoom(1 / 1.5)],
      [["0"], () => player.fit()],
      [["w", "W"], () => player.pan(0, -60)],
      [["a", "A"], () => player.pan(-60, 0)],
      [["s", "S"], () => player.pan(0, 60)],
      [["d", "D"], () => player.pan(60, 0)],
      [["Escape"], () => player.setCursor(null)],
    ];
    const action = actions.find(([keys]) => keys.includes(event.key));
    const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
    if (!action || pressesButton || event.target === byId("agent") || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action[1]();
  };
}

/**
 * On a map that has the focus, the arrows move from cell to cell. Floors follow one another downward.
 * @param {Player} player
 * @param {View} view
 */
function bindCursor(player, view) {
  const { rows, cols, floors } = player.stage.chart;
  const start = view.panel.badges.find(({ symbol }) => symbol === "start")?.cell ?? 0;
  view.canvas.onfocus = () => player.setCursor({ view, cell: start });
  view.canvas.onblur = () => player.setCursor(null);
  view.canvas.onkeydown = (event) => {
    const way = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Enter: [0, 0] }[event.key];
    if (!way || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const from = player.cursor?.cell ?? start;
    const [row, col] = [Math.floor(from / cols), from % cols].map((at, axis) =>
      Math.max(0, Math.min([rows * floors, cols][axis] - 1, at + way[axis] * (event.shiftKey ? 10 : 1))));
    if (event.key === "Enter") view.pick(from, player.time);
    player.setCursor({ view, cell: row * cols + col });
  };
}

/**
 * @param {Player} player
 * @param {View} view
 */
function bindPointers(player, view) {
  const { canvas } = view;
  /** @type {Map<number, PointerEvent>} the fingers, or the mouse, that are down */
  const held = new Map();
  let travelled = 0;
  const grip = () => {
    const fingers = [...held.values()];
    const [one, other] = [fingers[0], fingers[1] ?? fingers[0]];
    return { clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2,
      spread: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) };
  };
  // A click leaves the focus off the map, so that the arrows go on stepping.
  canvas.onmousedown = (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  };
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    // This spares a tap the mouse events that would follow it.
    if (event.pointerType !== "mouse") event.preventDefault();
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, event);
    travelled = held.size > 1 ? Infinity : 0;
  };
  canvas.onpointermove = (event) => {
    if (event.pointerType === "mouse") player.pointer = { view, event };
    if (!held.has(event.pointerId)) return player.cursor ? player.setCursor(null) : player.showTooltip();
    const before = grip();
    held.set(event.pointerId, event);
    const after = grip();
    travelled += Math.hypot(before.clientX - after.clientX, before.clientY - after.clientY);
    if (event.pointerType === "touch" && held.size === 1 && player.stage.zoom === 1) return;
    player.pan(before.clientX - after.clientX, before.clientY - after.clientY);
    if (before.spread > 0 && after.spread > 0) player.zoom(after.spread / before.spread, view.pointOnMap(after));
  };
  canvas.onpointerup = (event) => {
    if (!held.delete(event.pointerId) || travelled > 8) return;
    const cell = player.cellUnder(view, event);
    const box = canvas.getBoundingClientRect();
    if (cell >= 0) view.pick(cell, player.time, [event.clientX - box.left, event.clientY - box.top]);
    player.setCursor(event.pointerType !== "mouse" && cell >= 0 && cell !== player.cursor?.cell ? { view, cell } : null);
  };
  canvas.onpointercancel = (event) => held.delete(event.pointerId);
  canvas.onpointerleave = () => {
    player.pointer = null;
    player.showTooltip();
  };
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    player.zoom(Math.exp(-event.deltaY * (event.deltaMode === 0 ? 0.002 : 0.06)), view.pointOnMap(event));
  }, { passive: false });
}

/**
 * @param {Player} player
 * @param {PlanView} view
 */
function bindAgentNumber(player, view) {
  const input = /** @type {HTMLInputElement} */ (byId("agent"));
  input.max = String(view.starts.length - 1);
  byId("agent-label").hidden = false;
  input.oninput = () => {
    view.choose(input.value !== "" && input.validity.valid ? Number(input.value) : -1);
    player.seek(player.time);
  };
}

/** @param {Replay} replay */
function showWords({ legend, footnotes, palette, isPlan }) {
  for (const { symbol, words, before, agent } of legend) {
    const canvas = document.createElement("canvas");
    new Symbols(canvas, palette).sample(symbol, agent === null ? undefined : palette.agents[agent]);
    const entry = add(byId("legend"), "li", before && `${before} `);
    Object.assign(add(entry, "img"), { src: canvas.toDataURL(), alt: "" });
    entry.append(words);
  }
  for (const footnote of footnotes) add(byId("notes"), "li", footnote);
  byId("hint").textContent = isPlan ? "Click or tap an agent, press Enter on it, or type its number, to follow it." : "Point at a cell, or tap it, for its g, h and f.";
}

async function startReplay() {
  /** @type {Replay} */
  const replay = pageData();
  showWords(replay);
  const stage = new Stage(replay, await decodeLand(replay));
  const views = [];
  for (const panel of replay.panels) {
    const tracks = await decodeTracks(panel);
    views.push(replay.isPlan ? new PlanView(stage, panel, tracks) : new SearchView(stage, panel, tracks, await decodeTrace(panel)));
  }
  const player = new Player(stage, views);
  bindControls(player);
  for (const view of views) {
    bindCursor(player, view);
    bindPointers(player, view);
    if (view instanceof PlanView) bindAgentNumber(player, view);
  }
  player.seek(replay.isPlan ? 0 : player.end);
  player.arrange();
  if (replay.isPlan && player.end > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches) player.setPlaying(true);
  document.body.dataset.ready = "true";
  return player;
}

/** For scripts, such as the tests. */
var ready = startReplay();
