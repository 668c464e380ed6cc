import { emitKeypressEvents, type Key } from "node:readline";
import type { SavedRun } from "../grader/saved-run.js";
import { momentOfMistake, stopsOf, timelineOf } from "../maze-api/timeline.js";
import { frameLines } from "../reports/run-text.js";
import { paintErr, paintOut } from "./terminal.js";

export interface PlayOptions {
  readonly screen: NodeJS.WriteStream;
  /** Moves a second. */
  readonly speed?: number;
  /** Pauses at the first mistake and at the end, where there is a keyboard. Otherwise it plays through and returns. */
  readonly waits: boolean;
}

const USUAL_SPEED = 6;
const LONGEST_SECONDS = 20;
const MIN_FRAME_MS = 33;
/** A mistake and the ending stay for this many frames, so that they can be read. */
const LINGER_FRAMES = 6;
// The other screen, with no cursor and no wrapping, and back again.
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE = "\x1b[?7h\x1b[?25h\x1b[?1049l";
const KEYS = "Space play/pause   Left/Right step   Home/End   M mistake   Q quit";

/** Plays a run on a terminal, and leaves the screen as it found it. */
export async function playInTerminal(run: SavedRun, { screen, speed, waits }: PlayOptions): Promise<void> {
  const { stdin } = process;
  const timeline = timelineOf(run);
  const stops = stopsOf(timeline, run.maze ? "moves" : "calls");
  const last = stops.length - 1;
  const [finding] = run.findings ?? [];
  const mistake = finding ? stops.indexOf(momentOfMistake(timeline, finding.move)) : -1;
  const stopsPerSecond = speed ?? Math.max(USUAL_SPEED, last / LONGEST_SECONDS);
  const frameMs = Math.max(MIN_FRAME_MS, 1000 / stopsPerSecond);
  const stride = Math.max(1, Math.round((stopsPerSecond * frameMs) / 1000));
  const paint = screen === process.stdout ? paintOut : paintErr;
  const pauses = waits && stdin.isTTY;
  let stop = 0;
  let timer: NodeJS.Timeout | undefined;
  let finish = (): void => undefined;

  const draw = (): void => {
    const lines = frameLines(run, timeline, stops[stop] ?? 0, { paint, isMistake: stop === mistake });
    const shown = [...lines.slice(0, Math.max(1, (screen.rows || 24) - 1)), stdin.isTTY ? paint.dim(KEYS) : ""];
    screen.write(`\x1b[H${shown.map((line) => `${line}\x1b[K`).join("\r\n")}\x1b[J`);
  };
  const goTo = (wanted: number): void => {
    clearTimeout(timer);
    timer = undefined;
    stop = Math.max(0, Math.min(last, wanted));
    draw();
  };
  const advance = (): void => {
    goTo(stop < mistake ? Math.min(stop + stride, mistake) : stop + stride);
    const isNotable = stop === mistake || stop === last;
    if (isNotable && pauses) return;
    timer = setTimeout(stop === last ? finish : advance, isNotable ? frameMs * LINGER_FRAMES : frameMs);
  };
  const onKey = (_text: string, { name, ctrl }: Key): void => {
    if (ctrl && name === "c") process.kill(process.pid, "SIGINT");
    else if (name === "q" || name === "escape") finish();
    else if (name === "space" && timer) goTo(stop);
    else if (name === "space") {
      if (stop === last) goTo(0);
      timer = setTimeout(advance, frameMs);
    } else {
      const targets = { left: stop - 1, right: stop + 1, home: 0, end: last, m: mistake < 0 ? stop : mistake };
      const target = Object.entries(targets).find(([key]) => key === name);
      if (target) goTo(target[1]);
    }
  };
  const restore = (): void => {
    clearTimeout(timer);
    screen.off("resize", draw).write(LEAVE);
    if (stdin.isTTY) stdin.setRawMode(false).off("keypress", onKey).pause();
  };

  process.once("exit", restore);
  screen.on("resize", draw).write(ENTER);
  if (stdin.isTTY) {
    emitKeypressEvents(stdin);
    stdin.setRawMode(true).on("keypress", onKey).resume();
  }
  await new Promise<void>((resolve) => {
    finish = resolve;
    draw();
    timer = setTimeout(advance, frameMs);
  });
  process.off("exit", restore);
  restore();
}
