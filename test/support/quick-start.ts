/**
 * Flags for V8 in the tests' processes, which live for seconds. By default it checks the whole of the embedded database's
 * WebAssembly at each start and optimises much of it, which takes more time than a test's queries do.
 */
export const QUICK_START = ["--wasm-lazy-validation", "--wasm-tiering-budget=200000000", "--max-semi-space-size=32"];
