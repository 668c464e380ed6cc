import type { Finding } from "../../grader/report.js";
import { captionOf, momentOfMistake, type Timeline, timelineOf } from "../../maze-api/timeline.js";
import { unpackEvents } from "../../reports/pack-events.js";
import type { PageRun } from "../../reports/page-data.js";
import { capitalised } from "../../text/words.js";
import { button, element, icon } from "../element.js";
import { GUIDE_NAMES, MazeView } from "./maze-view.js";
import { type Mistake, mistakesIn } from "./mistakes.js";
import { Playback } from "./playback.js";
import type { CodeView } from "./source-view.js";

/** The replay of one run: the board, the code and the output, kept in step. It opens at the first mistake. */
export class Player {
  readonly element: HTMLElement;
  readonly #run: PageRun;
  readonly #timeline: Timeline;
  readonly #mistakes: readonly Mistake[];
  readonly #playback: Playback;
  readonly #maze: MazeView | undefined;
  readonly #source: CodeView;
  readonly #caption = element("p", { class: "caption", role: "status" });
  readonly #scrubber = element("input", { type: "range", min: "0", "aria-label": "Step" });
  readonly #output = element("pre", { class: "output", tabindex: "0", "aria-label": "Output" });
  readonly #play = keyButton("Play", "Space", ICONS.play, () => this.#playback.toggle());
  #wasPlaying = false;
  #shownIndex: number | undefined;

