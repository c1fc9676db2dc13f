// A micro:bit as WebUSB shows it, for tests. It follows DAPLink's source: DAP_vendor.c, file_stream.c,
// intelhex.c, error.h, usbd_user_hid.c, usbd_bulk.c and usbd_user_cdc_acm.c. It runs in a page and in Node.
"use strict";

globalThis.mockUSB = (() => {
  /** What differs between releases. "next" is the source after 0258. */
  const releases = {
    "0241": { webusb: false },
    "0249": { webusb: true, done: 16, writeError: 15, checksumError: 18, actsAtLineEnd: true },
    "0257": { webusb: true, bulk: true, done: 19, writeError: 17, checksumError: 21, autoReset: true },
    next: { webusb: true, bulk: true, done: 19, writeError: 17, checksumError: 21, autoReset: true, gathers: true },
  };
  const [success, internalError] = [0, 2];
  const bytesOf = (text) => [...new TextEncoder().encode(text)];
  const word = (value) => [...new Uint8Array(Uint32Array.of(value).buffer)];

  /** file_stream.c, over a flash that is erased at the first data. */
  class Stream {
    state = "closed";
    flash = new Map();

    constructor(release, board) {
      Object.assign(this, { release, board });
    }

    open(type) {
      if (this.state !== "closed" || type !== 1) return internalError;
      Object.assign(this, { state: "open", digits: "", base: 0, erased: false });
      return success;
    }

    write(bytes) {
      if (this.state !== "open") return internalError;
      for (const char of String.fromCharCode(...bytes)) {
        const status = this.parse(char);
        if (status === success) continue;
        this.state = status === this.release.done ? "ended" : "failed";
        return status;
      }
      return success;
    }

    parse(char) {
      const lineEnd = char === "\n" || char === "\r";
      if (char === ":") this.digits = "";
      else if (!lineEnd) this.digits += char;
      const whole = this.release.actsAtLineEnd ? lineEnd && this.digits : this.digits.length === 10 + 2 * parseInt(this.digits.slice(0, 2), 16);
      if (!whole) return success;
      const record = this.digits.match(/../g).map((pair) => parseInt(pair, 16));
      this.digits = "";
      return record.reduce((sum, byte) => sum + byte) % 256 === 0 ? this.obey(record) : this.release.checksumError;
    }

    obey([length, high, low, type, ...data]) {
      const address = this.base + high * 256 + low;
      if (type === 1) return this.release.done;
      if (type === 2 || type === 4) this.base = (data[0] * 256 + data[1]) * (type === 2 ? 16 : 65536);
      if (type !== 0) return success;
      if (!this.erased) this.flash.clear();
      this.erased = true;
      if (address >= this.board.failsFrom) return this.release.writeError;
      data.slice(0, length).forEach((byte, i) => this.flash.set(address + i, byte));
      return success;
    }

    close() {
      if (this.state === "closed") return internalError;
      this.state = "closed";
      if (this.erased && this.release.autoReset) this.board.start();
      return success;
    }
  }

  /** Just enough of the debug port for a library that halts the chip and reads its size. */
  class DebugPort {
    address = 0;
    memory = new Map([[0x10000010, 1024], [0x10000014, 256]]);

    transfer(request) {
      const [accessPort, reading, dhcsr] = [1, 2, 0xe000edf0];
      const [, , count] = request;
      const results = [];
      for (let i = 0, at = 3; i < count; i++) {
        const operation = request[at++];
        const register = operation & 0xc;
        if (operation & reading) {
          results.push(...word(operation & accessPort ? this.memory.get(this.address) ?? 0 : 0xf0000000));
          continue;
        }
        const value = new DataView(request.buffer).getUint32(at, true);
        at += 4;
        if (operation & accessPort && register === 4) this.address = value;
        if (operation & accessPort && register === 12) this.memory.set(this.address, this.address === dhcsr ? (value & 2) << 16 : value);
      }
      return [count, 1, ...results];
    }
  }

  class Board {
    vendorId = 0x0d28;
    productId = 0x0204;
    opened = false;
    configuration = null;

    // A test may set these.
    inUse = false; // another program has claimed it
    failsFrom = Infinity; // the first address that cannot be written
    greeting = "hello from the board\r\n"; // what any program prints when it starts
    onPacket = () => {};

    plugged = true;
    packets = 0;
    starts = 0;
    baud = 9600;
    replies = [];
    gathered = [];
    printed = [];
    typed = "";
    roomInSerialPort = 128; // the computer's own port, which takes what is printed until it is full
    debugPort = new DebugPort();

    constructor(id, release) {
      this.id = id.padEnd(48, "0");
      this.release = releases[release];
      this.stream = new Stream(this.release, this);
    }

    start() {
      this.starts++;
      this.print(this.greeting);
    }

    print(text) {
      for (const byte of bytesOf(this.baud === 115200 ? text : "\ufffd")) if (this.roomInSerialPort-- <= 0) this.printed.push(byte);
    }

    /** The program is a MicroPython prompt that only echoes. */
    hear(char) {
      const [friendly, interrupt, reboot] = ["\x02", "\x03", "\x04"];
      this.typed += char;
      if (char === reboot) this.start();
      else this.print({ [interrupt]: "\r\n>>> ", [friendly]: '\r\nMicroPython\r\nType "help()" for more information.\r\n>>> ', "\r": "\r\n>>> " }[char] ?? char);
    }

    execute(request) {
      const data = () => request.subarray(2, 2 + request[1]);
      switch (request[0]) {
        case 0x02: return [1];
        case 0x03: case 0x04: case 0x08: case 0x11: case 0x12: return [0];
        case 0x05: return this.debugPort.transfer(request);
        case 0x80: return [this.id.length, ...bytesOf(this.id)];
        case 0x81: return [...word(this.baud), 0, 0, 8];
        case 0x82:
          this.baud = new DataView(request.buffer).getUint32(1, true);
          return [1];
        case 0x83: return [Math.min(this.printed.length, 62), ...this.printed.splice(0, 62)];
        case 0x84:
          for (const char of String.fromCharCode(...data())) this.hear(char);
          return [1];
        case 0x89:
          if (!this.release.autoReset) this.start();
          return [1];
        case 0x8a:
          this.gathered = [];
          return [this.stream.open(request[1])];
        case 0x8b: return [this.closeStream()];
        case 0x8c: return [this.release.gathers ? this.gather(data()) : this.stream.write(data())];
        default: return null;
      }
    }

    /** A sector's status is lost unless the packet ends with it. */
    gather(bytes) {
      let status = success;
      for (const byte of bytes) status = this.gathered.push(byte) === 512 ? this.stream.write(this.gathered.splice(0)) : success;
      return status;
    }

    closeStream() {
      const status = this.gathered.length > 0 ? this.stream.write(this.gathered.splice(0)) : success;
      return status === success || status === this.release.done ? this.stream.close() : status;
    }

    async receive(packet, fits) {
      await this.onPacket(++this.packets);
      this.check(fits && packet.length === 64);
      const reply = this.execute(Uint8Array.from(packet));
      this.replies.push(reply ? [packet[0], ...reply] : [0xff]);
      return { status: "ok", bytesWritten: packet.length };
    }

    async reply(fits) {
      this.check(fits && this.replies.length > 0);
      const packet = new Uint8Array(64);
      packet.set(this.replies.shift());
      return { status: "ok", data: new DataView(packet.buffer) };
    }

    check(fits) {
      if (!this.plugged) throw new DOMException("The device was disconnected.", "NotFoundError");
      if (!this.opened || !fits) throw new DOMException("A transfer error has occurred.", "NetworkError");
    }

    isReport({ requestType, recipient, request, value, index }, wanted) {
      return this.claimed === 4 && [requestType, recipient, request, value, index].join() === `class,interface,${wanted},4`;
    }

    controlTransferOut = (setup, packet) => this.receive(packet, this.isReport(setup, [0x09, 0x200]));
    controlTransferIn = (setup) => this.reply(this.isReport(setup, [0x01, 0x100]));
    transferOut = (endpoint, packet) => this.receive(packet, this.claimed === 5 && endpoint === 5);
    transferIn = (endpoint) => this.reply(this.claimed === 5 && endpoint === 5);

    async open() {
      this.opened = true;
      this.check(true);
    }

    async close() {
      this.opened = this.claimed = false;
    }

    async selectConfiguration() {
      const [storage, serial, serialData, hid, vendor] = [0x08, 0x02, 0x0a, 0x03, 0xff];
      const classes = [storage, serial, serialData, hid, ...(this.release.webusb ? [vendor] : []), ...(this.release.bulk ? [vendor] : [])];
      const bulk = ["out", "in"].map((direction) => ({ direction, endpointNumber: 5 }));
      const interfaces = classes.map((interfaceClass, i) => ({ interfaceNumber: i, alternates: [{ interfaceClass, endpoints: i === 5 ? bulk : [] }] }));
      this.configuration = { interfaces };
    }

    async claimInterface(number) {
      if (this.inUse) throw new DOMException("Unable to claim interface.", "NetworkError");
      this.claimed = number;
    }

    /** The flash as runs of bytes: their addresses, and their contents in base64. */
    segments() {
      const runs = [];
      for (const address of [...this.stream.flash.keys()].sort((a, b) => a - b)) {
        if (!this.stream.flash.has(address - 1)) runs.push({ Addr: address, Data: "" });
        runs.at(-1).Data += String.fromCharCode(this.stream.flash.get(address));
      }
      return runs.map(({ Addr, Data }) => ({ Addr, Data: btoa(Data) }));
    }
  }

  const usb = Object.assign(new EventTarget(), {
    board: null,
    allowed: false,
    asked: 0,

    plugIn(id, release) {
      usb.board = new Board(id, release);
    },

    unplug() {
      usb.board.plugged = false;
      usb.dispatchEvent(Object.assign(new Event("disconnect"), { device: usb.board }));
    },

    getDevices: async () => (usb.allowed && usb.board?.plugged ? [usb.board] : []),

    async requestDevice({ filters }) {
      usb.asked++;
      const listed = usb.board?.plugged && filters.some(({ vendorId, productId }) => vendorId === usb.board.vendorId && productId === usb.board.productId);
      if (!listed) throw new DOMException("No device selected.", "NotFoundError");
      usb.allowed = true;
      return usb.board;
    },
  });
  Object.defineProperty(navigator, "usb", { value: usb, configurable: true });
  return usb;
})();
