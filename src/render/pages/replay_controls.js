// Binds a player's buttons, keys, mouse and fingers.

/** @param {Player} player */
function bindControls(player) {
  byId("play").onclick = () => player.setPlaying(!player.playing);
  byId("back").onclick = () => player.step(-1);
  byId("step").onclick = () => player.step(1);
  byId("fit").onclick = () => player.fit();
  player.scores.onchange = () => player.redraw();
  window.onresize = () => {
    player.layOut();
    player.redraw();
  };
  const agent = /** @type {HTMLInputElement} */ (byId("agent"));
  agent.oninput = () => {
    for (const view of player.views) if (view instanceof PlanView) view.choose(agent.value !== "" && agent.validity.valid ? Number(agent.value) : -1);
    player.seek(player.time);
  };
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
    const own = event.key === " " ? "button, summary, input:not([type=range]), select:not(#speed)" : "input:not([type=range], [type=checkbox]), select:not(#speed)";
    if (!action || (event.target instanceof Element && event.target.matches(own)) || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action[1]();
  };
}

/**
 * @param {Player} player
 * @param {Frame} frame
 */
function bindFrame(player, frame) {
  const shown = () => player.views.find((view) => view.frame === frame) ?? player.views[0];
  bindCursor(player, frame.canvas, shown);
  bindPointers(player, frame.canvas, shown);
}

/**
 * On a map that has the focus, the arrows move from cell to cell. Floors follow one another downward.
 * @param {Player} player
 * @param {HTMLCanvasElement} canvas
 * @param {() => View} shown
 */
function bindCursor(player, canvas, shown) {
  const start = () => shown().panel.badges.find(({ symbol }) => symbol === "start")?.cell ?? 0;
  canvas.onfocus = () => player.setCursor({ view: shown(), cell: start() });
  canvas.onblur = () => {
    player.pencil?.end(true);
    player.setCursor(null);
  };
  canvas.onkeydown = (event) => {
    const { pencil, stage: { chart: { rows, cols, floors } } } = player;
    if (event.key === "Escape") pencil?.end(false);
    const way = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Enter: [0, 0] }[event.key];
    if (!way || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const from = player.cursor?.cell ?? start();
    const [row, col] = [Math.floor(from / cols), from % cols].map((at, axis) =>
      Math.max(0, Math.min([rows * floors, cols][axis] - 1, at + way[axis] * (event.shiftKey ? 10 : 1))));
    if (event.key !== "Enter") pencil?.move(row * cols + col);
    else if (pencil?.isCarrying()) pencil.end(true);
    else if (!pencil?.begin(from, 0)) shown().pick(from, player.time);
    else if (!pencil.isCarrying()) pencil.end(true);
    player.setCursor({ view: shown(), cell: row * cols + col });
  };
}

/**
 * @param {Player} player
 * @param {HTMLCanvasElement} canvas
 * @param {() => View} shown
 */
function bindPointers(player, canvas, shown) {
  let isDrawing = false;
  /** @param {boolean} isKept */
  const lift = (isKept) => {
    if (isDrawing) player.pencil?.end(isKept);
    isDrawing = false;
  };
  /**
   * Through every cell on the way, however fast it goes.
   * @type {(from: {clientX: number, clientY: number}, to: {clientX: number, clientY: number}) => void}
   */
  const draw = (from, to) => {
    const [one, other] = [from, to].map((spot) => shown().pointOnMap(spot));
    const steps = Math.max(1, Math.ceil(3 * Math.hypot(other.x - one.x, other.y - one.y)));
    for (let step = 1; step <= steps; step++) {
      const cell = player.stage.chart.cellAt(one.x + ((other.x - one.x) * step) / steps, one.y + ((other.y - one.y) * step) / steps);
      if (cell >= 0) player.pencil?.move(cell);
    }
  };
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
    // A second finger shows that the first was not there to draw.
    lift(false);
    const cell = player.cellUnder(shown(), event);
    isDrawing = held.size === 1 && cell >= 0 && (player.pencil?.begin(cell, (event.pointerType === "mouse" ? 8 : 16) / shown().placement().size) ?? false);
    travelled = held.size > 1 || isDrawing ? Infinity : 0;
  };
  canvas.onpointermove = (event) => {
    if (event.pointerType === "mouse") player.pointer = isDrawing ? null : { view: shown(), event };
    if (!held.has(event.pointerId)) return player.cursor ? player.setCursor(null) : player.showTooltip();
    const before = grip();
    held.set(event.pointerId, event);
    const after = grip();
    if (isDrawing) return draw(before, after);
    travelled += Math.hypot(before.clientX - after.clientX, before.clientY - after.clientY);
    if (event.pointerType === "touch" && held.size === 1 && player.stage.zoom === 1) return;
    player.pan(before.clientX - after.clientX, before.clientY - after.clientY);
    if (before.spread > 0 && after.spread > 0) player.zoom(after.spread / before.spread, shown().pointOnMap(after));
  };
  canvas.onpointerup = (event) => {
    lift(true);
    if (!held.delete(event.pointerId) || travelled > 8) return;
    const view = shown();
    const cell = player.cellUnder(view, event);
    const box = canvas.getBoundingClientRect();
    if (cell >= 0) view.pick(cell, player.time, [event.clientX - box.left, event.clientY - box.top]);
    player.setCursor(event.pointerType !== "mouse" && cell >= 0 && cell !== player.cursor?.cell ? { view, cell } : null);
  };
  canvas.onpointercancel = (event) => {
    lift(false);
    held.delete(event.pointerId);
  };
  canvas.onpointerleave = () => {
    player.pointer = null;
    player.showTooltip();
  };
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    player.zoom(Math.exp(-event.deltaY * (event.deltaMode === 0 ? 0.002 : 0.06)), shown().pointOnMap(event));
  }, { passive: false });
}

/**
 * @param {Replay["legend"]} legend
 * @param {Replay["palette"]} palette
 */
function showLegend(legend, palette) {
  byId("legend").replaceChildren();
  for (const { symbol, words, before, agent } of legend) {
    const canvas = document.createElement("canvas");
    new Symbols(canvas, palette).sample(symbol, agent === null ? undefined : palette.agents[agent]);
    const entry = add(byId("legend"), "li", before && `${before} `);
    Object.assign(add(entry, "img"), { src: canvas.toDataURL(), alt: "" });
    entry.append(words);
  }
}