  /** `code` and `explanation` are shown beside the board. */
  constructor(
    run: PageRun,
    findings: readonly Finding[],
    source: CodeView,
    code?: HTMLElement,
    explanation?: HTMLElement,
  ) {
    const timeline = timelineOf({ ...run, events: unpackEvents(run.events) });
    const { moments } = timeline;
    this.#run = run;
    this.#timeline = timeline;
    this.#mistakes = mistakesIn(timeline, findings);
    this.#playback = new Playback(
      timeline,
      this.#mistakes.map(({ index }) => index),
      (slideMs) => this.show(slideMs),
    );
    this.#playback.stopAt(run.maze ? "moves" : "calls");
    if (!run.maze) this.#playback.index = moments.length - 1;
    const scene = moments[0] && timeline.sceneAt(moments[0]);
    this.#maze = scene && new MazeView(timeline, scene, run, this.#mistakes);
    this.#source = source;
    this.#scrubber.addEventListener("input", () =>
      this.#playback.goTo(this.#playback.stops[this.#scrubber.valueAsNumber]),
    );
    this.element = this.#layOut(code, explanation);
  }

  /** To be called once the element is in the page, since scrolling to a line needs its place. */
  show(slideMs?: number): void {
    const { index, isPlaying, stops, stop } = this.#playback;
    const moment = this.#timeline.moments[index];
    if (!moment) return;
    const mistake = this.#mistakes.find((one) => one.index === index);
    const caption = captionOf(this.#timeline, index, this.#run.ending);
    this.#maze?.show(index, slideMs);
    // What the student is reading stays, unless the replay has moved on or is asked for the mistake.
    if (index !== this.#shownIndex || mistake) this.#source.show(mistake?.blamed ?? moment.at, mistake !== undefined);
    this.#shownIndex = index;
    // A screen reader could not keep up with a replay that is running.
    this.#caption.setAttribute("aria-live", isPlaying ? "off" : "polite");
    this.#caption.textContent = caption;
    Object.assign(this.#scrubber, { max: stops.length - 1, value: stop }).setAttribute("aria-valuetext", caption);
    const isCut = this.#run.outputCut && moment.printed === this.#timeline.output.length;
    const output = this.#timeline.output.slice(0, moment.printed) + (isCut ? "\n[more was printed than is kept]" : "");
    if (output !== this.#output.textContent) {
      this.#output.textContent = output;
      this.#output.scrollTop = this.#output.scrollHeight;
    }
    if (isPlaying === this.#wasPlaying) return;
    this.#wasPlaying = isPlaying;
    this.#play.replaceChildren(icon(isPlaying ? ICONS.pause : ICONS.play));
    this.#play.setAttribute("aria-label", isPlaying ? "Pause" : "Play");
  }

  /** Tells the style sheet how much of the window is taken above the player, so that it can fill the rest and no more. */
  fit(): void {
    this.element.style.setProperty("--above", `${Math.ceil(this.element.getBoundingClientRect().top + scrollY)}px`);
  }

  /** Goes to the moment that a finding is about. */
  showFinding({ move }: Finding): void {
    this.#playback.goTo(momentOfMistake(this.#timeline, move));
    this.#maze?.board.element.scrollIntoView({ block: "nearest" });
  }

  actionFor(key: string): (() => void) | undefined {
    const playback = this.#playback;
    const actions: Record<string, () => void> = {
      " ": () => playback.toggle(),
      ArrowLeft: () => playback.step(-1),
      ArrowRight: () => playback.step(1),
      Home: () => playback.goTo(0),
      End: () => playback.goTo(playback.stops.at(-1)),
      m: () => playback.goToMistake(),
    };
    return actions[key === "M" ? "m" : key];
  }

  close(): void {
    this.#playback.pause();
  }

  #layOut(code: HTMLElement | undefined, explanation: HTMLElement | undefined): HTMLElement {
    const [playback, maze] = [this.#playback, this.#maze];
    this.#play.classList.add("primary");
    const buttons = element(
      "div",
      { class: "buttons" },
      keyButton("To the start", "Home", ICONS.first, () => playback.goTo(0)),
      keyButton("Step back", "Left arrow", ICONS.back, () => playback.step(-1)),
      this.#play,
      keyButton("Step forward", "Right arrow", ICONS.forward, () => playback.step(1)),
      keyButton("To the end", "End", ICONS.last, () => playback.goTo(playback.stops.at(-1))),
      speedMenu((speed) => Object.assign(playback, { speed })),
      maze && this.#mistakes.length > 0 && keyButton("Mistake", "M", undefined, () => playback.goToMistake()),
    );
    const option = (name: string, isOn: boolean, change: (isOn: boolean) => void): HTMLElement =>
      checkbox(name, isOn, (isNowOn) => {
        change(isNowOn);
        this.show();
      });
    const options =
      maze &&
      element(
        "div",
        { class: "options" },
        option("Stop at every call", false, (isOn) => playback.stopAt(isOn ? "calls" : "moves")),
        ...[...maze.guides.keys()].map((kind) =>
          option(capitalised(GUIDE_NAMES[kind]), true, (isOn) => maze.guides.set(kind, isOn)),
        ),
        maze.isLarge && option("Close-up", maze.isCloseUp, (isCloseUp) => Object.assign(maze, { isCloseUp })),
      );
    const output = element(
      "section",
      { class: "panel printed" },
      element("h3", { class: "heading" }, "Your program printed"),
      this.#output,
    );
    output.hidden = this.#timeline.output === "";
    const stage = [maze?.board.element, this.#caption, this.#scrubber, buttons, options, maze?.legend];
    return element(
      "div",
      { class: maze ? "player" : "player no-maze" },
      explanation,
      element("div", { class: "stage" }, ...stage),
      element("div", { class: "program" }, code, output),
    );
  }
}

const ICONS = {
  first: "M5 5h3v14H5ZM19 5v14L9 12Z",
  back: "M15 4l2.5 2.5L12 12l5.5 5.5L15 20l-8-8Z",
  play: "M7 4v16l13-8Z",
  pause: "M6 5h4v14H6ZM14 5h4v14h-4Z",
  forward: "M9 4L6.5 6.5L12 12l-5.5 5.5L9 20l8-8Z",
  last: "M16 5h3v14h-3ZM5 5v14l10-7Z",
} as const;

const SPEEDS = [0.5, 1, 2, 4, 16, 64];

function keyButton(name: string, key: string, path: string | undefined, act: () => void): HTMLButtonElement {
  return button({ "aria-label": name, title: `${name} (${key})` }, act, path ? icon(path) : name);
}

function checkbox(name: string, isOn: boolean, change: (isOn: boolean) => void): HTMLElement {
  const box = element("input", { type: "checkbox" });
  box.checked = isOn;
  box.addEventListener("change", () => change(box.checked));
  return element("label", {}, box, name);
}

function speedMenu(change: (speed: number) => void): HTMLElement {
  const options = SPEEDS.map((speed) => element("option", { value: String(speed) }, `${speed}×`));
  const menu = element("select", { "aria-label": "Speed" }, ...options);
  menu.value = "1";
  menu.addEventListener("change", () => change(Number(menu.value)));
  return menu;
}
