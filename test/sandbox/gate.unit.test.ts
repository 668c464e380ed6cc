import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { Gate } from "../../src/sandbox/sandbox.js";

test("work that runs alone waits for all the rest, and all later work waits for it", async () => {
  const gate = new Gate();
  const log: string[] = [];
  const work = (name: string) => async () => {
    log.push(`+${name}`);
    await setImmediate();
    log.push(`-${name}`);
    if (name === "x") throw new Error("failing must not shut the gate");
  };
  const early = [gate.together(work("a")), gate.together(work("b"))];
  await Promise.resolve();
  await Promise.allSettled([...early, gate.alone(work("x")), gate.together(work("c")), gate.alone(work("y"))]);
  expect(log.join(" ")).toBe("+a +b -a -b +x -x +y -y +c -c");
});
