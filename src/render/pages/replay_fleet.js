// Plays a fleet's run: a plan whose goals change and whose agents may face a way, with its throughput below.

class FleetView extends PlanView {
  /**
   * @param {Stage} stage
   * @param {Frame} frame
   * @param {PackedPanel} panel
   * @param {Track[]} tracks
   * @param {NonNullable<Replay["fleet"]>} fleet
   * @param {Uint8Array} headings
   */
  constructor(stage, frame, panel, tracks, fleet, headings) {
    super(stage, frame, panel, tracks);
    this.fleet = fleet;
    this.headings = headings;
    this.clock = 0;
    this.tally = add(frame.section, "p", "", "tally faint");
    this.chart = add(frame.section, "canvas", "", "throughput");
    const span = Math.max(10, Math.round(fleet.done.length / 25));
    /** Tasks a step, over the last few. */
    this.rates = fleet.done.map((done, time) => (done - fleet.done[Math.max(0, time - span)]) / Math.max(1, Math.min(time, span)));
    this.peak = this.rates.reduce((most, rate) => Math.max(most, rate), 0);
  }

  /**
   * The goal that a robot has at the clock's time, and the times between which it has that.
   * @param {number} robot
   */
  legOf(robot) {
    const changes = this.fleet.goals[robot];
    let at = 0;
    while (changes[at + 2] <= this.clock) at += 2;
    return { goal: changes[at + 1], from: changes[at], to: changes[at + 2] ?? Infinity };
  }

  /** @param {number} robot */
  trackOf(robot) {
    const { from, to } = this.legOf(robot);
    const { cells, leaps } = this.tracks[robot];
    const own = leaps.filter(({ step }) => step >= from && step < to).map(({ step, over }) => ({ step: step - from, over }));
    return { ...this.tracks[robot], cells: cells.subarray(from, to + 1), leaps: own };
  }

  arrival() {
    return "";
  }

  drawBackdrop() {
    const place = super.drawBackdrop();
    this.drawGoals(place);
    if (this.headings.length === 0) return place;
    const times = this.fleet.done.length;
    const time = Math.min(Math.floor(this.clock), times - 1);
    this.drawAll((path, robot) => {
      const [now, next] = [time, Math.min(time + 1, times - 1)].map((when) => "ESWN".indexOf(String.fromCharCode(this.headings[robot * times + when])));
      const angle = ((now + (((next - now + 5) % 4) - 1) * (this.clock - time)) * Math.PI) / 2;
      const [x, y] = this.positionOf(place, robot, this.clock);
      for (const [turn, reach] of [[0, 0.58], [0.9, 0.33], [-0.9, 0.33]])
        path[turn === 0 ? "moveTo" : "lineTo"](x + Math.cos(angle + turn) * reach * place.size, y + Math.sin(angle + turn) * reach * place.size);
    }, (path, colour) => this.symbols.fill(path, colour));
    return place;
  }

  /** @param {number} clock */
  draw(clock) {
    this.clock = clock;
    this.goals = this.starts.map((_, robot) => this.legOf(robot).goal);
    const time = Math.min(Math.floor(clock), this.rates.length - 1);
    this.tally.textContent = `${grouped(this.fleet.done[time])} done so far; ${significant(this.rates[time], 3)} tasks a step now, and ${significant(this.peak, 3)} at the peak`;
    super.draw(clock);
    this.drawThroughput(time);
  }

  /** @param {number} now */
  drawThroughput(now) {
    const [width, height] = [this.chart.clientWidth, this.chart.clientHeight].map((side) => Math.round(side * window.devicePixelRatio));
    Object.assign(this.chart, { width, height });
    const pen = this.chart.getContext("2d");
    for (let x = 0; pen && x < width; x++) {
      const time = Math.round((x / width) * (this.rates.length - 1));
      const high = 1 + ((height - 1) * this.rates[time]) / (this.peak || 1);
      Object.assign(pen, { fillStyle: css(this.stage.replay.palette.agents[0]), globalAlpha: time <= now ? 0.9 : 0.25 });
      pen.fillRect(x, height - high, 1, high);
    }
  }
}
