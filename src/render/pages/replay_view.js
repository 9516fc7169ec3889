// Draws one solver's panel. A frame costs time in proportion to the screen, not to the search or the map.

/** @type {Rgb} */
const OPEN_COLOUR = [255, 221, 87];
const FEW_EXPANSIONS = 20000;

/**
 * @param {Rgb} from
 * @param {Rgb} to
 * @param {number} share
 */
function mix(from, to, share) {
  return /** @type {Rgb} */ (from.map((value, at) => Math.round(value + (to[at] - value) * share)));
}

/** @param {Rgb} colour */
function css(colour) {
  return `rgb(${colour.join(" ")})`;
}

/** What all the panels share: the map, its colours and the camera. */
class Stage {
  /**
   * @param {Replay} replay
   * @param {Uint8Array} ground 0 for a wall, then 1 to 255 by cost
   * @param {Uint32Array} goals
   */
  constructor(replay, ground, goals) {
    this.replay = replay;
    this.ground = ground;
    this.goals = goals;
    this.zoom = 1;
    this.centre = { x: replay.cols / 2, y: replay.rows / 2 };
    const { wall, floor, dearest } = replay.palette;
    /** @param {Rgb} colour */
    const pixel = ([red, green, blue]) => (0xff000000 | (blue << 16) | (green << 8) | red) >>> 0;
    this.groundPixels = Uint32Array.from({ length: 256 }, (_, level) =>
      pixel(level === 0 ? wall : mix(floor, dearest, (level - 1) / 254)));
    /** By 16 levels of ground, then 256 of order. */
    this.closedPixels = Uint32Array.from({ length: 4096 }, (_, at) =>
      pixel(mix(this.orderColour((at & 255) / 255), wall, ((at >> 8) / 15) * 0.42)));
    this.openPixel = pixel(OPEN_COLOUR);
  }

  /** @param {number} share */
  orderColour(share) {
    const ramp = this.replay.palette.order;
    const place = share * (ramp.length - 1);
    const below = Math.min(Math.floor(place), ramp.length - 2);
    return mix(ramp[below], ramp[below + 1], place - below);
  }
}

class PanelView {
  /**
   * @param {Stage} stage
   * @param {PackedPanel} panel
   * @param {Trace} trace
   */
  constructor(stage, panel, trace) {
    this.stage = stage;
    this.trace = trace;
    this.outcome = panel.outcome;
    const section = add(byId("panels"), "section");
    const caption = add(section, "div", "", "caption");
    add(caption, "h2", panel.label);
    this.status = add(caption, "span", "", "status");
    this.canvas = add(section, "canvas");
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.sheet = document.createElement("canvas");
  }

