// Runs the Micro:bit Educational Foundation's own hex libraries for the Go tests.
// Reads a JSON request on standard input and writes the JSON answer.
"use strict";
const fs = require("node:fs");
const { MicropythonFsHex } = require("@microbit/microbit-fs");
const { createUniversalHex, separateUniversalHex } = require("@microbit/microbit-universal-hex");

/** @typedef {{hexes: string[], files: Record<string, string>}} Message */

/** @type {Record<string, (request: Message) => Partial<Message>>} */
const operations = {
  split: ({ hexes }) => ({ hexes: separateUniversalHex(hexes[0]).map((part) => part.hex) }),

  join: ({ hexes }) => ({
    hexes: [createUniversalHex(hexes.map((hex, i) => ({ hex, boardId: [0x9900, 0x9903][i] })))],
  }),

  // The first hex is the bare firmware, which the library needs, and the second holds the files.
  read({ hexes }) {
    const board = new MicropythonFsHex(hexes[0]);
    const names = board.importFilesFromHex(hexes[1]);
    return { files: Object.fromEntries(names.map((name) => [name, board.read(name)])) };
  },

  write({ hexes, files }) {
    const board = new MicropythonFsHex(hexes[0]);
    for (const [name, text] of Object.entries(files)) board.write(name, text);
    return { hexes: [board.getIntelHex()] };
  },
};

process.stdout.write(JSON.stringify(operations[process.argv[2]](JSON.parse(fs.readFileSync(0, "utf8")))));
