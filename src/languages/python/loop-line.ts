import type { SourceFile } from "../../sandbox/program.js";
import { packSite, unpackSite } from "../../sandbox/protocol.js";

/**
 * The head of the loop that a stopped program is most likely stuck in, given its calls from the innermost out.
 * A `for` nearly always ends, so any `while` comes first. It only chooses a line to show, so indentation is enough.
 */
export function loopAmong(stack: readonly number[], files: readonly SourceFile[]): number | undefined {
  const around = stack.flatMap((site) => {
    const { fileIndex, line } = unpackSite(site);
    const heads = blocksAround(files[fileIndex]?.text.split("\n", line) ?? []);
    return heads.map(({ text, number }) => ({ text, site: packSite(fileIndex, number) }));
  });
  return (around.find(({ text }) => /^\s*while\b/.test(text)) ?? around.find(({ text }) => /^\s*for\b/.test(text)))
    ?.site;
}

/** The last of these lines, and the first line of each block that it is in, as far as its function. */
function blocksAround(lines: readonly string[]): { text: string; number: number }[] {
  const heads: { text: string; number: number }[] = [];
  let depth = Number.POSITIVE_INFINITY;
  for (let number = lines.length; number > 0; number--) {
    const text = lines[number - 1] ?? "";
    const indent = text.search(/\S/);
    if (indent === -1 || indent >= depth || /^\s*[#)\]}]/.test(text)) continue;
    if (/^\s*def\b/.test(text)) break;
    heads.push({ text, number });
    depth = indent;
  }
  return heads;
}
