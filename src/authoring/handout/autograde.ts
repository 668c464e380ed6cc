import { join } from "node:path";
import * as z from "zod";
import { loadRubric } from "../../disk/rubrics.js";
import { submissionAt } from "../../disk/submissions.js";
import { NO_DEADLINE } from "../../grader/deadline.js";
import { gradeSubmission } from "../../grader/grade-submission.js";
import type { Report } from "../../grader/report.js";
import { studentView } from "../../grader/student-view.js";
import { readTextFile } from "../../io/text.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { checked } from "../../text/schema.js";

const NOBODY = 65_534;
/** It also holds the results of every earlier submission. */
const MAX_METADATA_BYTES = 200 * 2 ** 20;

const time = z.iso.datetime({ offset: true }).transform(Date.parse);
const dates = z.object({ due_date: time.nullish(), late_due_date: time.nullish() });
const metadataSchema = z.object({
  created_at: time,
  assignment: dates.nullish(),
  users: z.array(z.object({ assignment: dates.nullish() })).nullish(),
});

/** Grades the submission in Gradescope's layout under `root`, as the student may see it. */
export async function autograde(root: string, sandbox: Sandbox): Promise<Report> {
  // We are still root here, so the student's sandbox must not start a runtime yet.
  const rubric = await loadRubric(join(root, "source"));
  const submission = submissionAt(join(root, "submission"));
  const contents = await submission.read();
  const { created_at: submittedMs, assignment, users } = readMetadata(join(root, "submission_metadata.json"));
  giveUpRoot();

  // Gradescope's dates win over the rubric's, and a student's own over the class's. A group has its members' latest.
  const own = (users ?? []).flatMap((user) => user.assignment ?? []).filter(({ due_date }) => due_date);
  const chosen = own.sort((first, second) => (second.due_date ?? 0) - (first.due_date ?? 0))[0] ?? assignment;
  const rule = rubric.deadline ?? NO_DEADLINE;
  const deadline = chosen?.due_date
    ? { ...rule, dueMs: chosen.due_date, lateUntilMs: chosen.late_due_date ?? undefined }
    : rule;

  const graded = await gradeSubmission({ ...submission, read: async () => contents }, rubric, {
    sandbox,
    final: true,
    terms: { deadline, timing: { submittedMs } },
  });
  return (await studentView(graded, rubric, { sandbox })).report;
}

function readMetadata(file: string): z.infer<typeof metadataSchema> {
  return checked(metadataSchema, JSON.parse(readTextFile(file, MAX_METADATA_BYTES)), { file });
}

/** There is no jail on Gradescope. From here on, this process and each that it starts is a user who owns nothing. */
function giveUpRoot(): void {
  if (process.getuid?.() !== 0) return;
  process.setgroups?.([]);
  process.setgid?.(NOBODY);
  process.setuid?.(NOBODY);
  // Root's cache is closed to us now, so the Java harness is built afresh in a temporary folder.
  process.env.MAZEGRADE_CACHE = "/dev/null";
}
