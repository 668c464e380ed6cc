import { expect, test } from "vitest";
import { describeWith } from "../support/programs.js";
import { javaMain, jsSolve, runFiles } from "../support/running.js";

const resultOf = async (files: Record<string, string>) => {
  const { ending, output } = await runFiles(files);
  return [ending.kind, output.trim()];
};

test.each(["Date.now()", "performance.now()"])(
  "a search in JS does not reach its own limit of 2 s by %s",
  async (now) => {
    const body = `const start = ${now}, seen = new Set(), queue = [0];
    for (const state of queue) {
      if (${now} - start > 2000) return console.log("gave up");
      for (const step of [1, 2, 3, 4]) if (state + step < 12000 && !seen.has(state + step)) { seen.add(state + step); queue.push(state + step); }
    }
    console.log("done");`;
    expect(await resultOf(jsSolve(body))).toEqual(["returned", "done"]);
  },
);

test.each(["Date.now()", "new Date().getTime()"])("300 busy waits on %s end within the fuel", async (now) => {
  const body = `for (let move = 0; move < 300; move++) { const end = ${now} + 200; while (${now} < end); maze.isDone(); }`;
  expect(await resultOf(jsSolve(body))).toEqual(["returned", ""]);
});

test("a loop in JS that works until a deadline reaches it within the fuel", async () => {
  const body = "const end = Date.now() + 3000; while (Date.now() < end) for (let turn = 0; turn < 50; turn++);";
  expect(await resultOf(jsSolve(body))).toEqual(["returned", ""]);
});

describeWith("jdk", "the clock in Java", () => {
  test.each(["System.currentTimeMillis()", "System.nanoTime() / 1000000"])(
    "a search does not reach its own limit of 2 s by %s",
    async (now) => {
      const body = `long start = ${now}; Set<Integer> seen = new HashSet<>(); Deque<Integer> queue = new ArrayDeque<>(List.of(0));
      while (!queue.isEmpty()) {
        if (${now} - start > 2000) { System.out.print("gave up"); return; }
        int state = queue.poll();
        for (int step = 1; step <= 4; step++) if (state + step < 12000 && seen.add(state + step)) queue.add(state + step);
      }
      System.out.print("done");`;
      expect(await resultOf(javaMain(body))).toEqual(["returned", "done"]);
    },
  );

  test.each(["System.currentTimeMillis()", "new Date().getTime()"])(
    "300 busy waits on %s end within the fuel",
    async (now) => {
      const body = `for (int move = 0; move < 300; move++) { long end = ${now} + 200; while (${now} < end); }`;
      expect(await resultOf(javaMain(body))).toEqual(["returned", ""]);
    },
  );

  test("a loop that works until a deadline reaches it within the fuel", async () => {
    const body =
      "long end = System.currentTimeMillis() + 3000; while (System.currentTimeMillis() < end) for (int i = 0; i < 50; i++);";
    expect(await resultOf(javaMain(body))).toEqual(["returned", ""]);
  });

  test("the time taken is never 0, so that it can be divided by", async () => {
    const body = "long start = System.currentTimeMillis(); System.out.print(9 / (System.currentTimeMillis() - start));";
    expect(await resultOf(javaMain(body))).toEqual(["returned", "9"]);
  });
});
