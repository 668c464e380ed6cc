import { stopsOf, type Timeline } from "../../maze-api/timeline.js";

const STEP_MS = 280;
const FRAME_MS = 16;

/** Which moment is shown, and how that changes: by hand, or as time passes. */
export class Playback {
  index: number;
  speed = 1;
  /** The moments at which stepping stops, in order. */
  stops: readonly number[] = [];
  readonly #timeline: Timeline;
  /** The moments of the mistakes. The page opens at the first. */
  readonly #mistakes: readonly number[];
  readonly #onChange: (slideMs?: number) => void;
  #timer: number | undefined;
  #hasPlayed = false;

  constructor(timeline: Timeline, mistakes: readonly number[], onChange: (slideMs?: number) => void) {
    this.#timeline = timeline;
    this.#mistakes = mistakes;
    this.#onChange = onChange;
    this.index = mistakes[0] ?? 0;
  }

  get isPlaying(): boolean {
    return this.#timer !== undefined;
  }

  /** The place in `stops` of the last one that has been reached. */
  get stop(): number {
    return this.stops.findLastIndex((stop) => stop <= this.index);
  }

  stopAt(where: "moves" | "calls"): void {
    this.stops = stopsOf(this.#timeline, where);
  }

  goTo(index: number | undefined, slideMs?: number): void {
    this.pause();
    this.index = index ?? this.index;
    this.#onChange(slideMs);
  }

  step(by: 1 | -1): void {
    const { stops, index } = this;
    this.goTo(by > 0 ? stops.find((stop) => stop > index) : stops.findLast((stop) => stop < index), STEP_MS / 2);
  }

  /** To the first mistake, or from one mistake to the next. */
  goToMistake(): void {
    const mistakes = this.#mistakes;
    this.goTo(mistakes[(mistakes.indexOf(this.index) + 1) % mistakes.length]);
  }

  toggle(): void {
    if (this.isPlaying) this.pause();
    else {
      // A page opens at the mistake, and what led up to it is what one wants to see.
      if (this.index === this.stops.at(-1) || (this.index === this.#mistakes[0] && !this.#hasPlayed)) this.index = 0;
      this.#hasPlayed = true;
      this.#schedule();
    }
    this.#onChange();
  }

  pause(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #schedule(): void {
    const waitMs = Math.max(FRAME_MS, STEP_MS / this.speed);
    this.#timer = window.setTimeout(() => {
      const stride = Math.max(1, Math.round((waitMs * this.speed) / STEP_MS));
      const next = this.stops[Math.min(this.stop + stride, this.stops.length - 1)] ?? 0;
      this.index = Math.min(next, ...this.#mistakes.filter((mistake) => mistake > this.index));
      if (this.#mistakes.includes(this.index) || this.index === this.stops.at(-1)) this.pause();
      else this.#schedule();
      this.#onChange(waitMs > 2 * FRAME_MS ? waitMs * 0.9 : undefined);
    }, waitMs);
  }
}
