import { COMPILE_MEMORY_MB, COMPILE_WALL_MS } from "./limits.js";
import type { Compilation } from "./runtime.js";

export const COMPILE_TOO_SLOW: Compilation = {
  kind: "rejected",
  problems: [{ limit: "time", message: `The compiler did not finish within ${COMPILE_WALL_MS / 1000} seconds.` }],
};

export const COMPILE_TOO_BIG: Compilation = {
  kind: "rejected",
  problems: [
    { limit: "size", message: `The code is nested too deeply, or needs more than ${COMPILE_MEMORY_MB} MB to compile.` },
  ],
};
