import type { SaveStore } from "../../games/apples/game-files.js";

/** Pages that are opened from the disk may all share one storage. */
export const STORAGE_PREFIX = "mazegrade/apples/";

export const browserStore: SaveStore = {
  fileOf: (player: string, ending: string): string => `players/${player}${ending}`,
  read: (file: string): string | undefined => localStorage.getItem(STORAGE_PREFIX + file) ?? undefined,
  write: (file: string, text: string): void => localStorage.setItem(STORAGE_PREFIX + file, text),
  has: (file: string): boolean => browserStore.read(file) !== undefined,
  rename(file: string, name: string): void {
    this.write(name, this.read(file) ?? "");
    localStorage.removeItem(STORAGE_PREFIX + file);
  },
  // One person has one tab in front at a time, and each change reads and writes within a single event.
  alone: (work: () => void): void => work(),
};
