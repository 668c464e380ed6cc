import { setTimeout } from "node:timers/promises";
import type { OpenClass } from "./open-class.js";

/** A marker who is ticking items should not start a regrade with each. */
const QUIET_MS = 700;
const RETRY_MS = 20_000;
const LOOK_EVERY_MS = 350;

export interface RegradeOutcome {
  readonly failure?: string;
  /** What else it changed than the decisions explain. */
  readonly notice?: string;
}

/** Keeps the gradebook, the sheets and the feedback up with the decisions, whoever made them and however they arrived. */
export class Follower {
  readonly #open: OpenClass;
  readonly #regrade: () => Promise<RegradeOutcome>;
  #seen = { revision: -1, sinceMs: 0 };
  #tried: { readonly digest: string; readonly atMs: number } | undefined;
  #isStopping = false;
  #loop: Promise<void> | undefined;
  isBusy = false;
  failure: string | undefined;
  notice: string | undefined;

  constructor(open: OpenClass, regrade: () => Promise<RegradeOutcome>) {
    this.#open = open;
    this.#regrade = regrade;
  }

  start(): void {
    this.#loop = (async (): Promise<void> => {
      while (!this.#isStopping) {
        await this.#step();
        await setTimeout(LOOK_EVERY_MS);
      }
    })();
  }

  /** Ends after one last regrade, if one is due. */
  async finish(): Promise<void> {
    this.#isStopping = true;
    await this.#loop;
    this.#open.refresh();
    if (this.#open.unwritten()) await this.#run();
    else this.failure = undefined;
  }

  async #step(): Promise<void> {
    const [open, nowMs] = [this.#open, Date.now()];
    open.refresh();
    if (open.revision !== this.#seen.revision) this.#seen = { revision: open.revision, sinceMs: nowMs };
    if (nowMs - this.#seen.sinceMs < QUIET_MS) return;
    const digest = open.unwritten();
    if (!digest) [this.failure, this.#tried] = [undefined, undefined];
    if (!digest || (digest === this.#tried?.digest && nowMs - this.#tried.atMs < RETRY_MS)) return;
    await this.#run();
    this.#tried = { digest, atMs: Date.now() };
  }

  async #run(): Promise<void> {
    this.isBusy = true;
    const { failure, notice } = await this.#regrade();
    this.isBusy = false;
    this.failure = failure;
    this.notice = notice ?? this.notice;
  }
}
