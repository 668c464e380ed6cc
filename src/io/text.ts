import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { errorCode, explainError, InputError } from "../text/errors.js";
import { nearest } from "../text/nearest.js";
import { stemOf } from "../text/paths.js";
import { describeBytes } from "../text/words.js";
import { namesIn } from "./files.js";
import { packagePath } from "./package-paths.js";

const CTRL_Z = 0x1a;

/** The one place where bytes become text: UTF-8, UTF-16 or Windows-1252, with any line ends, gives clean LF text. */
export function decodeText(bytes: Uint8Array): string {
  // DOS tools end a file with Ctrl-Z.
  return decode(bytes.at(-1) === CTRL_Z && !utf16Order(bytes) ? bytes.subarray(0, -1) : bytes)
    .replace(/^\ufeff+/, "")
    .replaceAll("\r\r\n", "\n")
    .replace(/\r\n?/g, "\n");
}

/** Reads a file that the caller named, and refuses with an `InputError` if it cannot be read or is too large. */
export function readTextFile(file: string, maxBytes: number): string {
  let bytes: Buffer;
  try {
    if (statSync(file).size > maxBytes) throw new Error(`it is larger than the limit of ${describeBytes(maxBytes)}`);
    bytes = readFileSync(file);
  } catch (error) {
    throw unreadable(file, error);
  }
  const text = decodeText(bytes);
  if (text.startsWith("{\\rtf")) {
    throw new InputError("this is rich text, as TextEdit and WordPad save it. Save it as plain text.", { file });
  }
  return text;
}

function decode(bytes: Uint8Array): string {
  const wide = utf16Order(bytes);
  if (wide) return new TextDecoder(wide).decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const hasUtf8Mark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
    // Without `stream`, some Node releases take a shortcut through Latin-1 and lose curly quotes and the euro sign.
    return new TextDecoder(hasUtf8Mark ? "utf-8" : "windows-1252").decode(bytes, { stream: true });
  }
}

function utf16Order(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // With no byte order mark, text that is mostly ASCII gives itself away by a zero in every other byte.
  const sample = bytes.subarray(0, 400);
  const mostlyZero = (parity: number): boolean =>
    sample.filter((byte, index) => index % 2 === parity && byte === 0).length > sample.length / 4;
  if (mostlyZero(0) === mostlyZero(1)) return undefined;
  return mostlyZero(1) ? "utf-16le" : "utf-16be";
}

const MAX_NAMES = 1000;

/** Says why a path that the caller named cannot be read, and for a missing one what may have been meant. */
export function unreadable(file: string, error: unknown): InputError {
  const guess = errorCode(error) === "ENOENT" ? likelyMeant(file) : undefined;
  return new InputError(`${explainError(error)}${guess === undefined ? "" : `. Did you mean "${guess}"?`}`, { file });
}

/** The same name one folder down, or else a like name beside it, or else a shipped maze of that name. */
function likelyMeant(file: string): string | undefined {
  const [folder, name] = [dirname(file), basename(file)];
  const oneDown = (top: string): string | undefined =>
    namesIn(top)
      .slice(0, MAX_NAMES)
      .map((child) => join(top, child, name))
      .find(existsSync);
  // A shared ending alone would make any two short names alike.
  const others = namesIn(folder).filter((other) => other !== name && nearest(stemOf(name), [stemOf(other)]));
  const beside = nearest(name, others);
  return oneDown(folder) ?? (beside === undefined ? oneDown(packagePath("mazes")) : join(folder, beside));
}
