// The page's side of a worker.

/** @typedef {import("./messages.js").Question} Question */
/** @typedef {import("./messages.js").Replies} Replies */

const WORKER_URL = URL.createObjectURL(new Blob([byId("worker").textContent ?? ""], { type: "text/javascript" }));
/** In milliseconds: how long a question may keep a later one waiting. */
const PATIENCE = 400;

/** Answers the latest question. One that is overtaken before it begins, or that is given up, gets null. */
class Engine {
  /** @typedef {{question: Question, resolve: (reply: any) => void, reject: (error: Error) => void}} Job */

  constructor() {
    this.worker = this.newWorker();
    /** @type {Job | null} */
    this.running = null;
    /** @type {Job | null} */
    this.waiting = null;
    this.began = 0;
    this.timer = 0;
  }

  /**
   * @template {Question} Asked
   * @param {Asked} question
   * @returns {Promise<Replies[Asked["kind"]] | null>}
   */
  ask(question) {
    return new Promise((resolve, reject) => {
      this.waiting?.resolve(null);
      this.waiting = { question, resolve, reject };
      clearTimeout(this.timer);
      if (!this.running) return this.next();
      // Where every search is slow, each still gets some time after the last change.
      this.timer = setTimeout(() => this.giveUp(), Math.max(PATIENCE / 2, this.began + PATIENCE - performance.now()));
    });
  }

  newWorker() {
    const worker = new Worker(WORKER_URL);
    worker.onmessage = ({ data }) => {
      if ("fault" in data) this.running?.reject(new Error(data.fault));
      else this.running?.resolve(data.reply);
      this.next();
    };
    worker.onerror = () => {
      this.running?.reject(new Error("this browser cannot run the search; use a newer one, with WebAssembly"));
      this.next();
    };
    return worker;
  }

  giveUp() {
    this.worker.onmessage = null;
    this.worker.terminate();
    this.worker = this.newWorker();
    this.running?.resolve(null);
    this.next();
  }

  next() {
    clearTimeout(this.timer);
    [this.running, this.waiting, this.began] = [this.waiting, null, performance.now()];
    if (this.running) this.worker.postMessage(this.running.question);
  }
}
