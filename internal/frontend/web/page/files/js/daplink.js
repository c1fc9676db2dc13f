// A real micro:bit over WebUSB. The commands are those of DAPLink, the firmware of its USB chip (DAP_vendor.c).

const commands = { uniqueId: 0x80, getBaud: 0x81, setBaud: 0x82, read: 0x83, write: 0x84, reset: 0x89, open: 0x8a, close: 0x8b, stream: 0x8c };
const unknownCommand = 0xff;
const packetSize = 64;
const pieceSize = packetSize - 2; // after the command and a length
const queuedReplies = 5;
const patienceMs = 15_000; // the slowest command erases the chip

/** @typedef {"unchosen" | "old" | "busy" | "denied" | "unplugged" | "silent" | "refused"} Cause */

export class BoardError extends Error {
  /** @param {Cause} cause */
  constructor(cause) {
    super(cause);
    this.cause = cause;
  }
}

/**
 * @param {unknown} error from WebUSB
 * @param {Cause} otherwise
 */
function explained(error, otherwise) {
  if (error instanceof BoardError) return error;
  /** @type {Record<string, Cause>} */
  const causes = { NotFoundError: "unplugged", SecurityError: "denied" };
  return new BoardError(causes[/** @type {Error} */ (error).name] ?? otherwise);
}

/** The browser asks which board, unless just one that it has been allowed is plugged in. */
export async function chooseBoard() {
  try {
    const allowed = await navigator.usb.getDevices();
    return new DAPLink(allowed.length === 1 ? allowed[0] : await navigator.usb.requestDevice({ filters: [{ vendorId: 0x0d28, productId: 0x0204 }] }));
  } catch (error) {
    throw new BoardError(/** @type {Error} */ (error).name === "NotFoundError" ? "unchosen" : "denied");
  }
}

export class DAPLink {
  /** Which kind of micro:bit it is, such as 0x9900. */
  boardId = 0;

  #device;
  #interface = 0;
  /** In and out. Older firmware has none, and takes its commands as HID reports. @type {USBEndpoint[]} */
  #endpoints = [];
  /** @type {Promise<unknown>} */
  #latest = Promise.resolve();

  /** @param {USBDevice} device */
  constructor(device) {
    this.#device = device;
  }

  get isOpen() {
    return this.#device.opened;
  }

  async open() {
    try {
      await this.#claim();
      // Browsers may hide the USB serial number, which is the same.
      const id = await this.#ask(commands.uniqueId);
      this.boardId = Number.parseInt(String.fromCharCode(...id.subarray(1, 5)), 16) || 0;
      await this.#setBaud();
    } catch (error) {
      await this.close();
      throw explained(error, "busy");
    }
  }

  /** Leaves the board to other tabs and programs. */
  close() {
    return this.#device.close().catch(() => {}); // it may have been unplugged
  }

