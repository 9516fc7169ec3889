// Draws the map of one panel. A frame costs time in proportion to the screen, not to the map.

/** In pixels. Smaller ones are drawn as squares, all in one go. */
const SMALLEST_HEXAGON = 7;
/** In pixels, for the numbers of rows and columns. */
const SMALLEST_LABELLED = 18;

class MapView {
  /**
   * @param {Stage} stage
   * @param {Frame} frame
   * @param {PackedPanel} panel
   * @param {Track[]} tracks
   * @param {number} end the last time that it has
   */
  constructor(stage, frame, panel, tracks, end) {
    this.stage = stage;
    this.frame = frame;
    this.panel = panel;
    this.tracks = tracks;
    this.end = end;
    this.outline = stage.chart.outline();
    const { heading, statuses, openList } = frame;
    for (const part of [heading, statuses]) part.replaceChildren();
    openList.hidden = true;
    addBreakable(heading, panel.label);
    this.status = add(statuses, "span", panel.outcome, "status done");
    for (const words of [panel.outcome, ...panel.rounds.slice(-1).map((round) => `${grouped(end)} expanded; ${round.words}`)]) add(statuses, "span", words, "room");
    this.canvas = frame.canvas;
    stage.canvases.push(this.canvas);
    this.canvas.setAttribute("aria-label", `The map of ${panel.label}. The arrow keys move from cell to cell.`);
    this.symbols = new Symbols(this.canvas, stage.replay.palette);
    this.pen = this.symbols.pen;
    this.sheet = document.createElement("canvas");
  }

