import * as z from "zod";
import { type Check, failed, PASSED, undecided, type Verdict } from "../../grader/checks/check.js";
import { codeOf } from "../../grader/syntax/tokens.js";
import { MAX_COUNTED_OBJECTS } from "../../sandbox/protocol.js";
import { counted } from "../../text/words.js";
import { PRINTING_CODES } from "./codes.js";
import { type OutputFacts, type OutputOptions, outputCheck } from "./output-check.js";
import { findSequence } from "./source-check.js";

interface Options extends OutputOptions {
  readonly class: string;
}

/** An object is really made for each tile while the program runs. `new GenericTile[n][n]` alone makes none. */
export const createsObjects: Check<Options> = outputCheck(
  { name: "creates-objects", title: "Creates the tiles", options: { class: z.string() } },
  async ({ context, usual, ending }: OutputFacts, { n, class: name }: Options): Promise<Verdict> => {
    const count = usual.trace.made?.find(({ className }) => className === name)?.count ?? 0;
    const wanted = Math.max(1, Math.min(usual.tileCount, n * n, MAX_COUNTED_OBJECTS));
    if (count >= wanted) return PASSED;
    // Unless it tripped over an empty place, a run that broke off says nothing about how the array is filled.
    if (ending && usual.size === 0 && !/null|undefined/i.test(ending.message)) return failed(ending);
    const file = context.work.required.get(name);
    const code = file ? await codeOf(file, context.language.syntax) : [];
    if (file && !findSequence(code, ["class", name]) && !findSequence(code, ["record", name])) {
      return undecided({
        code: PRINTING_CODES["tiles-not-counted"],
        message: `${name} is not a class, so a person has to check that tiles are created.`,
        file: file.path,
      });
    }
    return failed(...(ending && usual.size === 0 ? [ending] : []), {
      code: PRINTING_CODES["tiles-not-created"],
      message: `While it ran, your program created ${count === 0 ? `no ${name} object` : `only ${counted(count, `${name} object`)}`}.`,
      hint:
        ending || usual.summary.tiles.length > 0
          ? `a new array is empty. Fill each of its places with new ${name}(...).`
          : `check that for n = ${n}, which is odd, your program reaches a line that fills the array with new ${name}(...).`,
    });
  },
);
