import * as z from "zod";
import { CATALOGUE } from "../catalogue.js";
import { rubricSchemaOf } from "../grader/rubric/schema.js";
import type { SavedRun } from "../grader/saved-run.js";
import { readTextFile } from "../io/text.js";
import { writeAtomically } from "../io/write-atomically.js";
import { DIRECTIONS } from "../maze-api/position.js";
import { LIMIT_NAMES, type MazeTrace, TRACE_VERSION } from "../maze-api/trace.js";
import { HALT_CODES } from "../maze-api/world.js";
import { openMaze, specOf, WORLD_NAMES } from "../maze-api/worlds.js";
import { FormatError, InputError } from "../text/errors.js";
import { check, strict } from "../text/schema.js";
import { shortened } from "../text/words.js";

const MAX_TRACE_BYTES = 256 * 2 ** 20;
const HOW_TO_MAKE_ONE = "Save one with: mazegrade run <solver> <maze> --trace <file>";

export function writeTraceFile(file: string, run: SavedRun): void {
  writeAtomically(file, `${JSON.stringify(run)}\n`);
}

/** Whatever would keep a run from being played is an `InputError`. */
export function readTraceFile(file: string): SavedRun {
  const data = parseJson(readTextFile(file, MAX_TRACE_BYTES), file);
  const outline = z.looseObject({ version: z.number(), events: z.array(z.unknown()) }).safeParse(data);
  if (!outline.success) throw new InputError(`this is not a trace. ${HOW_TO_MAKE_ONE}`, { file });
  if (outline.data.version > TRACE_VERSION) {
    throw new InputError(`this trace has version ${outline.data.version}, which needs a newer mazegrade`, { file });
  }
  const checked = check(savedRunSchema(), data);
  if ("complaint" in checked) {
    const { path, cause } = checked.complaint;
    throw new InputError(`at ${path.map(String).join(".")}: ${cause}`, { file });
  }
  const run = checked.value;
  const complaint = run.maze
    ? whyUnplayable({ ...run, maze: run.maze })
    : run.events.some(({ kind }) => kind === "call") && "it has calls but no maze";
  if (complaint) throw new InputError(`this trace cannot be played: ${complaint}`, { file });
  return run;
}

function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /at position (\d+)/.exec(String(error))?.[1];
    const line = position === undefined ? undefined : text.slice(0, Number(position)).split("\n").length;
    const what = text.trimStart().startsWith("{") ? "this trace is damaged or cut short" : "this is not a trace";
    throw new InputError(`${what}. ${HOW_TO_MAKE_ONE}`, { file, line });
  }
}

function whyUnplayable({ maze, events }: MazeTrace): string | undefined {
  try {
    const { api } = openMaze(maze).world;
    for (const [index, event] of events.entries()) {
      if (event.kind !== "call") continue;
      const count = event.args?.length ?? 0;
      if (!api.some(({ name, parameters }) => name === event.method && parameters.length === count)) {
        return `events.${index} calls ${shortened(event.method, 40)} in a way that the ${maze.world} world does not have`;
      }
    }
    return undefined;
  } catch (error) {
    if (error instanceof FormatError) return `in line ${error.line} of its maze, ${error.message}`;
    throw error;
  }
}

function savedRunSchema(): z.ZodType<SavedRun> {
  const text = z.string();
  const count = z.int().min(1);
  const site = strict({ file: text, line: count });
  const value = z.union([z.number(), z.boolean(), text]);
  const at = site.extend({ callers: z.array(site).optional() }).optional();
  const event = z.discriminatedUnion("kind", [
    strict({ kind: z.literal("call"), method: text, args: z.array(value).optional(), answer: value.optional(), at }),
    strict({ kind: z.literal("open"), name: text, at }),
    strict({ kind: z.literal("print"), stream: z.enum(["out", "err"]), text, at }),
    strict({ kind: z.literal("read"), text, at }),
  ]);
  const ending = z.discriminatedUnion("kind", [
    strict({ kind: z.enum(["returned", "arrived", "waiting", "no-entry"]), at }),
    strict({ kind: z.literal("exited"), code: z.number(), at }),
    strict({ kind: z.literal("halted"), code: z.enum(HALT_CODES), message: text, at }),
    strict({ kind: z.literal("crashed"), error: text, stack: z.array(site), at }),
    strict({ kind: z.literal("limit"), limit: z.enum(LIMIT_NAMES), at }),
    strict({ kind: z.literal("forbidden"), what: text, at }),
  ]);
  const details = { move: count, file: text, line: z.int(), column: z.int(), source: text, hint: text, reviewOf: text };
  const finding = strict({ ...details, callers: z.array(site), drawing: z.array(text), ourLimit: z.boolean() })
    .extend({ shortestWay: text })
    .partial()
    .extend({ code: text, message: text });
  const keys: z.ZodRawShape = rubricSchemaOf(CATALOGUE).shape;
  // A world's options are written as in a rubric.
  const options: object = Object.fromEntries(Object.keys(specOf({})).map((key) => [key, keys[key]]));
  return strict({
    version: z.literal(TRACE_VERSION),
    maze: strict({ ...options, world: z.enum(WORLD_NAMES), name: text, text }).optional(),
    entry: z.enum(["main", "solve"]),
    events: z.array(event),
    outputCut: z.boolean(),
    hasFiles: z.boolean().optional(),
    isPrinted: z.boolean().optional(),
    otherFiles: z.array(text).optional(),
    callsLeftOut: count.optional(),
    made: z.array(strict({ className: text, count: z.int() })).optional(),
    ending,
    sources: z.array(strict({ path: text, text })).optional(),
    findings: z.array(finding).optional(),
    route: z.array(z.enum(DIRECTIONS)).optional(),
  });
}
