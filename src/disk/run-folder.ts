import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import type { RunStore, StoredRuns } from "../grader/program-runner.js";
import { digestOf } from "../io/digest.js";
import { buildInfo } from "../io/package-paths.js";
import { WriteError, writeAtomically } from "../io/write-atomically.js";
import { cached } from "../text/maps.js";

/** A file for each program, so that a batch can go on where it stopped. Safe to delete. */
export class RunFolder implements RunStore {
  readonly #folder: string;
  /** Every student has the same requests, and each holds a whole maze. */
  readonly #digests = new WeakMap<object, string>();
  /** Why some runs could not be kept. The marks do not depend on that. */
  failure: WriteError | undefined;

  constructor(folder: string) {
    this.#folder = folder;
  }

  digestOf(value: object): string {
    return cached(this.#digests, value, () => digestOf([buildInfo().version, buildInfo().sandboxDigest, value]));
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
