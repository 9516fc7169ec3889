// Plays a plan for many agents. Time is in steps, and between two of them the agents glide.

class PlanView extends MapView {
  /**
   * @param {Stage} stage
   * @param {Frame} frame
   * @param {PackedPanel} panel
   * @param {Track[]} tracks
   */
  constructor(stage, frame, panel, tracks) {
    super(stage, frame, panel, tracks, tracks.reduce((latest, { cells }) => Math.max(latest, cells.length - 1), 0));
    /** @param {string} wanted */
    const cellsOf = (wanted) => panel.badges.filter(({ symbol }) => symbol === wanted).map(({ cell }) => cell);
    this.starts = cellsOf("start");
    this.goals = cellsOf("goal");
    this.chosen = -1;
    /** The ground and the goals, which change only with the view. */
    this.backdrop = { view: "", canvas: document.createElement("canvas") };
  }

  /**
   * @param {number} agent
   * @param {number} time a whole one
   */
  cellOf(agent, time) {
    const cells = this.tracks[agent]?.cells;
    return cells ? cells[Math.min(time, cells.length - 1)] : this.starts[agent];
  }

  /**
   * One path for each colour, so that a frame takes a few strokes however many agents there are.
   * @param {(path: Path2D, agent: number) => void} addShape
   * @param {(path: Path2D, colour: string) => void} paint
   */
  drawAll(addShape, paint) {
    const colours = this.stage.replay.palette.agents;
    colours.forEach((colour, first) => {
      const path = new Path2D();
      for (let agent = first; agent < this.starts.length; agent += colours.length) addShape(path, agent);
      paint(path, css(colour));
    });
  }

  /** @param {ReturnType<MapView["placement"]>} place */
  drawGoals(place) {
    this.pen.globalAlpha = place.size < 8 ? 0.25 : 0.45;
    this.drawAll((path, agent) => {
      if (this.goals[agent] >= 0) addDiamond(path, this.centreOf(place, this.goals[agent]), Math.max(1, place.size * 0.3));
    }, (path, colour) => this.symbols.fill(path, colour));
    this.pen.globalAlpha = 1;
  }

  /**
   * @param {number} agent
   * @returns {Track | undefined} what is shown of its route
   */
  trackOf(agent) {
    return this.tracks[agent];
  }

  drawBackdrop() {
    const place = this.placement();
    const view = JSON.stringify([place, window.devicePixelRatio]);
    const { canvas } = this.backdrop;
    if (view === this.backdrop.view) {
      this.pen.clearRect(0, 0, place.width, place.height);
      if (canvas.width > 0 && canvas.height > 0) this.pen.drawImage(canvas, 0, 0, canvas.width / window.devicePixelRatio, canvas.height / window.devicePixelRatio);
      return place;
    }
    this.drawGround();
    this.drawLinks(place, new Set([...this.starts, ...this.goals]));
    for (const { symbol, cell } of this.panel.badges) {
      if (symbol === "avoid") this.symbols.badge(symbol, this.centreOf(place, cell), Math.max(4, place.size * 0.33));
    }
    if (!this.stage.replay.fleet) this.drawGoals(place);
    Object.assign(canvas, { width: this.canvas.width, height: this.canvas.height });
    if (canvas.width > 0 && canvas.height > 0) canvas.getContext("2d")?.drawImage(this.canvas, 0, 0);
    this.backdrop.view = view;
    return place;
  }

  /**
   * An agent that takes a link, or goes over an edge, is at one end or the other.
   * @param {ReturnType<MapView["placement"]>} place
   * @param {number} agent
   * @param {number} clock
   */
  positionOf(place, agent, clock) {
    const time = Math.floor(clock);
    const [from, to] = [time, time + 1].map((when) => this.centreOf(place, this.cellOf(agent, when)));
    const share = this.tracks[agent]?.leaps.some(({ step }) => step === time) ? Math.round(clock - time) : clock - time;
    return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
  }

