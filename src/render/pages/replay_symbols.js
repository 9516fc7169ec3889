// The symbols that both a map and its legend have, drawn as they are in a PNG.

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

/**
 * @param {Rgb[]} colours
 * @param {number} share
 */
function along(colours, share) {
  const place = share * (colours.length - 1);
  const below = Math.min(Math.floor(place), colours.length - 2);
  return mix(colours[below], colours[below + 1], place - below);
}

/**
 * @param {CanvasPath} path
 * @param {number[]} centre
 * @param {number} radius
 */
function addDiamond(path, [x, y], radius) {
  path.moveTo(x, y - radius);
  for (const [right, down] of [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 0]]) path.lineTo(x + right * radius, y + down * radius);
}

/**
 * @param {CanvasPath} path
 * @param {number[]} centre
 * @param {number} radius
 */
function addDisc(path, [x, y], radius) {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
}

class Symbols {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Replay["palette"]} palette
   */
  constructor(canvas, palette) {
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.palette = palette;
  }

  /**
   * @param {Path2D} path
   * @param {number} width
   * @param {string} colour
   */
  stroke(path, width, colour) {
    Object.assign(this.pen, { lineCap: "round", lineJoin: "round", lineWidth: width, strokeStyle: colour });
    this.pen.stroke(path);
  }

  /**
   * @param {Path2D} path
   * @param {string} colour
   */
  fill(path, colour) {
    this.pen.fillStyle = colour;
    this.pen.fill(path);
  }

  /**
   * @param {string} symbol
   * @param {number[]} centre
   * @param {number} radius
   */
  badge(symbol, centre, radius, colour = this.palette[symbol]) {
    const path = new Path2D();
    if (symbol === "breach" || symbol === "avoid") {
      const [[x, y], arm] = [centre, radius * 0.7];
      for (const tilt of [arm, -arm]) {
        path.moveTo(x - arm, y - tilt);
        path.lineTo(x + arm, y + tilt);
      }
      return this.stroke(path, radius * 0.36, css(colour ?? this.palette.wall));
    }
    if (symbol === "goal") addDiamond(path, centre, radius * 1.2);
    else addDisc(path, centre, symbol === "via" ? radius * 0.6 : radius);
    this.stroke(path, 4, symbol === "via" ? css(this.palette.wall) : "white");
    this.fill(path, colour ? css(colour) : "white");
  }

  /**
   * @param {string} symbol
   * @param {Path2D} path
   * @param {number} width of a route
   */
  line(symbol, path, width, colour = this.palette.route) {
    const own = symbol === "route" ? width : Math.max(1.8, width / 2.5);
    this.stroke(path, own + 2, css(this.palette.wall));
    this.stroke(path, own, symbol === "route" ? css(colour) : "white");
  }

  /**
   * @param {number[]} centre
   * @param {number[]} half from there to its tip
   * @param {number} width
   */
  arrow([x, y], [right, down], width, colour = this.palette.link) {
    const path = new Path2D();
    for (const [ahead, aside] of [[-1, 0], [1, 0], [0.35, 0.55], [1, 0], [0.35, -0.55]]) {
      path.lineTo(x + right * ahead - down * aside, y + down * ahead + right * aside);
    }
    this.stroke(path, width, css(colour));
  }

  /**
   * @param {string} symbol
   * @param {number[]} centre
   * @param {number} radius
   */
  linkEnd(symbol, centre, radius, label = "a") {
    const colour = symbol === "shut" ? "grey" : css(this.palette.link);
    const path = new Path2D();
    addDisc(path, centre, radius);
    this.fill(path, symbol === "entrance" ? colour : "white");
    this.stroke(path, radius / 5, colour);
    const size = radius * Math.min(1.4, 3.2 / label.length);
    Object.assign(this.pen, { font: `bold ${size}px sans-serif`, textAlign: "center", textBaseline: "alphabetic", fillStyle: symbol === "entrance" ? "white" : colour });
    if (radius >= 7) this.pen.fillText(label, centre[0], centre[1] + size * 0.3);
  }

  /**
   * @param {number[]} middle
   * @param {number[]} across a step of length 1
   * @param {number} length
   * @param {boolean} isOneSided
   */
  thinWall([x, y], [right, down], length, isOneSided) {
    const path = new Path2D();
    for (const [ahead, aside] of isOneSided ? [[0, -0.5], [0, 0.2], [-0.2, 0], [0, -0.2], [0, 0.5]] : [[0, -0.5], [0, 0.5]]) {
      path.lineTo(x + (right * ahead - down * aside) * length, y + (down * ahead + right * aside) * length);
    }
    this.stroke(path, Math.min(5, Math.max(1, length / 8)), css(isOneSided ? this.palette.link : this.palette.wall));
  }

  /**
   * @param {number[]} first a corner
   * @param {number[]} last the opposite one
   * @param {number} number
   */
  tile([left, top], [right, bottom], number, width = 1) {
    Object.assign(this.pen, { lineWidth: width, strokeStyle: css(this.palette.wall), font: "bold 12px sans-serif", textAlign: "left", textBaseline: "alphabetic" });
    this.pen.strokeRect(left, top, right - left, bottom - top);
    const room = this.pen.measureText(String(number)).width + 5;
    if (right - left < room + 2 || bottom - top < 16) return;
    this.pen.fillStyle = "white";
    this.pen.fillRect(left + 1, top + 1, room, 14);
    this.pen.fillStyle = css(this.palette.wall);
    this.pen.fillText(String(number), left + 3, top + 12);
  }

  /**
   * Below and to the right of a marker.
   * @param {number} number
   * @param {number[]} centre
   * @param {number} radius
   */
  number(number, [x, y], radius) {
    const size = Math.max(11, Math.min(20, radius * 0.9));
    Object.assign(this.pen, { font: `bold ${size}px sans-serif`, textAlign: "center", textBaseline: "alphabetic" });
    const { width } = this.pen.measureText(String(number));
    const middle = [x + radius * 0.7 + width / 2, y + radius * 0.9];
    const path = new Path2D();
    addDisc(path, middle, Math.max(width, size) * 0.62);
    this.fill(path, css(this.palette.wall));
    this.pen.fillStyle = "white";
    this.pen.fillText(String(number), middle[0], middle[1] + size * 0.35);
  }

  /**
   * Fills the canvas with a symbol, for the legend.
   * @param {string} symbol
   * @param {Rgb} [own] an agent's colour
   */
  sample(symbol, own) {
    const { pen, palette } = this;
    const ramp = { scale: palette.order, ground: [palette.floor, palette.dearest] }[symbol];
    const isLine = symbol === "route" || symbol === "waypoints";
    const width = ramp ? 56 : isLine ? 30 : 20;
    Object.assign(pen.canvas, { width: 2 * width, height: 40 });
    pen.scale(2, 2);
    /** @type {(left: number, wide: number, colour: Rgb) => void} */
    const box = (left, wide, colour) => this.fill(new Path2D(`M${left} 3h${wide}v14h${-wide}z`), css(colour));
    // These are dark, and so may the page be.
    if (symbol === "thin" || symbol === "tile") this.fill(new Path2D("M1 1h18v18h-18z"), css(palette.floor));
    if (ramp) for (let x = 0; x < width; x++) box(x, 1, along(ramp, x / (width - 1)));
    else if (isLine) this.line(symbol, new Path2D("M4 10H26"), 5, own);
    else if (symbol === "wrap") box(8, 3, palette.link);
    else if (symbol === "thin" || symbol === "ledge") this.thinWall([10, 10], [-1, 0], 16, symbol === "ledge");
    else if (symbol === "tile") this.tile([2, 2], [18, 18], 1);
    else if (symbol === "arrow") this.arrow([10, 10], [7, 0], 2);
    else if (["entrance", "exit", "shut"].includes(symbol)) this.linkEnd(symbol, [10, 10], 8);
    else if (["open", "wall", "tight"].includes(symbol)) box(3, 14, palette[symbol]);
    else this.badge(symbol, [10, 10], symbol === "over" ? 3.5 : 6.5, own);
    if (symbol === "wall") this.stroke(new Path2D("M3 3h14v14h-14z"), 0.5, "grey");
  }
}
