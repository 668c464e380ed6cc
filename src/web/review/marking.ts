import type { Step } from "../../course/review/action.js";
import type { Saved } from "../../course/review/decide.js";
import type { StudentScreen } from "../../course/review/student-screen.js";
import type { WorkScreen } from "../../course/review/work-screen.js";
import { explainError } from "../../text/errors.js";
import { counted } from "../../text/words.js";
import { get, post, queryText, SETUP } from "./requests.js";

const FETCH_AHEAD_MS = 300;

/** Whom a decision is for: the student alone, their group, or all of a cluster who have been looked at. */
export type Scope = "one" | "group" | "together";

/** What each part of the marking screen is given. */
export interface PanelProps {
  readonly marking: Marking;
  readonly screen: StudentScreen;
}

interface ActOptions {
  /** The student whose screen the steps were typed on. */
  readonly typedFor?: string;
  /** It is about these very files, so it never goes to others with the same mistake. */
  readonly isOwnWork?: boolean;
  /** What was on the screen when a dialog came over it. The screen behind may have changed unseen. */
  readonly seen?: readonly string[];
}

/** "go" and "turn" may both show another student, but "turn" needs the present one's screen to be fresh. */
type JobKind = "stay" | "go" | "turn";

/** The state of the marking screen. Its jobs run one after another, so keys that are pressed quickly keep their order. */
export class Marking {
  screen: StudentScreen | undefined;
  work: WorkScreen | undefined;
  /** It stays until something is saved, since a quick marker is at the next student before reading it. */
  error: string | undefined;
  /** What has just happened. */
  said = "";
  /** How many actions this tab has saved. */
  saves = 0;
  scope: Scope = "group";
  /** What was on the screen for each student who has been shown. */
  readonly looked = new Map<string, { readonly seen: readonly string[]; readonly mates: readonly string[] }>();
  readonly #leftOut = new Set<string>();
  readonly #onChange: () => void;
  #jobs: Promise<unknown> = Promise.resolve();
  #ahead: { readonly id: string; readonly work: Promise<WorkScreen | undefined> } | undefined;
  #failures = 0;
  /** The job that is running, and then those that wait. */
  readonly #queue: JobKind[] = [];

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get route(): { id: string; share: string; cluster?: string; test?: string } {
    return { id: "", share: SETUP.share, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
  }

  /** Shows the student in the address. */
  open(): Promise<boolean> {
    return this.#job("turn", () => this.#load(this.route.id));
  }

  /** The keys that are pressed meanwhile were meant for a screen that is not there yet. */
  get isLeaving(): boolean {
    return this.#queue.some((kind) => kind !== "stay");
  }

  /** Does something to the page as it will be after the jobs that are under way. */
  async afterwards(act: () => void): Promise<void> {
    if (!this.isLeaving || (await this.#job("stay", async () => undefined))) act();
  }

  /** Shows what another tab, marker or regrade has changed. It leaves a refusal on the screen. */
  refresh(): void {
    this.#jobs = this.#jobs.then(async () => {
      if (this.screen) await this.#load(this.screen.id).catch(() => undefined);
      this.#onChange();
    });
  }

  go(pick: (screen: StudentScreen) => string | undefined, otherwise = ""): Promise<boolean> {
    return this.#job("go", async () => {
      const id = this.screen && pick(this.screen);
      this.said = id === undefined ? otherwise : "";
      if (id !== undefined && (!hasDrafts() || confirm("Leave this student without saving what you have typed?")))
        await this.#visit(id);
      else if (this.screen) await this.#load(this.screen.id);
    });
  }

  /** Says whether it was saved. */
  act(
    stepsFor: (screen: StudentScreen) => readonly Step[],
    { typedFor, isOwnWork, seen: earlier }: ActOptions = {},
  ): Promise<boolean> {
    return this.#job("stay", async () => {
      const { screen } = this;
      if (!screen || (typedFor ?? screen.id) !== screen.id)
        throw new Error(`What you typed for ${typedFor} was not saved.`);
      const steps = stepsFor(screen);
      if (steps.length === 0) return;
      const others = this.scope === "together" && !isOwnWork ? this.together : [];
      const mates = this.scope === "one" ? [] : screen.mates.map(({ id }) => id);
      const students = [screen.id, ...mates, ...others.flatMap((id) => [id, ...(this.looked.get(id)?.mates ?? [])])];
      const seen = [
        ...new Set([
          ...(earlier ?? screen.seen),
          ...students.flatMap((id) => (id !== screen.id && this.looked.get(id)?.seen) || []),
        ]),
      ];
      // Whether it was saved is known by then, and a screen that cannot be fetched must not put that in doubt.
      const reload = (): Promise<void> => this.#load(screen.id).catch(() => undefined);
      const saved = await post<Saved>("decide", { students, seen, steps }).catch(async (error: unknown) => {
        await reload();
        throw new Error(`Not saved for ${screen.name}. ${explainError(error)}`);
      });
      for (const [id, look] of this.looked)
        if (students.includes(id)) this.looked.set(id, { ...look, seen: [...look.seen, ...saved.ids] });
      this.saves++;
      this.said = savedText(saved, new Set(students).size);
      this.error = undefined;
      // A marker who has already asked for the next student has no use for this one's new screen.
      if (this.#queue[1] !== "go" || students.length > 1) await reload();
    });
  }

  /** It turns to the student whose decision that was, so that the marker sees what is left. */
  undo(): Promise<boolean> {
    return this.#job("turn", async () => {
      const { last, id = "" } = this.screen ?? {};
      if (!last) throw new Error("There is nothing of yours to undo.");
      await post("decide", { students: [], seen: [], steps: [{ do: "undo", action: last.action }] });
      this.saves++;
      this.error = undefined;
      await (hasDrafts() ? this.#load(id) : this.#visit(last.student ?? id));
      this.said = `Undid ${last.text}.`;
    });
  }

  /** Those of the cluster who have been looked at, and not left out. */
  get together(): string[] {
    const members = this.screen?.cluster?.members ?? [];
    return members
      .map(({ id }) => id)
      .filter((id) => this.looked.has(id) && (id === this.screen?.id || !this.#leftOut.has(id)));
  }

  setScope(scope: Scope): void {
    this.scope = scope;
    this.#onChange();
  }

  /** Leaves a student of the cluster out of what is decided together, or takes them back in. */
  toggleMember(id: string): void {
    if (!this.#leftOut.delete(id)) this.#leftOut.add(id);
    this.#onChange();
  }

  dismissError(): void {
    this.error = undefined;
    this.#onChange();
  }

  async #visit(id: string): Promise<void> {
    const isOther = id !== this.screen?.id;
    await this.#load(id);
    if (isOther) history.pushState(null, "", `#${queryText({ ...this.route, id, test: undefined })}`);
  }

  async #load(id: string): Promise<void> {
    const { share, cluster } = this.route;
    const isOther = id !== this.screen?.id;
    const [screen, held] = await Promise.all([
      get<StudentScreen>("student", { id, share, cluster }),
      isOther ? this.#workOf(id) : this.work,
    ]);
    this.work = held?.key === screen.workKey ? held : await get<WorkScreen>("work", { id });
    this.screen = screen;
    // The next student's code and runs are fetched while the marker reads this one's.
    const { nextOpen } = screen.place;
    if (nextOpen !== undefined) setTimeout(() => this.#workOf(nextOpen), FETCH_AHEAD_MS);
    // A wider or narrower scope is chosen for one occasion, and must not pass to the next student unnoticed.
    if (isOther) this.scope = "group";
    this.looked.set(id, { seen: screen.seen, mates: screen.mates.map((mate) => mate.id) });
  }

  #workOf(id: string): Promise<WorkScreen | undefined> {
    if (this.#ahead?.id !== id) this.#ahead = { id, work: get<WorkScreen>("work", { id }).catch(() => undefined) };
    return this.#ahead.work;
  }

  /** A job that fails takes along those that were waiting behind it, which counted on it. */
  #job(kind: JobKind, job: () => Promise<void>): Promise<boolean> {
    const failures = this.#failures;
    this.#queue.push(kind);
    const done = this.#jobs.then(async () => {
      if (failures === this.#failures) {
        await job().catch((error: unknown) => {
          this.#failures++;
          [this.error, this.said] = [explainError(error), ""];
        });
      }
      this.#queue.shift();
      // A screen that the next job replaces at once is not worth the wait for its drawing.
      if (this.#queue[0] !== "go") this.#onChange();
      return failures === this.#failures;
    });
    this.#jobs = done;
    return done;
  }
}

function savedText({ ids, students, overruled }: Saved, asked: number): string {
  if (ids.length === 0) return "That changed nothing.";
  if (asked === 1 || students === 0) return "Saved.";
  return `Saved for ${counted(students, "student")}${overruled > 0 ? `, in place of an earlier decision for ${overruled}` : ""}.`;
}

/** Whether anything has been typed that is not saved. */
export function hasDrafts(): boolean {
  const fields = document.querySelectorAll<HTMLInputElement | HTMLTextAreaElement>(
    "form:not([aria-busy=true]) :is(input[type=text], textarea)",
  );
  return (
    [...fields].some(({ value, defaultValue }) => value !== defaultValue) ||
    !!document.querySelector("[data-unsaved=true]")
  );
}
