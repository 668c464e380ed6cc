import { readdirSync } from "node:fs";

/** What is in a folder. One that is missing or cannot be read has nothing. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
