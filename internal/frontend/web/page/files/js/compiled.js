// Runs the modules that the emulator writes for a board's hot code: see internal/emulator/arm/jit.

/**
 * The imports "jit" of the Go module.
 * @param {() => WebAssembly.Memory} memory Go's own, in which the modules work
 */
export function compiledCode(memory) {
  /** @type {((address: number) => number)[]} */
  const functions = [];
  let latest = 0;
  return {
    /**
     * Gives the module's number, or 0 if the browser refuses it. The board then runs without.
     * @param {number} address
     * @param {number} size
     */
    compile(address, size) {
      try {
        const module = new WebAssembly.Module(new Uint8Array(memory().buffer, address >>> 0, size));
        const { exports } = new WebAssembly.Instance(module, { go: { memory: memory() } });
        functions[++latest] = /** @type {(address: number) => number} */ (exports.run);
        return latest;
      } catch (error) {
        console.error(error);
        return 0;
      }
    },
    /**
     * @param {number} number
     * @param {number} address
     */
    run: (number, address) => functions[number](address),
    /** @param {number} number */
    release(number) {
      delete functions[number];
    },
  };
}
