import type { JobResult, PlaygroundData, Task } from "../../playground/protocol.js";
import type { SourceFile } from "../../sandbox/program.js";
import { stemOf } from "../../text/paths.js";
import { counted } from "../../text/words.js";
import { Editor } from "./editor.js";
import { GraderThread } from "./grader-thread.js";
import { openFiles } from "./open-files.js";
import { type SavedWork, WorkStore } from "./saved-work.js";

/** A browser gives a page about 5 MB. */
const MAX_EARLIER = 30;

export type Pane = "task" | "results" | "maze";

interface State {
  readonly work: SavedWork;
  /** The path of the file in the editor. */
  readonly path: string;
  readonly pane: Pane;
  readonly isKept: boolean;
  readonly notice?: string;
  /** What the grader is doing. */
  readonly progress?: string;
  readonly last?: { readonly outcome: JobResult; readonly files: readonly SourceFile[] };
}

/** All that the page knows, and what its buttons do. */
export class Playground {
  readonly data: PlaygroundData;
  readonly editor: Editor;
  state: State;
  onChange: () => void = () => undefined;
  readonly #store: WorkStore;
  readonly #thread: GraderThread;
  #opening: Promise<void> = Promise.resolve();

  constructor(data: PlaygroundData) {
    this.data = data;
    this.#thread = new GraderThread(data);
    this.#store = new WorkStore(data);
    const work = this.#store.load() ?? { files: data.starters };
    this.state = { work, path: "", pane: "task", isKept: this.#store.save(work) };
    this.editor = new Editor(data, {
      onEdit: (edited): void =>
        this.#keep({ files: this.state.work.files.map((file) => (file.path === edited.path ? edited : file)) }),
      onTurn: (path): void => this.set({ path }),
      onRun: (): void => void this.run({ kind: "test" }),
    });
    this.editor.setFiles(work.files);
    this.#store.onSaveInOtherTab((newer) => {
      this.set({ work: newer });
      this.editor.setFiles(newer.files);
    });
  }

  set(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
    this.onChange();
  }

  get isChangedSinceRun(): boolean {
    const { last, work } = this.state;
    return !!last && JSON.stringify(last.files) !== JSON.stringify(work.files);
  }

  isRequired(path: string): boolean {
    return this.data.required.includes(stemOf(path));
  }

  async run(task: Task): Promise<void> {
    this.set({ pane: "results", progress: "Running…" });
    await this.#opening;
    const { files } = this.state.work;
    const finish = (outcome: JobResult): void => this.set({ progress: undefined, last: { outcome, files } });
    this.editor.noteRun();
    this.#thread.run({ ...task, files }, (answer) => {
      if (answer.kind === "progress") this.set({ progress: `Tried ${counted(answer.mazes, "maze")}…` });
      else if (answer.kind === "done") finish(answer.outcome);
      else {
        const notes = [`The grader failed, through no fault of your program: ${answer.cause}.`];
        finish({ headline: "No mark.", notes, sections: [] });
      }
    });
  }

  stop(): void {
    this.#thread.stop();
    const notes = [
      "The grader also stops a program that never ends, and then shows the loop. That can take a few seconds a maze.",
    ];
    const outcome = { headline: "Stopped.", notes, sections: [] };
    this.set({ progress: undefined, last: { outcome, files: this.state.work.files } });
  }

  open(chosen: readonly File[]): void {
    this.#opening = this.#opening.then(async () => {
      const { files, maze, notice } = await openFiles(chosen, () => this.state.work.files, this.data);
      if (maze !== undefined) this.draw(maze);
      this.replaceFiles(files, notice);
    });
  }

  /** What was there can be brought back, so nothing has to ask first. */
  replaceFiles(files: readonly SourceFile[], notice: string): void {
    const earlier = [...this.#worthKeepingBeside(files), ...(this.state.work.earlier ?? [])];
    this.#show({ files, earlier: earlier.slice(0, MAX_EARLIER) }, notice);
  }

  /** The present code goes to the end of the queue, so that pressing again and again shows each in turn. */
  bringBack(): void {
    const [files, ...rest] = this.state.work.earlier ?? [];
    if (!files) return;
    const earlier = [...rest, ...this.#worthKeepingBeside(files)];
    this.#show(
      { files, earlier },
      `This is your earlier code.${earlier.length > 0 ? " Press again for the other code that you had." : ""}`,
    );
  }

  #worthKeepingBeside(next: readonly SourceFile[]): (readonly SourceFile[])[] {
    const { files } = this.state.work;
    const isLost = ({ text }: SourceFile): boolean =>
      ![...next, ...this.data.starters].some((file) => file.text === text);
    return files.some(isLost) ? [files] : [];
  }

  #show(changes: Pick<SavedWork, "files" | "earlier">, notice: string): void {
    this.#keep(changes);
    this.editor.setFiles(changes.files);
    this.set({ notice });
  }

  draw(maze: string): void {
    this.#keep({ maze });
    this.set({ pane: "maze" });
  }

  #keep(changes: Partial<SavedWork>): void {
    const work = { ...this.state.work, ...changes };
    this.set({ work, isKept: this.#store.save(work), notice: undefined });
  }
}
