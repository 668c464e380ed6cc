/** Lets work run side by side, or one piece of it alone while all the rest waits. */
export class Gate {
  readonly #running = new Set<Promise<unknown>>();
  #lastAlone: Promise<unknown> = Promise.resolve();

  async together<Result>(work: () => Promise<Result>): Promise<Result> {
    for (let awaited: Promise<unknown> | undefined; awaited !== this.#lastAlone; ) {
      awaited = this.#lastAlone;
      await awaited;
    }
    const running = work();
    this.#running.add(running);
    try {
      return await running;
    } finally {
      this.#running.delete(running);
    }
  }

  alone<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = Promise.allSettled([this.#lastAlone, ...this.#running]).then(work);
    this.#lastAlone = Promise.allSettled([result]);
    return result;
  }
}
