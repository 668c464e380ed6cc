import * as z from "zod";
import { counted } from "../../maze-api/words.js";
import { MAX_COUNTED_OBJECTS } from "../../sandbox/protocol.js";
import { type OutputFacts, type OutputOptions, outputCheck } from "../output/output-check.js";
import { codeOf } from "../syntax/parser.js";
import { findSequence } from "../syntax/sequence.js";
import { type Check, failed, PASSED, undecided, type Verdict } from "./check.js";

interface Options extends OutputOptions {
  readonly class: string;
}

/** An object is really made for each tile while the program runs. `new GenericTile[n][n]` alone makes none. */
export const createsObjects: Check<Options> = outputCheck(
  { name: "creates-objects", title: "Creates the tiles", options: { class: z.string() } },
  async ({ examination, usual, ending }: OutputFacts, { n, class: name }: Options): Promise<Verdict> => {
    const count = usual.trace.made?.find(({ className }) => className === name)?.count ?? 0;
    const wanted = Math.max(1, Math.min(usual.tileCount, n * n, MAX_COUNTED_OBJECTS));
    if (count >= wanted) return PASSED;
    // Unless it tripped over an empty place, a run that broke off says nothing about how the array is filled.
    if (ending && usual.size === 0 && !/null|undefined/i.test(ending.message)) return failed(ending);
    const file = examination.work.required.get(name);
    const code = file ? await codeOf(file) : [];
    if (file && !findSequence(code, ["class", name]) && !findSequence(code, ["record", name])) {
      return undecided({
        code: "tiles-not-counted",
        message: `${name} is not a class, so a person has to check that tiles are created.`,
        file: file.path,
      });
    }
    return failed(...(ending && usual.size === 0 ? [ending] : []), {
      code: "tiles-not-created",
      message: `While it ran, your program created ${count === 0 ? `no ${name} object` : `only ${counted(count, `${name} object`)}`}.`,
      hint:
        ending || usual.summary.tiles.length > 0
          ? `a new array is empty. Fill each of its places with new ${name}(...).`
          : `check that for n = ${n}, which is odd, your program reaches a line that fills the array with new ${name}(...).`,
    });
  },
);
