import type { LineComment } from "../../grader/report.js";
import type { ColouredFile } from "../../reports/colour-code.js";
import { shortened } from "../../text/words.js";
import { element } from "../element.js";

const MAX_LINES = 5000;
const MAX_QUOTE_LENGTH = 200;

/** A line as a comment quotes it. */
export function quoted(line: string): string {
  return shortened(line.trimEnd(), MAX_QUOTE_LENGTH);
}

/** The nearest line that reads as the comment's did, since a fix or new work may have moved it. */
export function lineOf({ line, source }: LineComment, text: string): number | undefined {
  const alike = text.split("\n").flatMap((own, index) => (quoted(own) === source ? index + 1 : []));
  return alike.sort((first, second) => Math.abs(first - line) - Math.abs(second - line))[0];
}

/** A list item for each line of a file. The colours are only places in the text, so the text is never read as markup. */
export function codeLines({ text, colours }: ColouredFile): HTMLElement[] {
  const stretches = new Map<number, { colour: string; length: number }>();
  for (const [colour, pairs] of Object.entries(colours)) {
    for (let index = 0, start = 0; index < pairs.length; index += 2) {
      start += pairs[index] ?? 0;
      stretches.set(start, { colour, length: pairs[index + 1] ?? 0 });
    }
  }
  const lines = text.trimEnd().split("\n");
  let lineStart = 0;
  const items = lines.slice(0, MAX_LINES).map((line) => {
    const item = element("li");
    let done = 0;
    for (let column = 0; column < line.length; column++) {
      const stretch = stretches.get(lineStart + column);
      if (!stretch) continue;
      const word = element("span", { class: stretch.colour }, line.slice(column, column + stretch.length));
      item.append(line.slice(done, column), word);
      done = column + stretch.length;
    }
    item.append(line.slice(done));
    lineStart += line.length + 1;
    return item;
  });
  return lines.length > MAX_LINES ? [...items, element("li", {}, "[the rest is not shown]")] : items;
}
