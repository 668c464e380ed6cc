import { directionOf } from "./api.js";
import { describePosition, samePosition } from "./position.js";
import type { Timeline } from "./timeline.js";
import type { Ending, LimitName } from "./trace.js";
import { counted, shortened } from "./words.js";

const LIMIT_WORDS: Partial<Record<LimitName, string>> = {
  fuel: "computing steps",
  "fuel-in-all": "computing steps",
  library: "work inside library calls",
  loop: "turns of an endless loop",
};

/** Says in words what the board shows at one moment. */
export function captionOf({ moments, cells }: Timeline, index: number, ending: Ending): string {
  const moment = moments[index];
  if (!moment || index === moments.length - 1) return `End: ${describeEnding(ending)}`;
  const { event, moves, answer, halt } = moment;
  const [before, here] = [cells[moves - 1], cells[moves]];
  if (!event)
    return here ? `Start, at ${describePosition(here)}. ${counted(cells.length - 1, "move")} in all.` : "Start";
  if (event.kind === "open") return `Opens ${event.name}`;
  if (event.kind === "print") return `Prints ${JSON.stringify(shortened(event.text.trimEnd(), 60))}`;
  if (event.kind === "read") return `Reads ${JSON.stringify(shortened(event.text, 60))}`;
  const direction = directionOf(event);
  if (!direction || !before || !here) {
    const call = `${event.method}(${(event.args ?? []).map((value) => JSON.stringify(value)).join(", ")})`;
    return halt ? `${call}: ${halt.message}` : `${call} gives ${JSON.stringify(answer)}`;
  }
  const outcome = samePosition(before, here) ? "but the way is blocked" : `to ${describePosition(here)}`;
  return `Move ${moves} of ${cells.length - 1}: ${halt ? halt.message : `${direction}, ${outcome}`}`;
}

function describeEnding(ending: Ending): string {
  switch (ending.kind) {
    case "returned":
      return "the program finished.";
    case "exited":
      return `the program exited with code ${ending.code}.`;
    case "halted":
      return ending.message;
    case "crashed":
      return `the program crashed. ${shortened(ending.error, 120)}`;
    case "limit":
      return `the program was stopped at its limit of ${LIMIT_WORDS[ending.limit] ?? ending.limit}.`;
    case "forbidden":
      return `the program was stopped for using ${ending.what}.`;
    case "waiting":
      return "the program was waiting for input.";
    case "no-entry":
      return "the program had nowhere to start.";
  }
}
