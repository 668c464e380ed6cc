import type { Rubric, Test } from "../../grader/rubric/rubric.js";
import type { Random } from "../../maze-api/random.js";
import type { MazeFile } from "../../maze-api/trace.js";
import type { Sandbox } from "../../sandbox/sandbox.js";

/** A final test whose maze is to be replaced. */
export interface Slot {
  readonly test: Test;
  readonly old: MazeFile;
  readonly random: Random;
}

/** Makes one world's fresh final mazes: a text for each slot. */
export type MazeMaker = (slots: readonly Slot[], rubric: Rubric, sandbox: Sandbox) => Promise<string[]>;

/** The nearest to what is wanted among so many tries, counted so that the same secret gives the same maze. */
export function bestOf<Candidate>(
  tries: number,
  make: () => Candidate | undefined,
  flaw: (candidate: Candidate) => number,
): Candidate | undefined {
  let best: { candidate: Candidate; flaw: number } | undefined;
  for (let made = 0; made < tries && best?.flaw !== 0; made++) {
    const candidate = make();
    if (candidate !== undefined && (!best || flaw(candidate) < best.flaw)) best = { candidate, flaw: flaw(candidate) };
  }
  return best?.candidate;
}
