import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { SHIPPED, sit } from "../../support/apples.js";
import { BIN, mazegrade } from "../../support/cli.js";
import { describeWith } from "../../support/programs.js";
import { scratch } from "../../support/scratch.js";
import { SOAK } from "../../support/soak.js";

/** Starts the game in an 80 by 24 tmux of its own, from a script that then reports on the terminal. */
async function inTerminal(args: string, env = "") {
  const script = `read -r go; before=$(stty -g)
    ${env} sh -c 'echo $$ > pid; exec "${process.execPath}" "${BIN}" play --data-dir data ${args}'
    code=$?; [ "$before" = "$(stty -g)" ] && echo "exit $code, terminal as before"; read -r end`;
  const folder = scratch({ "run.sh": script });
  const tmux = (...words: string[]) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", join(folder, "socket"), ...words], { encoding: "utf8" });
  tmux("new-session", "-d", "-x", "80", "-y", "24", "-c", folder, "env -u NO_COLOR -u CI FORCE_COLOR=2 sh run.sh");
  onTestFinished(() => void tmux("kill-server"));
  tmux("pipe-pane", `cat > '${folder}/output'`);
  tmux("send-keys", "Enter");
  const until = (check: () => void) => vi.waitFor(check, { timeout: 60_000 });
  const terminal = {
    folder,
    tmux,
    until,
    keys: (...keys: string[]) => tmux("send-keys", ...keys),
    output: () => readFileSync(join(folder, "output"), "utf8"),
    shows: (text: string) => until(() => expect(tmux("capture-pane", "-p")).toContain(text)),
    modes: () => tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}").trim(),
  };
  await terminal.shows("Mouse and apples");
  return terminal;
}

describeWith("tmux", "in a real terminal", () => {
  test("a player gives a name, wins level 1 with its cheese, goes on to level 2 and quits", SOAK, async () => {
    const terminal = await inTerminal("--seed 1");
    terminal.keys("Zoë", "Enter", "1", "1");
    await terminal.shows("Player: Zoë");
    expect(terminal.modes()).toBe("1 0 0");
    const keys = sit(SHIPPED, { hasCheese: true }).followHints();
    terminal.keys(...keys.map((key) => key[0].toUpperCase() + key.slice(1)));
    await terminal.shows("Level 1 completed");
    await terminal.shows(`Best score: ${keys.length}`);
    terminal.keys("Space");
    await terminal.shows("Level 2: Two cupboards");
    terminal.keys("Q");
    await terminal.shows("PLAYER WANTS TO QUIT.\nexit 0, terminal as before");
    expect(readFileSync(join(terminal.folder, "data", "bestScores.txt"), "utf8")).toContain(
      `level1 ${keys.length} Zoë`,
    );
    expect(terminal.output()).toContain("\x1b[31m");
    expect(terminal.output()).not.toContain("\x1b[2J");
  });

  test("with a file and a name it starts at once; NO_COLOR holds, the cheat rings thrice, and only changes are sent", async () => {
    const terminal = await inTerminal(
      `${join(process.cwd(), "mazes/apples/level2.maz")} --name Ann --no-cheese`,
      "NO_COLOR=1",
    );
    await terminal.shows("Par: 59");
    terminal.keys("c");
    await terminal.shows("PLAYER CHEATED!");
    await terminal.until(() => expect(terminal.output().split("\x07")).toHaveLength(4));
    expect(terminal.output().replaceAll("\x1b", "ESC")).not.toMatch(/ESC\[[\d;]*m/);
    expect(terminal.output().split("Q Quit")).toHaveLength(2);
    terminal.tmux("resize-window", "-x", "30", "-y", "10");
    await terminal.shows("Make this window larger");
  });

  test.each([
    ["Ctrl-C", 130],
    ["SIGTERM", 143],
    ["SIGQUIT", 131],
  ])("%s gives the terminal back", async (how, code) => {
    const terminal = await inTerminal("--name Ann --level 1");
    if (how === "Ctrl-C") terminal.keys("C-c");
    else process.kill(Number(readFileSync(join(terminal.folder, "pid"), "utf8")), how);
    await terminal.shows(`exit ${code}, terminal as before`);
    expect(terminal.modes()).toBe("0 1 1");
  });
});

test.each([
  [[], "needs a terminal"],
  [["broken.maz"], 'broken.maz:2: "?" is not a cell'],
  [["missing.maz"], "missing.maz: there is no such file"],
  [["--name", "Ann Lee"], "one word"],
  [["--level", "99"], "there is no level 99"],
  [["--data-dir", "broken.maz"], "this is a file"],
  [["--data-dir", "broken.maz/below"], "a file, not a folder"],
])("play %j is refused in plain words", async (args, message) => {
  const { exitCode, stderr } = await mazegrade(["play", ...args], {
    cwd: scratch({ "broken.maz": "#####\n#@O?#\n#####" }),
  });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});
