export interface Line {
  /** Counted from 1, as editors do. */
  readonly number: number;
  readonly text: string;
}

export function numberedLines(text: string): Line[] {
  return text.split(/\r\n|\r|\n/).map((line, index) => ({ number: index + 1, text: line }));
}

/** A block of text without each of its rows in turn, and then without each of its columns. */
export function withoutEachLine(rows: readonly string[]): string[][] {
  const columns = Array.from({ length: Math.max(...rows.map(({ length }) => length)) }, (_, index) => index);
  const narrower = columns.map((index) => rows.map((row) => row.slice(0, index) + row.slice(index + 1)));
  return [...rows.map((_, index) => rows.toSpliced(index, 1)), ...narrower];
}
