import { constants, setPriority, userInfo } from "node:os";
import { execa } from "execa";
import { readState } from "../../course/export/state.js";
import { gradeClass } from "../../course/grade-class.js";
import { readClass } from "../../course/read-class.js";
import { markingApp, whyBehind } from "../../course/review/app.js";
import { Follower, type RegradeOutcome } from "../../course/review/follower.js";
import { OpenClass } from "../../course/review/open-class.js";
import { shareOf } from "../../course/review/queue.js";
import { Reruns } from "../../course/review/reruns.js";
import { ResultsReader } from "../../course/review/results-reader.js";
import { loadRubric } from "../../disk/rubrics.js";
import { waitForFolder } from "../../io/folder-lock.js";
import { serveInSecret } from "../../io/secret-server.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { InputError } from "../../text/errors.js";
import { printableLine } from "../../text/printable.js";
import { counted } from "../../text/words.js";
import { EXIT, type ExitCode, STOP_SIGNALS } from "../exit-codes.js";
import { openInBrowser, warn } from "../terminal.js";
import type { JailFlags } from "../with-sandbox.js";

interface Flags extends JailFlags {
  readonly port?: number;
  readonly open: boolean;
  readonly marker?: string;
  readonly section?: string;
  readonly share?: string;
}

export async function review(out: string, flags: Flags, sandbox: Sandbox): Promise<ExitCode> {
  const marker = (flags.marker ?? userName()).trim().normalize("NFC");
  if (marker === "" || marker.length > 60)
    throw new InputError("--marker must be a name of 1 to 60 characters, such as ta1");
  const open = new OpenClass(out);
  const share = flags.section === undefined ? (flags.share ?? "") : `section:${flags.section}`;
  const count = shareOf(open.students, share).length;
  const follower = new Follower(open, () => regradeApart(out, flags));
  const app = markingApp({ open, follower, reruns: new Reruns(open, sandbox), marker, share });
  const served = await serveInSecret(app, flags.port ?? 0);
  const stopped = stopSignal();
  process.stdout.write(`${served.address}\n`);
  const who = `Marking ${counted(count, "student")} as ${printableLine(marker)}.`;
  process.stderr.write(`${who} Open that address in a browser on this machine. Ctrl-C stops.\n`);
  if (open.isReadOnly) warn(open.regradeAdvice);
  if (flags.open) await openInBrowser(served.address);
  follower.start();

  await stopped;
  served.close();
  if (open.unwritten()) process.stderr.write("Putting the last decisions into the gradebook and the feedback.\n");
  await follower.finish();
  if (follower.notice) warn(follower.notice);
  if (follower.failure) warn(whyBehind(open, marker, follower.failure));
  return EXIT.ok;
}

/** An account in a container may have no name. */
function userName(): string {
  try {
    return userInfo().username;
  } catch {
    throw new InputError("say who is marking, as in --marker ta1");
  }
}

/** The first signal is ours to handle. The second ends the command at once, as it ends any other. */
function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of STOP_SIGNALS) {
      const usual = process.listeners(signal);
      process.removeAllListeners(signal).once(signal, () => {
        for (const listener of usual) process.on(signal, listener);
        resolve();
      });
    }
  });
}

/** In a process of its own, so that a large class never keeps a marker waiting. */
async function regradeApart(out: string, { jail, requireJail }: JailFlags): Promise<RegradeOutcome> {
  const flags = requireJail ? ["--require-jail"] : jail ? [] : ["--no-jail"];
  const command = [process.argv[1] ?? "", "catch-up", ...flags, "--", out];
  const child = execa(process.execPath, command, {
    reject: false,
    cleanup: false,
    stdin: "ignore",
    env: { NO_COLOR: "1" },
  });
  // On two cores, the marker's browser would otherwise have to take turns with it.
  if (child.pid !== undefined) setPriority(child.pid, constants.priority.PRIORITY_LOW);
  const { failed, stdout, stderr } = await child;
  return failed
    ? { failure: stderr.replace(/^error: /, "") || "The regrade was stopped." }
    : { notice: stdout || undefined };
}

/**
 * Repeats the last `grade`, with its `--reveal` and `--no-similarity` too.
 * It prints the marks that moved for another reason than a decision.
 */
export async function catchUp(out: string, sandbox: Sandbox): Promise<ExitCode> {
  // A `grade` that is running may have new inputs, so the folder is read only after it.
  const lock = await waitForFolder(out, true);
  const record = new ResultsReader(out).classRecord();
  // On a marker's machine with no JDK, a regrade would turn good results into errors.
  for (const language of record?.languages ?? []) await sandbox.isolation(language);
  const { inputs, rubric, classList } = await readClass({ out }, (name) => loadRubric(name ?? "", sandbox));
  const options = {
    inputs,
    sandbox,
    lock,
    jobs: 1,
    reveal: readState(out).revealed,
    similarity: !record || record.pairs !== undefined,
  };
  const { moves = [] } = await gradeClass(classList, rubric, options);
  const others = moves.filter(({ why }) => !why.some((reason) => reason.includes("the instructor")));
  const lines = others
    .slice(0, 10)
    .map(({ id, before, after, why }) => printableLine(`${id}: ${before} -> ${after}: ${why.join("; ")}`));
  if (others.length > 0)
    process.stdout.write(`${[`The last update also moved ${counted(others.length, "mark")}:`, ...lines].join("\n")}\n`);
  return EXIT.ok;
}
