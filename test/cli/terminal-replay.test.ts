import { execFileSync } from "node:child_process";
import { renameSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { BIN, mazegrade } from "../support/cli.js";
import { CORRECT, SAMPLE_MAZE } from "../support/grading.js";
import { describeWith } from "../support/programs.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";
import { correctAfter } from "../support/solvers.js";

const PATIENCE = { timeout: 60_000 };

function inTerminal(cwd: string, args: string) {
  const tmux = (...words: string[]) =>
    execFileSync("tmux", ["-S", join(cwd, "socket"), ...words], { encoding: "utf8" });
  const command = `'${process.execPath}' '${BIN}' ${args}; echo "exit $? $(stty -a | grep -o -- '-*icanon')"; read x`;
  tmux("new-session", "-d", "-x", "80", "-y", "40", "-c", cwd, "sh", "-c", command);
  onTestFinished(() => void tmux("kill-server"));
  return {
    press: (key: string) => tmux("send-keys", key),
    shows: (text: string) => expect.poll(() => tmux("capture-pane", "-p"), PATIENCE).toContain(text),
  };
}

describeWith("tmux", "in a real terminal", () => {
  test("replay stops at the first mistake, steps by key, and gives the terminal back", async () => {
    const { press, shows } = inTerminal(scratch(), `replay '${resolve("test/stored/trace-v1.json")}' --speed 30`);
    await shows("First mistake: Move 4 left the route");
    await shows("P6.java:14    maze.moveUp();");
    press("Left");
    await shows("Move 3 of 5: left, to row 1, column 0");
    await shows("1 C < < < -");
    press("Home");
    await shows("Start, at row 1, column 3");
    press("Space");
    await shows("Move 4 of 5");
    press("q");
    await shows("exit 0 icanon");
  });

  test("Ctrl+C gives the terminal back too", async () => {
    const { press, shows } = inTerminal(scratch(), `replay '${resolve("test/stored/trace-v1.json")}'`);
    await shows("Q quit");
    press("C-c");
    await shows("exit 130 icanon");
  });

  test("run --animate plays by itself, then prints the transcript", SOAK, async () => {
    const { shows } = inTerminal(
      scratch({ "P6.js": CORRECT.js, "m.txt": SAMPLE_MAZE }),
      "run P6.js m.txt --animate --speed 10",
    );
    await shows(" of 25: ");
    await shows("Moved to row 4, column 1\nexit 0 icanon");
  });
});

test("without a terminal, run --animate prints the same transcript as run", SOAK, async () => {
  const cwd = scratch({ "P6.js": CORRECT.js, "m.txt": SAMPLE_MAZE });
  const animated = await mazegrade(["run", "P6.js", "m.txt", "--animate"], { cwd });
  expect(animated.stdout).toBe((await mazegrade(["run", "P6.js", "m.txt"], { cwd })).stdout);
  expect(animated.stderr).toContain("needs a terminal");
});

test.each([".", "P6.ts"])(
  "test %s --watch grades each save, also one made by replacing the file",
  SOAK,
  async (path) => {
    const cwd = scratch({ "P6.ts": correctAfter("return;") });
    const child = execa(process.execPath, [BIN, "test", path, "--watch", "--rubric", "chihiro"], {
      cwd,
      reject: false,
    });
    onTestFinished(() => void child.kill());
    let printed = "";
    child.stdout.on("data", (chunk) => {
      printed += chunk;
    });
    const scoreBecomes = (score: string) =>
      expect.poll(() => printed.match(/Score: \S+/g)?.at(-1), PATIENCE).toBe(`Score: ${score}`);
    await scoreBecomes("10/60");
    writeFiles(cwd, { "P6.ts": CORRECT.ts });
    await scoreBecomes("60/60");
    writeFiles(cwd, { "P6.ts~": "export default (" });
    renameSync(join(cwd, "P6.ts~"), join(cwd, "P6.ts"));
    await scoreBecomes("0/60");
    child.kill("SIGINT");
    expect((await child).exitCode).toBe(130);
  },
);
