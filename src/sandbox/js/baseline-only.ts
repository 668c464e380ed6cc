import { setFlagsFromString } from "node:v8";

/**
 * Keeps V8 from optimising the WebAssembly that this process compiles from now on. It would set about QuickJS's
 * interpreter at once, and Node cannot exit until that is done, which takes longer than one student's tests.
 * The price is that heavy computation takes up to half as long again. Fuel is counted the same.
 */
export function useBaselineCompilerOnly(): void {
  // V8 turns down code that was saved under other flags than it starts with.
  if (process.env.MAZEGRADE_SAVE_CODE) return;
  setFlagsFromString("--no-wasm-dynamic-tiering");
  setFlagsFromString("--no-wasm-tier-up");
}
