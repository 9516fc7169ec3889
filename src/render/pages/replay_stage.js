// What the views of a page stand on.

/** Levels of ground. Those above go from the cheapest to the dearest. */
const [WALL, TOO_TIGHT] = [0, 1];

/** @param {Rgb} colour */
function pixel([red, green, blue]) {
  return (0xff000000 | (blue << 16) | (green << 8) | red) >>> 0;
}

/** What all the panels share: the map, its colours and the camera. */
class Stage {
  /**
   * @param {Replay} replay
   * @param {Land} land
   */
  constructor(replay, land) {
    this.replay = replay;
    this.land = land;
    this.chart = new Chart(replay);
    this.zoom = 1;
    this.showsScores = false;
    /** @type {HTMLCanvasElement[]} */
    this.canvases = [];
    this.centre = { x: this.chart.width / 2, y: this.chart.height / 2 };
    const { wall, tight, floor, dearest } = replay.palette;
    this.groundPixels = Uint32Array.from({ length: 256 }, (_, level) =>
      pixel([wall, tight][level] ?? mix(floor, dearest, (level - 2) / 253)));
  }
}

/** A panel's part of the page, which may show one view after another. */
class Frame {
  constructor() {
    this.section = add(byId("panels"), "section");
    const caption = add(this.section, "div", "", "caption");
    this.heading = add(caption, "h2");
    this.statuses = add(caption, "div", "", "statuses");
    this.canvas = add(this.section, "canvas");
    this.canvas.tabIndex = 0;
    this.canvas.setAttribute("role", "application");
    this.openList = add(this.section, "p", "", "open-list faint");
  }
}