  /** @param {number} clock */
  draw(clock) {
    const place = this.drawBackdrop();
    const radius = Math.max(2, place.size * 0.35);
    this.pen.globalAlpha = this.chosen < 0 ? 1 : 0.45;
    this.drawAll((path, agent) => addDisc(path, this.positionOf(place, agent, clock), radius), (path, colour) => this.symbols.fill(path, colour));
    this.pen.globalAlpha = 1;
    if (this.chosen >= 0) {
      const { agents } = this.stage.replay.palette;
      const colour = agents[this.chosen % agents.length];
      const track = this.trackOf(this.chosen);
      if (track) this.drawTrack(place, track, colour);
      if (this.goals[this.chosen] >= 0) this.symbols.badge("goal", this.centreOf(place, this.goals[this.chosen]), Math.max(6, radius * 0.8), colour);
      this.symbols.badge("start", this.positionOf(place, this.chosen, clock), Math.max(6, radius), colour);
    }
    Object.assign(this.pen, { font: `bold ${(2.1 * radius) / Math.max(2, String(this.starts.length - 1).length * 0.75)}px sans-serif`, textAlign: "center", textBaseline: "middle", fillStyle: "white" });
    for (let agent = 0; radius >= 9 && agent < this.starts.length; agent++) {
      const [x, y] = this.positionOf(place, agent, clock);
      if (x > 0 && y > 0 && x < place.width && y < place.height) this.pen.fillText(String(agent), x, y + 1);
    }
  }

  /** @param {number} agent */
  arrival(agent) {
    return this.tracks.length > 0 ? `, arrives at time ${grouped(this.tracks[agent].cells.length - 1)}` : "";
  }

  /**
   * @param {number} cell
   * @param {number} clock
   */
  describe(cell, clock) {
    const [here, bound] = [this.starts.findIndex((_, agent) => this.cellOf(agent, Math.floor(clock)) === cell), this.goals.indexOf(cell)];
    const land = this.stage.land.ground[cell] <= TOO_TIGHT ? this.describeLand(cell) : [];
    return [...land, ...(here < 0 ? [] : [`agent ${here}${this.arrival(here)}`]), ...(bound < 0 ? [] : [`the goal of agent ${bound}`]), ...this.describeWays(cell)];
  }

  /**
   * Chooses the agent whose disc is under a spot; or else whose goal the cell is; or else the nearest within a finger's width.
   * @param {number} cell
   * @param {number} clock
   * @param {number[]} [spot] in the canvas; by default the cell's centre
   */
  pick(cell, clock, spot) {
    const place = this.placement();
    const [x, y] = spot ?? this.centreOf(place, cell);
    let [nearest, least] = [-1, Math.max(12, place.size * 0.6)];
    this.starts.forEach((_, agent) => {
      const [ownX, ownY] = this.positionOf(place, agent, clock);
      const distance = Math.hypot(ownX - x, ownY - y);
      if (distance < least) [nearest, least] = [agent, distance];
    });
    const picked = least > Math.max(2, place.size * 0.35) && this.goals.includes(cell) ? this.goals.indexOf(cell) : nearest;
    this.choose(picked === this.chosen ? -1 : picked);
  }

  /** @param {number} agent -1 for none */
  choose(agent) {
    this.chosen = agent;
    /** @type {HTMLInputElement} */ (byId("agent")).value = agent < 0 ? "" : String(agent);
    this.status.textContent = agent < 0 ? this.panel.outcome : `agent ${agent}${this.arrival(agent)}`;
  }

  /**
   * Moves the camera just enough to keep the chosen agent in the middle half of a view that is zoomed in.
   * @param {number} clock
   */
  follow(clock) {
    if (this.chosen < 0 || this.stage.zoom === 1) return;
    const place = this.placement();
    const [right, down] = this.positionOf(place, this.chosen, clock).map((at, axis) => {
      const room = [place.width, place.height][axis];
      return (at - Math.max(room / 4, Math.min((3 * room) / 4, at))) / place.size;
    });
    this.stage.centre = { x: this.stage.centre.x + right, y: this.stage.centre.y + down };
  }
}
