import * as z from "zod";
import { anyMarks, fixedFile, lineOfCode, name, noteText } from "../decisions/marker-file.js";

const note = noteText.trim().optional();
const words = noteText.trim().min(1);

const stepSchema = z.discriminatedUnion("do", [
  /** For a manual test these are the marks before its items. With `ifOpen` they replace nothing. */
  z.object({
    do: z.literal("marks"),
    test: name,
    part: name.optional(),
    marks: anyMarks,
    note,
    ifOpen: z.boolean().optional(),
  }),
  z.object({ do: z.literal("tick"), item: name, isOn: z.boolean() }),
  z.object({ do: z.literal("pin"), item: name, ...lineOfCode }),
  z.object({ do: z.literal("comment"), ...lineOfCode, note: words }),
  z.object({ do: z.literal("note"), note: words }),
  z.object({ do: z.literal("change"), marks: anyMarks, note }),
  z.object({ do: z.literal("extension"), until: name.trim(), note }),
  z.object({ do: z.literal("waiver"), note }),
  z.object({ do: z.literal("file"), required: name, path: name }),
  z.object({
    do: z.literal("fix"),
    cost: anyMarks.min(0),
    files: z.array(z.object(fixedFile)).min(1).readonly(),
    note,
  }),
  z.object({ do: z.literal("remove"), key: name }),
  /** Makes a decision again: for work that has changed, or in place of those that differ from it. */
  z.object({ do: z.literal("keep"), key: name }),
  z.object({
    do: z.literal("item"),
    item: name.optional(),
    text: z.string().trim().min(1).max(500),
    marks: anyMarks,
    test: name.optional(),
  }),
  z.object({ do: z.literal("remove-item"), item: name }),
  z.object({ do: z.literal("undo"), action: name }),
]);

/** One press of a key or a button. It is saved whole or not at all, and is undone as one. */
export const actionSchema = z.object({
  students: z.array(name).max(10_000),
  /** The keys of the decisions, items and works that the marker had on the screen. Nothing else is ever replaced. */
  seen: z.array(name),
  steps: z.array(stepSchema).min(1).max(1000),
});

export type Step = z.infer<typeof stepSchema>;
export type Action = z.infer<typeof actionSchema>;

export const trialSchema = z.object({
  id: name,
  files: z.array(z.object(fixedFile)).min(1),
  cost: anyMarks.min(0).default(0),
});
