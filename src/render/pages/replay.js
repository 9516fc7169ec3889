// Starts the page.

async function startReplay() {
  /** @type {Replay} */
  const replay = pageData();
  showLegend(replay.legend, replay.palette);
  for (const footnote of replay.footnotes) add(byId("notes"), "li", footnote);
  byId("hint").textContent = replay.isPlan ? "Click or tap an agent, press Enter on it, or type its number, to follow it." : "Point at a cell, or tap it, for its g, h and f.";
  Object.assign(byId("scores"), { checked: replay.wantsScores });
  const stage = new Stage(replay, await decodeLand(replay));
  const views = [];
  for (const panel of replay.panels) {
    const tracks = await decodeTracks(panel);
    if (replay.fleet) views.push(new FleetView(stage, new Frame(), panel, tracks, replay.fleet, await inflate(replay.fleet.headings)));
    else views.push(replay.isPlan ? new PlanView(stage, new Frame(), panel, tracks) : new SearchView(stage, new Frame(), panel, tracks, await decodeTrace(panel)));
  }
  const player = new Player(stage, views);
  bindControls(player);
  for (const { frame } of views) bindFrame(player, frame);
  document.body.dataset.ready = "true";
  return player;
}

/** For scripts, such as the tests. */
var ready = startReplay();
