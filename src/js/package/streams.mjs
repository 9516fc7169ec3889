// WebAssembly packs a sixteenth smaller with its instructions' operands apart from them, each kind in a stream of its own.

const STREAMS = 4;
/** Blocks, branches, calls and globals. Their operands stay with them, and must not pass for opcodes. */
const CONTROL = [0x02, 0x03, 0x04, 0x06, 0x09, 0x0c, 0x0d, 0x10, 0x11, 0x18, 0x23, 0x24];
/** By opcode, the streams of its operands: a local, a constant, or an alignment and an offset. */
const OPERANDS = Array.from({ length: 256 }, (_, code) => (CONTROL.includes(code) ? [0] : code < 0x20 ? [] : code <= 0x22 ? [1] : code === 0x41 || code === 0x42 ? [2] : code >= 0x28 && code <= 0x3e ? [0, 3] : []));

/**
 * Both ways take the same turns, so bytes that it mistakes for opcodes do no harm.
 * @param {number} length
 * @param {number} codeEnd
 * @param {(stream: number, at: number) => number} move moves a byte and gives it back
 */
function walk(length, codeEnd, move) {
  for (let at = 0; at < length; ) {
    const operands = OPERANDS[move(0, at++)];
    for (let operand = 0; operand < operands.length && at < codeEnd; ++operand) {
      while (at < length && move(operands[operand], at++) >= 0x80);
    }
  }
}

/**
 * The end of the code, the streams' lengths, and then the streams.
 * @param {Uint8Array} module
 */
export function split(module) {
  const DATA_SECTION = 11;
  let codeEnd = 8;
  while (module[codeEnd] !== DATA_SECTION) {
    let size = 0;
    for (let shift = 0; shift === 0 || module[codeEnd] >= 0x80; shift += 7) size += (module[++codeEnd] & 0x7f) << shift;
    codeEnd += 1 + size;
  }
  const streams = Array.from({ length: STREAMS }, () => /** @type {number[]} */ ([]));
  walk(module.length, codeEnd, (stream, at) => (streams[stream].push(module[at]), module[at]));
  const header = new Uint32Array([codeEnd, ...streams.map(({ length }) => length)]);
  return new Uint8Array([...new Uint8Array(header.buffer), ...streams.flat()]);
}

/** @param {ArrayBuffer} packed */
export function join(packed) {
  const [codeEnd, ...lengths] = new Uint32Array(packed, 0, 1 + STREAMS);
  const bytes = new Uint8Array(packed, 4 * (1 + STREAMS));
  const next = lengths.map((_, stream) => lengths.slice(0, stream).reduce((sum, length) => sum + length, 0));
  const module = new Uint8Array(bytes.length);
  walk(module.length, codeEnd, (stream, at) => (module[at] = bytes[next[stream]++]));
  return module;
}
