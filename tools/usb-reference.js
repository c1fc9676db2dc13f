// Flashes the page tests' mock of a micro:bit with the Micro:bit Educational Foundation's own library.
// Takes the mock's file, a board id and a DAPLink release, reads a hex on standard input, and writes the flash as JSON.
"use strict";
const fs = require("node:fs");
const vm = require("node:vm");
const { createUSBConnection } = require("@microbit/microbit-connection/usb");

async function main() {
  const [mock, id, release] = process.argv.slice(2);
  globalThis.navigator ??= /** @type {any} */ ({}); // Node has had one since version 21
  const usb = vm.runInThisContext(fs.readFileSync(mock, "utf8"));
  usb.plugIn(id, release);
  const connection = createUSBConnection({ logging: { event() {}, error() {}, log() {} } });
  await connection.initialize();
  // A partial flash runs code on the chip, and the mock has no processor.
  await connection.flash(async () => fs.readFileSync(0, "utf8"), { partial: false });
  process.stdout.write(JSON.stringify(usb.board.segments()));
}

void main();
