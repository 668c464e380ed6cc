import { createHash } from "node:crypto";

const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/**
 * A file name for any text. Different texts get different names, even where the disk ignores case or accents:
 * a plain lower-case name stays as it is, and any other gets a digest after a `~`, which no plain name has.
 */
export function safeFileName(name: string): string {
  if (/^[a-z0-9][a-z0-9_-]{0,59}$/.test(name) && !RESERVED_ON_WINDOWS.test(name)) return name;
  const readable = name.normalize("NFC").match(/[\p{L}\p{N}]+/gu) ?? [];
  return `${[...readable.join("-")].slice(0, 40).join("")}~${digestOf(name).slice(0, 8)}`;
}

/** A short name for a JSON value, by its content. */
export function digestOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 32);
}
