type Listener = (...args: unknown[]) => unknown;

export class EventEmitter {
  readonly #listeners = new Map<unknown, readonly Listener[]>();

  on(event: unknown, listener: Listener): this {
    this.#listeners.set(event, [...(this.#listeners.get(event) ?? []), listener]);
    return this;
  }

  once(event: unknown, listener: Listener): this {
    const single: Listener = (...args) => listener.apply(this.off(event, single), args);
    return this.on(event, single);
  }

  off(event: unknown, listener: Listener): this {
    this.#listeners.set(event, this.#listeners.get(event)?.filter((other) => other !== listener) ?? []);
    return this;
  }

  emit(event: unknown, ...args: unknown[]): boolean {
    const listeners = this.#listeners.get(event) ?? [];
    for (const listener of listeners) listener.apply(this, args);
    return listeners.length > 0;
  }
}
