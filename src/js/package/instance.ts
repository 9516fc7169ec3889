// One instance of the WebAssembly, and the way of a call into it. exports.cpp and host.cpp are the other side.

import { GridpathError, outOfMemory } from "./error.js";
import { decoder, encoder, services, type Files } from "./services.js";

/** Rows of numbers, which are passed as doubles, one after another. */
export type Rows = readonly ArrayLike<number>[];

export interface Request {
  text?: string;
  data?: Uint8Array | Rows;
  files?: Files;
  progress?: (first: number, second: number) => boolean | void;
}

export const NOTHING: Request = {};

type Exports = Record<string, (...numbers: (number | undefined)[]) => number>;
const [TEXT, BYTES] = [0, 1];

/**
 * Finalizers run only between tasks, so a loop that never frees its pathfinders would fill any one memory. The garbage
 * collector can take a whole instance at any time, so new pathfinders leave one that has grown past this.
 */
const FULL_BYTES = 2 ** 27;

/** For the same reason, a memory that grows past this gives up its oldest fields. */
const ROOM_FOR_FIELDS = 2 ** 29;

export class Instance {
  private static latest: Instance | undefined;
  static module: WebAssembly.Module;

  /** Of the latest call. */
  attachments: ArrayBuffer[] = [];
  returned = 0;
  /** The whole memory. */
  doubles!: Float64Array;
  words!: Uint32Array;
  readonly forgotten = new FinalizationRegistry<() => void>((release) => release());
  /** By their addresses, the oldest first: each moves its field out of this memory. */
  readonly fields = new Map<number, () => void>();

  private readonly exports: Exports;
  private readonly memory: WebAssembly.Memory;
  private request: Request | undefined;
  private reply = "";
  private failure: unknown;
  private isBroken = false;
  private roomForFields = ROOM_FOR_FIELDS;

  static withRoom(): Instance {
    const { latest } = Instance;
    if (latest && !latest.isBroken && !latest.request && latest.memory.buffer.byteLength <= FULL_BYTES) return latest;
    return (Instance.latest = new Instance());
  }

  private constructor() {
    try {
      this.exports = new WebAssembly.Instance(Instance.module, this.imports()).exports as Exports;
    } catch (error) {
      throw error instanceof RangeError ? outOfMemory() : error;
    }
    this.memory = this.exports.memory as unknown as WebAssembly.Memory;
    this.renewViews();
    this.exports._initialize();
  }

  /** Null where there is no reply. */
  call<Result>(name: string, request: Request, a?: number, b?: number, c?: number): Result {
    if (this.request) throw new GridpathError("misuse", "a pathfinder was called from `progress`; call it afterwards");
    if (this.isBroken) throw new GridpathError("system", "an earlier call has crashed; make a new pathfinder");
    if (request.data) this.put(BYTES, request.data);
    if (request.text) this.put(TEXT, encoder.encode(request.text));
    this.request = request;
    this.attachments = [];
    this.failure = undefined;
    this.reply = "";
    try {
      this.returned = this.exports[name](a, b, c);
    } catch (error) {
      this.isBroken = true;
      throw new GridpathError("system", `WebAssembly has crashed (${error}); make a new pathfinder`);
    } finally {
      this.request = undefined;
    }
    if (this.failure !== undefined) throw this.failure;
    return this.reply === "" ? (null as Result) : JSON.parse(this.reply);
  }

  /** Returns the function that frees something, which must not keep its owner alive. */
  releaser(name: "js_close" | "js_drop", address: number): () => void {
    const release = () => {
      if (this.request) return queueMicrotask(release);
      this.fields.delete(address);
      if (!this.isBroken) this.exports[name](address);
    };
    return release;
  }

  makeRoomForFields(): void {
    if (this.memory.buffer.byteLength <= this.roomForFields) return;
    const [oldest, next] = this.fields.values();
    for (const moveOut of [oldest, next]) moveOut?.();
    this.roomForFields = this.memory.buffer.byteLength;
  }

  private renewViews(): void {
    this.doubles = new Float64Array(this.memory.buffer);
    this.words = new Uint32Array(this.memory.buffer);
  }

  private bytes(at: number, size: number): Uint8Array {
    return new Uint8Array(this.memory.buffer, at, size);
  }

  private put(input: number, data: Uint8Array | Rows): void {
    const size = data instanceof Uint8Array ? data.length : 8 * data.reduce((count, row) => count + row.length, 0);
    const at = size < 2 ** 31 ? this.exports.js_reserve(input, size) : 0;
    if (at === 0) throw outOfMemory();
    if (data instanceof Uint8Array) return this.bytes(at, size).set(data);
    const doubles = new Float64Array(this.memory.buffer, at, size / 8);
    let filled = 0;
    for (const row of data) {
      doubles.set(row, filled);
      filled += row.length;
    }
  }

  private imports(): WebAssembly.Imports {
    const text = (at: number, size: number) => decoder.decode(this.bytes(at, size));
    let served: Uint8Array | undefined;
    const own: WebAssembly.ModuleImports = {
      reply: (at: number, size: number, isError: number) => {
        this.reply = text(at, size);
        if (!isError) return;
        const error = JSON.parse(this.reply);
        this.failure ??= error ? new GridpathError(error.code, error.message, error.facts) : outOfMemory();
      },
      attach: (at: number, size: number) => this.attachments.push(this.memory.buffer.slice(at, at + size)) - 1,
      // What JavaScript throws must not unwind C++, so it waits until the call has ended.
      progress: (first: number, second: number) => {
        try {
          return this.request?.progress?.(first, second) !== false;
        } catch (error) {
          this.failure ??= error;
          return false;
        }
      },
      serve: (name: number, nameSize: number, at: number, size: number, wanted: number) => {
        served = services[text(name, nameSize)](this.bytes(at, size), wanted, this.request?.files ?? {});
        return served?.length ?? -1;
      },
      take: (at: number) => {
        if (served) this.bytes(at, served.length).set(served);
        served = undefined;
      },
      emscripten_notify_memory_growth: () => this.renewViews(),
      now: () => performance.now(),
    };
    // The C library also names calls for files and the like, which nothing here makes.
    const imports: WebAssembly.Imports = {};
    for (const { module, name } of WebAssembly.Module.imports(Instance.module)) {
      (imports[module] ??= {})[name] = own[name] ?? (() => {
        throw new Error(`there is no ${name}`);
      });
    }
    return imports;
  }
}