  /** The size of a cell, and where the map's corner is, in CSS pixels. */
  placement() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const { replay, zoom, centre } = this.stage;
    const size = Math.max(1e-3, Math.min((width - 24) / replay.cols, (height - 24) / replay.rows)) * zoom;
    return { size, left: width / 2 - centre.x * size, top: height / 2 - centre.y * size, width, height };
  }

  /** @param {MouseEvent} event */
  pointOnMap(event) {
    const box = this.canvas.getBoundingClientRect();
    const { size, left, top } = this.placement();
    return { x: (event.clientX - box.left - left) / size, y: (event.clientY - box.top - top) / size };
  }

  /** @param {number} time */
  draw(time) {
    const done = time >= this.trace.length;
    this.status.textContent = done ? this.outcome : `${grouped(time)} expanded`;
    this.status.classList.toggle("done", done);
    const place = this.placement();
    const density = window.devicePixelRatio;
    this.canvas.width = place.width * density;
    this.canvas.height = place.height * density;
    this.pen.scale(density, density);
    this.drawCells(place, time);
    if (place.size < 3 && this.trace.length <= FEW_EXPANSIONS) this.drawDots(place, time);
    const width = Math.min(8, Math.max(2.5, place.size * 0.2));
    if (done) {
      this.drawLine(place, this.trace.route, width, css(this.stage.replay.palette.route));
      this.drawLine(place, this.trace.waypoints, width / 2.5, "white");
    } else if (time > 0) {
      const [x, y] = this.centreOf(place, this.trace.cells[this.trace.expansions[time - 1]]);
      const side = Math.max(7, place.size - 2);
      this.pen.lineWidth = 2;
      this.pen.strokeStyle = css(this.stage.replay.palette.wall);
      this.pen.strokeRect(x - side / 2, y - side / 2, side, side);
    }
    for (const goal of this.stage.goals) this.drawMark(place, goal, false);
    this.drawMark(place, this.stage.replay.start, true);
  }

  /** @typedef {ReturnType<PanelView["placement"]>} Placement */

  /**
   * @param {Placement} place
   * @param {number} cell
   */
  centreOf({ size, left, top }, cell) {
    const cols = this.stage.replay.cols;
    return [left + ((cell % cols) + 0.5) * size, top + (Math.floor(cell / cols) + 0.5) * size];
  }

  /**
   * One pixel for each visible cell, or for each square of cells when they are smaller than a pixel.
   * @param {Placement} place
   * @param {number} time
   */
  drawCells({ size, left, top, width, height }, time) {
    const { replay, ground, groundPixels, closedPixels, openPixel } = this.stage;
    const { openedAt, closedAt, length } = this.trace;
    const stride = Math.max(1, Math.floor(1 / size));
    /** @type {(offset: number, room: number, count: number) => number[]} */
    const visible = (offset, room, count) => {
      const first = Math.max(0, Math.floor(-offset / size / stride) * stride);
      return [first, Math.ceil((Math.min(count, Math.ceil((room - offset) / size)) - first) / stride)];
    };
    const [firstCol, across] = visible(left, width, replay.cols);
    const [firstRow, down] = visible(top, height, replay.rows);
    if (across <= 0 || down <= 0) return;
    const image = new ImageData(across, down);
    const pixels = new Uint32Array(image.data.buffer);
    const shade = 255 / Math.max(1, length - 1);
    for (let y = 0, at = 0; y < down; y++) {
      const row = firstRow + y * stride;
      for (let x = 0, cell = row * replay.cols + firstCol; x < across; x++, cell += stride) {
        // Looking along the square's diagonal keeps a wall one cell thick from falling between the samples.
        let level = ground[cell];
        for (let along = 1; along < stride && level > 0; along++) {
          if (ground[cell + along * (replay.cols + 1)] === 0 && (x + y) % 2 === 0) level = 0;
        }
        if (level === 0 || openedAt[cell] > time) pixels[at++] = groundPixels[level];
        else if (closedAt[cell] > time) pixels[at++] = openPixel;
        else pixels[at++] = closedPixels[((level >> 4) << 8) | ((closedAt[cell] - 1) * shade)];
      }
    }
    this.sheet.width = across;
    this.sheet.height = down;
    this.sheet.getContext("2d")?.putImageData(image, 0, 0);
    const [x, y, wide, high] = [left + firstCol * size, top + firstRow * size, across * stride * size, down * stride * size];
    this.pen.imageSmoothingEnabled = size < 2;
    this.pen.drawImage(this.sheet, x, y, wide, high);
    this.pen.strokeStyle = "rgb(120 128 140 / 0.35)";
    this.pen.strokeRect(x, y, wide, high);
    if (size < 12) return;
    this.pen.fillStyle = "rgb(39 46 59 / 0.13)";
    for (let line = 1; line < across; line++) this.pen.fillRect(Math.round(x + line * size), y, 1, high);
    for (let line = 1; line < down; line++) this.pen.fillRect(x, Math.round(y + line * size), wide, 1);
  }

  /**
   * A few expansions on a large map, such as jump points, would be too small to see.
   * @param {Placement} place
   * @param {number} time
   */
  drawDots(place, time) {
    const { cells, expansions, length } = this.trace;
    for (let at = 0; at < Math.min(time, length); at++) {
      if (at % Math.ceil(length / 64) === 0) this.pen.fillStyle = css(this.stage.orderColour(at / length));
      const [x, y] = this.centreOf(place, cells[expansions[at]]);
      this.pen.fillRect(x - 1.5, y - 1.5, 3, 3);
    }
  }

  /**
   * @param {Placement} place
   * @param {Uint32Array} cells
   * @param {number} width
   * @param {string} colour
   */
  drawLine(place, cells, width, colour) {
    const path = new Path2D();
    const skip = Math.max(1, Math.floor(cells.length / 20000));
    for (let at = 0; at < cells.length + skip - 1; at += skip) {
      const [x, y] = this.centreOf(place, cells[Math.min(at, cells.length - 1)]);
      path.lineTo(x, y);
    }
    this.pen.lineCap = this.pen.lineJoin = "round";
    this.pen.lineWidth = width + 2;
    this.pen.strokeStyle = css(this.stage.replay.palette.wall);
    this.pen.stroke(path);
    this.pen.lineWidth = width;
    this.pen.strokeStyle = colour;
    this.pen.stroke(path);
  }

  /**
   * @param {Placement} place
   * @param {number} cell
   * @param {boolean} isStart
   */
  drawMark(place, cell, isStart) {
    const [x, y] = this.centreOf(place, cell);
    const radius = Math.max(7, place.size * 0.33);
    const path = new Path2D();
    if (isStart) path.arc(x, y, radius, 0, 2 * Math.PI);
    else for (const [right, down] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) path.lineTo(x + right * radius * 1.2, y + down * radius * 1.2);
    path.closePath();
    this.pen.lineWidth = 4;
    this.pen.strokeStyle = "white";
    this.pen.stroke(path);
    this.pen.fillStyle = css(this.stage.replay.palette[isStart ? "start" : "goal"]);
    this.pen.fill(path);
  }
}