  /** The size of a cell, and where the map's corner is, in CSS pixels. */
  placement() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const { chart, zoom, centre, canvases } = this.stage;
    // Every panel has the same scale, even if a long caption leaves one less room.
    const lowest = Math.min(...canvases.map((canvas) => canvas.clientHeight));
    // A hexagon's points stick out of its line, and the bars of an edge that wraps lie beyond them.
    const points = chart.isHex ? 0.3 : 0;
    const margins = Math.min(width / chart.width, lowest / chart.height) >= SMALLEST_LABELLED ? 44 : 24;
    const size = Math.max(1e-3, Math.min((width - margins) / (chart.width + points), (lowest - margins) / (chart.height + points))) * zoom;
    return { size, left: width / 2 - centre.x * size, top: height / 2 - centre.y * size, width, height };
  }

  /**
   * The next time after this one, or with -1 the last before it, at which there is something new to see.
   * @param {number} time
   * @param {number} way
   */
  nextTime(time, way) {
    const times = [...this.panel.visits.map(([step]) => step), this.end].filter((step) => (step - time) * way > 0);
    return this.panel.visits.length === 0 ? time + way : times[way > 0 ? 0 : times.length - 1] ?? way * Infinity;
  }

  /** @param {{clientX: number, clientY: number}} event */
  pointOnMap(event) {
    const box = this.canvas.getBoundingClientRect();
    const { size, left, top } = this.placement();
    return { x: (event.clientX - box.left - left) / size, y: (event.clientY - box.top - top) / size };
  }

  /** Starts a frame with the ground. */
  drawGround() {
    const place = this.placement();
    const density = window.devicePixelRatio;
    this.canvas.width = place.width * density;
    this.canvas.height = place.height * density;
    this.pen.scale(density, density);
    for (let floor = 0; floor < this.stage.chart.floors; floor++) this.drawFloor(place, floor);
    const { size } = place;
    for (const [cell, right, down, isOneSided] of size >= 2 ? this.stage.replay.thinWalls : []) {
      const [x, y] = this.centreOf(place, cell);
      if (x < -size || y < -size || x > place.width + size || y > place.height + size) continue;
      this.symbols.thinWall([x + (right * size) / 2, y + (down * size) / 2], [right, down], this.stage.chart.isHex ? size / Math.sqrt(3) : size, isOneSided);
    }
    return place;
  }

  /**
   * @param {number} _cell
   * @param {number} level
   */
  pixelOf(_cell, level) {
    return this.stage.groundPixels[level];
  }

  /**
   * What the map itself says of a cell.
   * @param {number} cell
   */
  describeLand(cell) {
    const { land: { ground, costs, heights }, replay } = this.stage;
    if (ground[cell] <= TOO_TIGHT) return [ground[cell] === WALL ? "wall" : "closed to this unit"];
    const cost = (costs ? costs[cell] : 1) * replay.cheapest;
    return [`terrain cost ${significant(cost, 6)}${replay.isFitted ? " to this unit" : ""}${heights ? `, height ${significant(heights[cell], 6)}` : ""}`];
  }

  /**
   * Its arrow, and its links.
   * @param {number} cell
   */
  describeWays(cell) {
    const { chart, land: { arrows, ground }, replay } = this.stage;
    const links = replay.links.filter(([, from, to]) => from === cell || to === cell).map(([label, from, to, cost, both]) =>
      `link ${label} ${from === cell || both ? "to" : "from"} ${chart.inWords(from === cell ? to : from)}${both ? " and back" : ""}, ${cost === null ? "shut" : `cost ${significant(cost, 6)}`}`);
    const arrow = arrows[cell] > 0 && ground[cell] !== WALL ? [`one way: ${["up", "right", "down", "left"][arrows[cell] - 1]}`] : [];
    return [...arrow, ...(links.length > 6 ? [...links.slice(0, 5), `and ${grouped(links.length - 5)} more links`] : links)];
  }

  /** @typedef {ReturnType<MapView["placement"]>} Placement */

  /**
   * @param {Placement} place
   * @param {number} cell
   */
  centreOf({ size, left, top }, cell) {
    const [x, y] = this.stage.chart.centre(cell);
    return [left + x * size, top + y * size];
  }

  /**
   * Starts a path round a cell.
   * @param {Placement} place
   * @param {number} cell
   * @param {number} size
   */
  traceCell(place, cell, size) {
    const [x, y] = this.centreOf(place, cell);
    this.pen.beginPath();
    for (const [right, down] of this.outline) this.pen.lineTo(x + right * size, y + down * size);
    this.pen.closePath();
  }

  /**
   * @param {Placement} place
   * @param {number} floor
   */
  drawFloor(place, floor) {
    const { chart, replay } = this.stage;
    const { size } = place;
    const [left, top] = chart.corner(floor).map((cells, axis) => [place.left, place.top][axis] + cells * size);
    const [cellWidth, cellHeight] = chart.pitch.map((pitch) => pitch * size);
    const stride = Math.max(1, Math.floor(1 / size));
    /** @type {(offset: number, room: number, pitch: number, count: number) => number[]} */
    const visible = (offset, room, pitch, count) => {
      const first = Math.max(0, Math.floor((-offset / pitch - 1) / stride) * stride);
      return [first, Math.ceil((Math.min(count, Math.ceil((room - offset) / pitch) + 1) - first) / stride)];
    };
    const [firstCol, across] = visible(left, place.width, cellWidth, chart.cols);
    const [firstRow, down] = visible(top, place.height, cellHeight, chart.rows);
    if (across <= 0 || down <= 0) return;
    const first = (floor * chart.rows + firstRow) * chart.cols + firstCol;
    const image = this.paintCells(first, across, down, stride);
    /** @param {number} at */
    const cellOf = (at) => first + Math.floor(at / across) * chart.cols + (at % across);
    if (chart.isHex && size >= SMALLEST_HEXAGON) {
      this.pen.lineWidth = 1;
      this.pen.strokeStyle = "rgb(39 46 59 / 0.13)";
      for (let at = 0; at < across * down; at++) {
        this.traceCell(place, cellOf(at), size + 0.5);
        this.pen.fillStyle = css([image.data[4 * at], image.data[4 * at + 1], image.data[4 * at + 2]]);
        this.pen.fill();
        if (size >= 12) this.pen.stroke();
      }
    } else {
      this.drawSquares(image, [left + firstCol * cellWidth, top + firstRow * cellHeight,
        across * stride * cellWidth, down * stride * cellHeight], size);
    }
    for (let at = 0; size >= 6 && this.stage.land.arrows.length > 0 && at < across * down; at++) this.drawArrow(place, cellOf(at));
    const [wide, high] = [chart.floorWidth * size, chart.floorHeight * size];
    const clear = 2 + (chart.isHex ? size * 0.15 : 0);
    this.pen.fillStyle = css(replay.palette.link);
    if (replay.wrap === "cols" || replay.wrap === "both") for (const x of [-clear - 3, wide + clear]) this.pen.fillRect(left + x, top, 3, high);
    if (replay.wrap === "rows" || replay.wrap === "both") for (const y of [-clear - 3, high + clear]) this.pen.fillRect(left, top + y, wide, 3);
    if (chart.floors === 1) return size >= SMALLEST_LABELLED ? this.drawLabels(place, [left - clear, top - clear]) : undefined;
    // The label keeps to the gap above its floor, and to that floor's width.
    const height = Math.min(14, chart.floors > chart.across ? chart.gap * size - 1 : 14);
    Object.assign(this.pen, { font: `${height}px sans-serif`, textAlign: "left", textBaseline: "alphabetic", fillStyle: getComputedStyle(this.canvas).color });
    const room = wide + chart.gap * size - 6;
    const label = [`floor ${floor}`, String(floor)].find((text) => this.pen.measureText(text).width <= room);
    if (label && height >= 6) this.pen.fillText(label, left, top - (height < 14 ? 2 : clear + 4));
  }

  /**
   * The numbers of the rows and columns.
   * @param {Placement} place
   * @param {number[]} corner of the map
   */
  drawLabels(place, [left, top]) {
    const { rows, cols } = this.stage.chart;
    Object.assign(this.pen, { font: "11px sans-serif", textAlign: "center", textBaseline: "middle", fillStyle: getComputedStyle(this.frame.openList).color });
    for (let col = 0; top > 0 && col < cols; col += cols > 99 ? 5 : 1) this.pen.fillText(String(col), this.centreOf(place, col)[0], top - 9);
    this.pen.textAlign = "right";
    for (let row = 0; left > 0 && row < rows; row++) this.pen.fillText(String(row), left - 5, this.centreOf(place, row * cols)[1]);
  }

  /**
   * @param {Placement} place
   * @param {number} radius of a marker
   */
  drawBadges(place, radius = Math.max(7, place.size * 0.33)) {
    const { badges } = this.panel;
    for (const { symbol, cell, stop } of badges) {
      this.symbols.badge(symbol, this.centreOf(place, cell), radius);
      if (stop && (badges.length <= 200 || place.size >= 12)) this.symbols.number(stop, this.centreOf(place, cell), radius);
    }
    this.drawLinks(place, new Set(badges.map(({ cell }) => cell)), radius);
  }

  /**
   * Those in view. Only for cells that are large enough to be few.
   * @param {Placement} place
   */
  *visibleCells({ size, left, top, width, height }) {
    const { chart } = this.stage;
    for (let floor = 0; floor < chart.floors; floor++) {
      const [[firstCol, endCol], [firstRow, endRow]] = chart.corner(floor).map((corner, axis) => {
        const [offset, pitch] = [[left, top][axis] + corner * size, chart.pitch[axis] * size];
        return [Math.max(0, Math.floor(-offset / pitch) - 1), Math.min([chart.cols, chart.rows][axis], ([width, height][axis] - offset) / pitch + 1)];
      });
      for (let row = firstRow; row < endRow; row++) for (let col = firstCol; col < endCol; col++) yield (floor * chart.rows + row) * chart.cols + col;
    }
  }

  /**
   * A small arrow in a cell, toward another.
   * @param {Placement} place
   * @param {number} cell
   * @param {number} other
   */
  pointToward(place, cell, other, length = 0.25) {
    const [from, to] = [cell, other].map((one) => this.centreOf(place, one));
    const scale = (length * place.size) / Math.hypot(to[0] - from[0], to[1] - from[1]);
    this.symbols.arrow(from, [(to[0] - from[0]) * scale, (to[1] - from[1]) * scale], Math.max(1, place.size / 32), this.inkOn(cell));
  }

  /**
   * @param {number} cell
   * @returns {Rgb}
   */
  inkOn(cell) {
    const green = (this.pixelOf(cell, this.stage.land.ground[cell]) >> 8) & 255;
    return green < 140 ? [255, 255, 255] : this.stage.replay.palette.wall;
  }

  /**
   * One pixel for each visible cell, or for each square of cells when they are smaller than a pixel.
   * @param {number} first the top left cell
   * @param {number} across
   * @param {number} down
   * @param {number} stride
   */
  paintCells(first, across, down, stride) {
    const { replay, land: { ground } } = this.stage;
    const image = new ImageData(across, down);
    const pixels = new Uint32Array(image.data.buffer);
    for (let y = 0, at = 0; y < down; y++) {
      for (let x = 0, cell = first + y * stride * replay.cols; x < across; x++, cell += stride) {
        // Looking along the square's diagonal keeps a wall one cell thick from falling between the samples.
        let level = ground[cell];
        for (let aslant = 1; aslant < stride && level > 0; aslant++) {
          if (ground[cell + aslant * (replay.cols + 1)] === 0 && (x + y) % 2 === 0) level = 0;
        }
        pixels[at++] = this.pixelOf(cell, level);
      }
    }
    return image;
  }

  /**
   * @param {ImageData} image
   * @param {number[]} box
   * @param {number} size
   */
  drawSquares(image, [x, y, wide, high], size) {
    this.sheet.width = image.width;
    this.sheet.height = image.height;
    this.sheet.getContext("2d")?.putImageData(image, 0, 0);
    this.pen.imageSmoothingEnabled = size < 2;
    this.pen.drawImage(this.sheet, x, y, wide, high);
    this.pen.lineWidth = 1;
    this.pen.strokeStyle = "rgb(120 128 140 / 0.35)";
    this.pen.strokeRect(x, y, wide, high);
    if (size < 12) return;
    this.pen.fillStyle = "rgb(39 46 59 / 0.13)";
    for (let line = 1; line < image.width; line++) this.pen.fillRect(Math.round(x + line * size), y, 1, high);
    for (let line = 1; line < image.height; line++) this.pen.fillRect(x, Math.round(y + line * size), wide, 1);
  }

  /**
   * @param {Placement} place
   * @param {number} cell
   */
  drawArrow(place, cell) {
    const { arrows, ground } = this.stage.land;
    if (arrows[cell] === 0 || ground[cell] === WALL) return;
    const half = [[0, -1], [1, 0], [0, 1], [-1, 0]][arrows[cell] - 1].map((part) => part * place.size * 0.33);
    this.symbols.arrow(this.centreOf(place, cell), half, Math.max(1, place.size / 14));
  }

  /**
   * @param {Placement} place
   * @param {Set<number>} [marked] the cells that have a marker, beside which their links are drawn
   */
  drawLinks(place, marked, most = Infinity) {
    const { linkEnds } = this.stage.replay;
    const radius = Math.max(linkEnds.length > 200 ? 2 : 8, Math.min(most, place.size * 0.33));
    for (const { cell, label, symbol } of linkEnds) {
      const [x, y] = this.centreOf(place, cell);
      if (x < -radius || y < -radius || x > place.width + radius || y > place.height + radius) continue;
      if (marked?.has(cell)) this.symbols.linkEnd(symbol, [x + radius * 1.1, y - radius * 1.1], Math.max(radius * 0.7, Math.min(radius, 7)), label);
      else this.symbols.linkEnd(symbol, [x, y], radius, label);
    }
  }

  /**
   * @param {Placement} place
   * @param {Track} track
   * @param {Rgb} [colour]
   */
  drawTrack(place, { symbol, cells, leaps, line }, colour, width = Math.min(8, Math.max(2.5, place.size * 0.2))) {
    const path = new Path2D();
    // Cells are left out only where they are less than a pixel apart, or far out of view.
    const skip = Math.max(1, Math.floor(1 / place.size));
    const reach = 2 * Math.max(place.size, 8);
    /** @type {(spot: number[]) => boolean} */
    const isNear = ([x, y]) => x > -reach && y > -reach && x < place.width + reach && y < place.height + reach;
    /** @type {(at: number, over: number[], share: number) => [number, number]} */
    const beside = (at, over, share) => {
      const [x, y] = this.centreOf(place, cells[at]);
      return [x + over[0] * place.size * share, y + over[1] * place.size * share];
    };
    const [left, top] = this.centreOf(place, 0);
    for (const [row, col] of line) path.lineTo(left + col * place.size, top + row * place.size);
    let [first, came] = [0, [0, 0]];
    for (const { step, over } of line.length > 0 ? [] : [...leaps, { step: cells.length - 1, over: [0, 0] }]) {
      path.moveTo(...beside(first, came, -0.5));
      for (let at = first, wasNear = true; at < step + skip; at += skip) {
        const spot = beside(Math.min(at, step), over, 0);
        if (wasNear) path.lineTo(...spot);
        else if (isNear(spot) || at >= step) path.moveTo(...spot);
        wasNear = isNear(spot);
      }
      path.lineTo(...beside(step, over, 0.5));
      [first, came] = [step + 1, over];
    }
    this.symbols.line(symbol, path, width, colour);
    for (let at = 0; place.size >= 6 && this.stage.land.arrows.length > 0 && at < cells.length; at++) this.drawArrow(place, cells[at]);
  }

  /**
   * @param {number} cell
   * @param {Rgb} colour
   */
  outlineCell(cell, colour) {
    const place = this.placement();
    this.traceCell(place, cell, Math.max(7, place.size - 2));
    Object.assign(this.pen, { lineWidth: 2, strokeStyle: css(colour) });
    this.pen.stroke();
  }
}
