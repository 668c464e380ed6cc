import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { WriteError, writeAtomically } from "../io/write-atomically.js";
import type { PackedTrace } from "../sandbox/event-log.js";
import type { CompileProblem } from "../sandbox/program.js";

/** What one program did, apart from how it is scored. */
export interface StoredRuns {
  problems?: readonly CompileProblem[];
  /** By the digest of the request, which also holds the maze. */
  readonly traces: Record<string, PackedTrace>;
}

/** Keeps runs by the digest of all that decides them, so a batch can go on where it stopped. Safe to delete. */
export class RunStore {
  readonly #folder: string;
  /** Why some runs could not be kept. The marks do not depend on that. */
  failure: WriteError | undefined;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** A missing or damaged file, which gzip's checksum gives away, only means that the program runs again. */
  load(digest: string): StoredRuns | undefined {
    try {
      return JSON.parse(gunzipSync(readFileSync(this.#file(digest))).toString()) as StoredRuns;
    } catch {
      return undefined;
    }
  }

  save(digest: string, runs: StoredRuns): void {
    try {
      writeAtomically(this.#file(digest), gzipSync(JSON.stringify(runs), { level: 1 }));
    } catch (error) {
      if (!(error instanceof WriteError)) throw error;
      this.failure = error;
    }
  }

  #file(digest: string): string {
    return join(this.#folder, `${digest}.json.gz`);
  }
}
