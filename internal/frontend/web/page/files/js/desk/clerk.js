// A clerk does the desk's work on one core: behind a WebSocket, or in a worker. A message is a line of JSON and then any bytes.

/** @import { Answers, Errands, State } from "../../../desk.js" */
import { host } from "../line.js";

const newline = 10;

/** What a clerk could not do, in words for the teacher. */
export class Trouble extends Error {
  needsFirmware = false;
  isLost = false;
}

/**
 * @param {(message: Uint8Array) => void} receive
 * @param {(why: string) => void} lost
 * @returns {{send(message: Uint8Array<ArrayBuffer>): void, close(): void}}
 */
function connect(receive, lost) {
  if (host.board === "worker") {
    const worker = new Worker(new URL("../worker.js", import.meta.url), { type: "module", name: "clerk" });
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = ({ message }) => lost(`The marking stopped (${message ?? "it could not be loaded"}).`);
    return { send: (message) => worker.postMessage(message, [message.buffer]), close: () => worker.terminate() };
  }
  const socket = new WebSocket(new URL("clerk", location.href).href.replace(/^http/, "ws"));
  socket.binaryType = "arraybuffer";
  socket.onmessage = ({ data }) => receive(new Uint8Array(data));
  socket.onclose = ({ reason }) => lost(reason ? `The server says that ${reason}.` : "The connection is lost. Is bitcade serve still running?");
  return { send: (message) => socket.send(message), close: () => ((socket.onclose = null), socket.close()) };
}

export class Clerk {
  /** @type {ReturnType<typeof connect> | undefined} */
  #line;

  /** @type {{resolve(message: Uint8Array): void, reject(trouble: Trouble): void} | undefined} */
  #awaited;

  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** What the clerk at the end of this line has been sent. @type {State} */
  #told = {};

  /** What it said of itself, once it has been asked anything. */
  hello = { edition: "", cores: 1 };

  /**
   * Requests take turns. One that finds the line down opens it again.
   * @template {keyof Answers} Type
   * @param {Type} type
   * @param {{state?: State, fields?: object, attached?: Uint8Array} & Errands} [request]
   * @returns {Promise<Answers[Type]>} or a Trouble
   */
  ask(type, request = {}) {
    const answer = this.#queue.then(async () => {
      if (!this.#line) await this.#open();
      let reply = await this.#exchange({ type, ...this.#changed(request.state ?? {}), ...request.fields }, request.attached);
      while (reply.type !== "answer") {
        const errand = /** @type {Record<string, (value: any, attached: Uint8Array) => Promise<Uint8Array | undefined>>} */ (request)[reply.type];
        reply = await errand(reply.value, reply.attached).then((bytes) => this.#exchange({}, bytes), ({ message }) => this.#exchange({ problem: message }));
      }
      if (!reply.problem) return reply.value;
      this.#told = {};
      throw Object.assign(new Trouble(reply.problem), { needsFirmware: reply.needsFirmware === true });
    });
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /** Gives back the clerk's memory. */
  close(why = "The marking was stopped.") {
    this.#line?.close();
    [this.#line, this.#told] = [undefined, {}];
    this.#awaited?.reject(Object.assign(new Trouble(why), { isLost: true }));
  }

  async #open() {
    this.#line = connect((message) => this.#awaited?.resolve(message), (why) => this.close(why));
    this.hello = (await this.#receive()).value;
  }

  /** @param {State} state whose parts are replaced and never changed, but for judged, which only grows */
  #changed({ judged = new Map(), ...parts }) {
    const told = /** @type {Record<string, unknown>} */ (this.#told);
    const fresh = [...judged].filter(([work]) => !this.#told.judged?.has(work));
    this.#told = { ...told, ...parts, judged: new Map([...(this.#told.judged ?? []), ...fresh]) };
    return { ...Object.fromEntries(Object.entries(parts).filter(([name, part]) => part !== told[name])), judged: Object.fromEntries(fresh) };
  }

  /**
   * @param {object} header
   * @param {Uint8Array} [attached]
   */
  #exchange(header, attached = new Uint8Array()) {
    if (!this.#line) throw Object.assign(new Trouble("The connection is lost."), { isLost: true });
    const line = new TextEncoder().encode(`${JSON.stringify(header)}\n`);
    const message = new Uint8Array(line.length + attached.length);
    message.set(line);
    message.set(attached, line.length);
    this.#line.send(message);
    return this.#receive();
  }

  async #receive() {
    /** @type {Uint8Array} */
    const message = await new Promise((resolve, reject) => (this.#awaited = { resolve, reject }));
    const end = message.indexOf(newline);
    return { ...JSON.parse(new TextDecoder().decode(message.subarray(0, end))), attached: message.slice(end + 1) };
  }
}

/** The clerk that draws the marks, and answers what is quickly answered. */
export const frontClerk = new Clerk();

/** As many as there are cores where the playing is done. A worker takes about 100 MB, so a small computer has fewer. */
export function clerksToPlay() {
  const most = 8;
  const { deviceMemory: gigabytes = most } = /** @type {{deviceMemory?: number}} */ (navigator);
  return Math.ceil(Math.min(host.board === "worker" ? Math.min(navigator.hardwareConcurrency, gigabytes) : frontClerk.hello.cores, most));
}