  async #claim() {
    const vendorClass = 0xff;
    await this.#device.open();
    await this.#device.selectConfiguration(1);
    const ours = this.#device.configuration?.interfaces.filter(({ alternates }) => alternates[0].interfaceClass === vendorClass) ?? [];
    const chosen = ours.find(({ alternates }) => alternates[0].endpoints.length > 0) ?? ours.at(0);
    if (!chosen) throw new BoardError("old");
    this.#interface = chosen.interfaceNumber;
    this.#endpoints = ["in", "out"].flatMap((way) => chosen.alternates[0].endpoints.find(({ direction }) => direction === way) ?? []);
    await this.#device.claimInterface(this.#interface);
  }

  /** Setting it restarts the board, so that is done only when needed. */
  async #setBaud() {
    const baud = new Uint8Array(Uint32Array.of(115_200).buffer);
    const current = await this.#ask(commands.getBaud);
    if (baud.some((byte, i) => byte !== current[i])) await this.#ask(commands.setBaud, ...baud);
  }

  /**
   * Replaces the board's program, and starts it.
   * @param {string} hex for this kind of board, with the end record last
   * @param {(done: number) => void} onProgress from 0 to 1
   */
  async flash(hex, onProgress) {
    const hexStream = 1;
    const open = async () => (await this.#ask(commands.open, hexStream))[0] === 0;
    // A page that was closed halfway has left the stream open.
    if (!(await open()) && !(await this.#abandon().then(open))) throw new BoardError("busy");
    if (!(await this.#stream(inWholeSectors(hex), onProgress))) {
      await this.#abandon();
      throw new BoardError("refused");
    }
    await this.readAll(); // the old program's last words
    if ((await this.#ask(commands.close))[0] !== 0) throw new BoardError("refused");
    await this.#ask(commands.reset);
  }

  /**
   * @param {Uint8Array} text
   * @param {(done: number) => void} onProgress
   * @returns {Promise<boolean>} whether the board took all of it
   */
  async #stream(text, onProgress) {
    // error.h has been renumbered: "done" is 16 up to 0253, then 18 and 19. Anywhere before the end record these are errors.
    const done = [16, 18, 19];
    const endRecord = text.lastIndexOf(":".charCodeAt(0));
    for (let from = 0, to; from < text.length; from = to) {
      to = from < endRecord ? Math.min(from + pieceSize, endRecord) : text.length;
      const [status] = await this.#ask(commands.stream, to - from, ...text.subarray(from, to));
      if (to === text.length ? !done.includes(status) : status !== 0) return false;
      onProgress(to / text.length);
    }
    return true;
  }

  /** Firmware that gathers sectors may spend the first close on what it had gathered. */
  async #abandon() {
    if ((await this.#ask(commands.close))[0] !== 0) await this.#ask(commands.close);
  }

  /** Returns what the program has printed, up to a little more than DAPLink can hold. */
  async readAll() {
    const most = 2048;
    const bytes = [];
    while (bytes.length < most) {
      const [length, ...rest] = await this.#ask(commands.read);
      bytes.push(...rest.slice(0, length));
      if (length < pieceSize) break;
    }
    return bytes;
  }

  /** @param {string} text */
  async write(text) {
    const msPerPiece = 20; // a V1's MicroPython has room for 64 bytes that it has not read
    const bytes = new TextEncoder().encode(text);
    for (let from = 0; from < bytes.length; from += pieceSize) {
      if (from > 0) await new Promise((resolve) => setTimeout(resolve, msPerPiece));
      const piece = bytes.subarray(from, from + pieceSize);
      await this.#ask(commands.write, piece.length, ...piece);
    }
  }

  /**
   * One command at a time.
   * @param {...number} bytes
   * @returns {Promise<Uint8Array>} the reply, after the command that it repeats
   */
  #ask(...bytes) {
    const reply = this.#latest.then(() => new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new BoardError("silent")), patienceMs);
      this.#exchange(bytes).then(resolve, (error) => reject(explained(error, "unplugged"))).finally(() => clearTimeout(timer));
    }));
    this.#latest = reply.catch(() => {});
    return reply;
  }

  /** @param {number[]} bytes */
  async #exchange(bytes) {
    const [getReport, setReport] = [{ request: 0x01, value: 0x100 }, { request: 0x09, value: 0x200 }];
    const hid = /** @type {const} */ ({ requestType: "class", recipient: "interface", index: this.#interface });
    const [inward, outward] = this.#endpoints;
    const packet = new Uint8Array(packetSize);
    packet.set(bytes);
    await (outward ? this.#device.transferOut(outward.endpointNumber, packet) : this.#device.controlTransferOut({ ...hid, ...setReport }, packet));
    // Replies that an earlier page never read come first.
    for (let stale = 0; stale <= queuedReplies; stale++) {
      const { data } = await (inward ? this.#device.transferIn(inward.endpointNumber, packetSize) : this.#device.controlTransferIn({ ...hid, ...getReport }, packetSize));
      const reply = data ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array();
      if (reply[0] === bytes[0]) return reply.subarray(1);
      if (reply[0] === unknownCommand) throw new BoardError("old");
    }
    throw new BoardError("silent");
  }
}

/**
 * The latest firmware gathers 512 bytes at a time, and so answers the end record only if that completes a sector.
 * @param {string} hex
 */
function inWholeSectors(hex) {
  const sector = 512;
  const endRecord = hex.lastIndexOf(":");
  return new TextEncoder().encode(hex.slice(0, endRecord) + "\n".repeat(-hex.length & (sector - 1)) + hex.slice(endRecord));
}
