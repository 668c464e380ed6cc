import type { PlaygroundData } from "../../playground/protocol.js";
import type { SourceFile } from "../../sandbox/program.js";

const VERSION = 1;

export interface SavedWork {
  /** Those that are to be handed in come first. */
  readonly files: readonly SourceFile[];
  /** What was there each time that a file was opened over it, or the student started again. The latest is first. */
  readonly earlier?: readonly (readonly SourceFile[])[];
  /** The student's own maze, as a file. */
  readonly maze?: string;
}

/**
 * Keeps a student's work in the browser. All pages from one site, or from the disk, may share a storage. The key leaves
 * out the page's address, so that the work is still there in a copy that was downloaded again.
 */
export class WorkStore {
  readonly #key: string;

  constructor({ title, required, language }: PlaygroundData) {
    this.#key = `mazegrade/playground/${title}/${required}/${language}`;
  }

  load(): SavedWork | undefined {
    try {
      const text = localStorage.getItem(this.#key);
      const work = text === null ? undefined : workIn(text);
      // A later release may have written it, and the next save must not destroy it.
      if (text !== null && !work) localStorage.setItem(`${this.#key}/unreadable`, text);
      return work;
    } catch {
      return undefined;
    }
  }

  /** Says whether it could. A browser may deny a page any storage, as in a private window or another site's frame. */
  save(work: SavedWork): boolean {
    try {
      localStorage.setItem(this.#key, JSON.stringify({ version: VERSION, ...work }));
      return true;
    } catch {
      return false;
    }
  }

  /** Otherwise an old tab's next key would save its old code over the new. */
  onSaveInOtherTab(listener: (work: SavedWork) => void): void {
    addEventListener("storage", ({ key, newValue }) => {
      const work = key === this.#key && newValue !== null && workIn(newValue);
      if (work) listener(work);
    });
  }
}

function workIn(text: string): SavedWork | undefined {
  const areFiles = (files: unknown): files is SourceFile[] =>
    Array.isArray(files) &&
    files.length > 0 &&
    files.every((file) => typeof file?.path === "string" && typeof file.text === "string");
  try {
    const { version, files, earlier, maze }: Record<string, unknown> = JSON.parse(text);
    if (version !== VERSION || !areFiles(files)) return undefined;
    return {
      files,
      earlier: Array.isArray(earlier) ? earlier.filter(areFiles) : undefined,
      maze: typeof maze === "string" ? maze : undefined,
    };
  } catch {
    return undefined;
  }
}
