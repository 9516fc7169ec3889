// Unpacks what replay_data.cpp wrote. Cells are numbered row by row, and floor by floor.

/** @typedef {[number, number, number]} Rgb */
/** @typedef {string | ArrayBuffer} Packed bytes: deflated and in base64, or as they are */
/** @typedef {{step: number, over: number[]}} Leap a step that takes a link, or goes over an edge in some direction */
/** @typedef {{symbol: string, cells: Uint32Array, leaps: Leap[], line: number[][]}} Track */
/**
 * @typedef {object} PackedPanel
 * @property {string} label
 * @property {string} outcome
 * @property {{symbol: string, cell: number, agent: number | null, stop?: number, legCost?: number}[]} badges
 * @property {{symbol: string, count: number, leaps: Leap[], line: number[][]}[]} tracks
 * @property {Packed} steps the cells of all the tracks
 * @property {Packed} overestimated 1 for each cell where the user's h is too high; or empty
 * @property {boolean} hasParents
 * @property {boolean} isStack
 * @property {number} expanded
 * @property {number} openings
 * @property {number} unit of g and h
 * @property {number} gWeight
 * @property {number} hWeight
 * @property {boolean} countsSteps
 * @property {Packed} counts
 * @property {Packed} ages
 * @property {Packed[]} columns of each opening: the cell, g, h and the facet
 * @property {{step: number, opening: number, words: string}[]} rounds
 * @property {number[][]} visits of a sweep: the first step, and the first and last cells of the tile
 */
/**
 * @typedef {object} Replay
 * @property {number} rows of one floor
 * @property {number} cols
 * @property {number} floors
 * @property {number} across how many floors stand side by side
 * @property {string} hex
 * @property {string} wrap
 * @property {Packed} ground
 * @property {number} cheapest the unit of `costs`
 * @property {Packed | null} costs null where all are the cheapest
 * @property {boolean} isFitted whether those are the unit's own, and not the map's
 * @property {Packed | null} heights
 * @property {Packed} arrows
 * @property {[string, number, number, number | null, boolean][]} links the label, the ends, the cost unless it is shut, and whether it leads back
 * @property {[number, number, number, boolean][]} thinWalls a cell, the way across its side, and whether it can be entered there
 * @property {{cell: number, label: string, symbol: string}[]} linkEnds
 * @property {Record<string, Rgb> & {order: Rgb[], agents: Rgb[]}} palette
 * @property {boolean} isPlan
 * @property {{done: number[], headings: Packed, goals: number[][]}} [fleet] as in a FleetRecord, with the headings end to end
 * @property {boolean} wantsScores
 * @property {string[]} footnotes
 * @property {{symbol: string, words: string, before: string, agent: number | null}[]} legend
 * @property {PackedPanel[]} panels
 */
/** @typedef {Awaited<ReturnType<typeof decodeTrace>>} Trace */
/** @typedef {Awaited<ReturnType<typeof decodeLand>>} Land */

/** @param {Packed} text */
async function inflate(text) {
  if (typeof text !== "string") return new Uint8Array(text);
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * Returns a function that gives a column's next number.
 * @param {Packed} text
 */
async function openColumn(text) {
  const bytes = await inflate(text);
  let at = 0;
  return () => {
    let bits = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      more = bytes[at] >= 0x80;
      bits |= (bytes[at++] & 0x7f) << shift;
    }
    return (bits >>> 1) ^ -(bits & 1);
  };
}

/**
 * The running sums of a column of differences.
 * @param {Packed} text
 * @param {number} count
 */
async function decodeSums(text, count) {
  const next = await openColumn(text);
  const sums = new Uint32Array(count);
  for (let at = 0, sum = 0; at < count; at++) sums[at] = sum = (sum + next()) | 0;
  return sums;
}

/** @param {Replay} replay */
async function decodeLand(replay) {
  const ground = await inflate(replay.ground);
  /** @param {Packed | null} text */
  const byCell = async (text) => (text ? new Float32Array((await decodeSums(text, ground.length)).buffer) : null);
  return { ground, arrows: await inflate(replay.arrows), costs: await byCell(replay.costs), heights: await byCell(replay.heights) };
}

/**
 * @param {PackedPanel} panel
 * @returns {Promise<Track[]>}
 */
async function decodeTracks({ tracks, steps }) {
  const cells = await decodeSums(steps, tracks.reduce((sum, track) => sum + track.count, 0));
  let end = 0;
  return tracks.map(({ symbol, count, leaps, line }) => ({ symbol, leaps, line, cells: cells.subarray(end, (end += count)) }));
}

/**
 * Time is the number of expansions made.
 * @param {PackedPanel} panel
 */
async function decodeTrace(panel) {
  const [count, age, ...changes] = await Promise.all([panel.counts, panel.ages, ...panel.columns].map(openColumn));
  const columns = changes.map(() => new Uint32Array(panel.openings));
  /** For each time, how many openings there had been. */
  const openingsBy = new Uint32Array(panel.expanded + 1);
  /** For each expansion, the opening of its node. */
  const expansions = new Uint32Array(panel.expanded);
  /** For each opening, its time. */
  const times = new Uint32Array(panel.openings);
  for (let time = 0, made = 0; time <= panel.expanded; time++) {
    for (let left = count(); left > 0; left--, made++) {
      times[made] = time;
      for (let at = 0; at < columns.length; at++) columns[at][made] = (time > 0 ? columns[at][expansions[time - 1]] : 0) + changes[at]();
    }
    openingsBy[time] = made;
    if (time < panel.expanded) expansions[time] = made - 1 - age();
  }
  const [cells, g, h, facets] = columns;
  const overestimated = await inflate(panel.overestimated);
  return { openingsBy, expansions, times, overestimated, cells, facets, g: new Float32Array(g.buffer), h: new Float32Array(h.buffer) };
}
