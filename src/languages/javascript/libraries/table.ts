import { inspect } from "node-inspect-extracted";

/** What `console.table` prints: a row for each entry, and a column for each key that the entries have. */
export function table(data: object, keys?: readonly string[]): string {
  const entries = data instanceof Map || data instanceof Set ? [...data.entries()] : Object.entries(data);
  const isRow = (value: unknown): value is object => typeof value === "object" && value !== null;
  const columns = keys ?? [...new Set(entries.flatMap(([, value]) => (isRow(value) ? Object.keys(value) : [])))];
  const hasValues = entries.some(([, value]) => !isRow(value));
  const show = (value: unknown): string => inspect(value, { depth: 0, breakLength: Number.POSITIVE_INFINITY });
  const head = ["(index)", ...columns, ...(hasValues ? ["Values"] : [])];
  const rows = entries.map(([index, value]) => [
    String(index),
    ...columns.map((key) => (isRow(value) && key in value ? show(Reflect.get(value, key)) : "")),
    ...(hasValues ? [isRow(value) ? "" : show(value)] : []),
  ]);
  const widths = head.map((title, at) =>
    rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), title.length),
  );
  const rule = (ends: string): string => ends[0] + widths.map((width) => "─".repeat(width + 2)).join(ends[1]) + ends[2];
  const line = (cells: string[]): string => `│ ${cells.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join(" │ ")} │`;
  return [rule("┌┬┐"), line(head), rule("├┼┤"), ...rows.map(line), rule("└┴┘")].join("\n");
}
