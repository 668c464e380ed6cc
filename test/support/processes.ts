import { execFileSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";

function livingProcesses() {
  return execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,stat=,args="], { encoding: "utf8" })
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => state && !state.startsWith("Z"))
    .map(([pid, parent, , ...args]) => ({ pid: Number(pid), parent: Number(parent), command: args.join(" ") }));
}

export function descendantsOf(root: number | undefined) {
  const all = livingProcesses();
  const found = all.filter(({ parent }) => parent === root);
  for (const { pid } of found) found.push(...all.filter(({ parent }) => parent === pid));
  return found;
}

export function stillAlive(pids: number[]) {
  return livingProcesses().filter(({ pid }) => pids.includes(pid));
}

/** Waits for something to come true; the test's own timeout ends the wait. */
export async function until<Found>(look: () => Found | undefined | false): Promise<Found> {
  for (;;) {
    const found = look();
    if (found) return found;
    await setTimeout(20);
  }
}
