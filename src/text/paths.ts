import posix from "path-browserify";

/** A file's name without its folders and its last ending. */
export function stemOf(path: string): string {
  return posix.parse(path).name;
}

/** Also those that we cannot open, so that such work is known to be work, and is not taken for none. */
const ARCHIVE_ENDING = /\.(zip|tar|tgz|rar|7z|tbz2?|txz|(tar(-\d+)?\.)?(gz|bz2|xz|zst))$/i;

export function isArchiveName(name: string): boolean {
  return ARCHIVE_ENDING.test(name);
}

export function withoutArchiveEnding(name: string): string {
  return name.replace(ARCHIVE_ENDING, "");
}

export function isOpenableName(name: string): boolean {
  return /\.(zip|tar|t?gz)$/i.test(name);
}

/** Whatever their endings, `p6`, `P6.old` and `P6 (1)` resemble P6. `P60` does not. */
export function resembles(path: string, stem: string): boolean {
  const name = posix.basename(path).toLowerCase();
  return name.startsWith(stem.toLowerCase()) && !/^[a-z0-9]/.test(name.slice(stem.length));
}
