// The static site's board: the Go code as WebAssembly, ticked as the server ticks it.

import { compiledCode } from "./compiled.js";

/**
 * @typedef {object} GoSide what wasm_exec.js and internal/frontend/web/wasm add to the worker
 * @property {new () => {importObject: WebAssembly.Imports, run(instance: WebAssembly.Instance): Promise<void>}} Go
 * @property {(message: string) => void} bitcadeSend
 * @property {(message: string) => void} bitcadeHandle
 * @property {() => number} bitcadeTick
 */
const scope = /** @type {GoSide} */ (/** @type {unknown} */ (globalThis));

/** The site carries the module compressed, since not every host would do that. */
async function fetchModule() {
  const response = await fetch(new URL("../bitcade.wasm.gz", import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  const file = await response.blob();
  const [first] = new Uint8Array(await file.slice(0, 1).arrayBuffer());
  const unpackedByHost = first === 0; // some send a .gz with Content-Encoding
  const stream = unpackedByHost ? file.stream() : file.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

// A timer waits 4 ms at least, which a board that is behind cannot spare.
const immediately = new MessageChannel();
let hurrying = false;
let timer = 0;

immediately.port1.onmessage = () => {
  hurrying = false;
  tick();
};

function tick() {
  clearTimeout(timer);
  const wait = scope.bitcadeTick();
  if (wait > 0) {
    timer = setTimeout(tick, wait);
  } else if (!hurrying) {
    hurrying = true;
    immediately.port2.postMessage(null);
  }
}

async function start() {
  const [module] = await Promise.all([fetchModule(), import(new URL("../wasm_exec.js", import.meta.url).href)]);
  const go = new scope.Go();
  const jit = compiledCode(() => /** @type {WebAssembly.Memory} */ (instance.exports.mem));
  const { instance } = await WebAssembly.instantiate(module, { ...go.importObject, jit });
  scope.bitcadeSend = (message) => postMessage(message);
  onmessage = (event) => {
    scope.bitcadeHandle(event.data);
    tick();
  };
  await go.run(instance);
  throw new Error("its program ended");
}

start().catch(reportError);
