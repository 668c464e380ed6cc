import { execa } from "execa";
import { expect, test } from "vitest";

// In a process of its own, since V8 compares the flags that it was started with.
const IS_REJECTED = `
  const { readFileSync } = require("node:fs");
  const file = process.argv[1];
  const source = "(function(exports,require,module,__filename,__dirname){" + readFileSync(file, "utf8") + "\\n})";
  new (require("node:vm").Script)(source, { cachedData: readFileSync(file + ".code") }).cachedDataRejected`;

test.each(["cli", "js-worker"])("V8 accepts the code that the build saved for %s", async (bundle) => {
  const args = ["--print", IS_REJECTED, `dist/${bundle}.cjs`];
  expect((await execa(process.execPath, args, { extendEnv: false })).stdout).toBe("false");
});
