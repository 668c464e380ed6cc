import { unpack, WORKER_FILE } from "../../playground/packed.js";
import type { Answer, Job, Setup } from "../../playground/protocol.js";

const COULD_NOT_START =
  "it could not start in this browser. If this page is inside another site, download it and open it from your own computer";

/** The worker that grades. It starts as the page opens, so that it is ready by the first click. */
export class GraderThread {
  readonly #setup: Setup;
  readonly #address: string;
  #worker: Worker | undefined;
  #listener: ((answer: Answer) => void) | undefined;

  constructor({ packed, rubric, language }: Setup) {
    this.#setup = { packed, rubric, language };
    this.#address = URL.createObjectURL(new Blob([unpack(packed, WORKER_FILE)], { type: "text/javascript" }));
    this.#start();
  }

  /** A job that is still under way is stopped first. */
  run(job: Job, listener: (answer: Answer) => void): void {
    this.stop();
    this.#listener = listener;
    if (!this.#worker) this.#start();
    this.#worker?.postMessage(job);
  }

  /** A running program hears no message, so its whole thread is ended, and a new one takes its place. */
  stop(): void {
    if (!this.#listener) return;
    this.#listener = undefined;
    this.#worker?.terminate();
    this.#start();
  }

  #start(): void {
    const fail = (): void => this.#hear({ kind: "fault", cause: COULD_NOT_START });
    try {
      const worker = new Worker(this.#address);
      this.#worker = worker;
      worker.addEventListener(
        "message",
        ({ data }: MessageEvent<Answer>) => worker === this.#worker && this.#hear(data),
      );
      worker.addEventListener("error", () => worker === this.#worker && fail());
      worker.postMessage(this.#setup);
    } catch {
      fail();
    }
  }

  #hear(answer: Answer): void {
    const listener = this.#listener;
    if (answer.kind !== "progress") this.#listener = undefined;
    if (answer.kind === "fault") {
      this.#worker?.terminate();
      this.#worker = undefined;
    }
    listener?.(answer);
  }
}
