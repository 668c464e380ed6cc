import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { BIN } from "./support/cli.js";
import { scratch } from "./support/scratch.js";

test("the command and its worker both start from the code that the build saved", async () => {
  const spy = join(scratch(), "spy.cjs");
  writeFileSync(
    spy,
    `const vm = require("node:vm"), run = vm.Script.prototype.runInThisContext;
    vm.Script.prototype.runInThisContext = function () {
      require("node:fs").writeSync(2, "rejected: " + this.cachedDataRejected + "\\n");
      return run.call(this);
    };`,
  );
  const args = ["-r", spy, BIN, "test", "fixtures/chihiro/correct-js", "--rubric", "chihiro"];
  const { stderr } = await execa(process.execPath, args, { env: { NODE_OPTIONS: "" } });
  expect(stderr.split("\n")).toEqual(["rejected: false", "rejected: false"]);
});
