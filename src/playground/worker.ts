// The playground's worker thread, which holds the whole grader.
import { explainError } from "../text/errors.js";
import { setUpPlatform } from "./browser-platform.js";
import { InThreadRuntime } from "./in-thread-runtime.js";
import type { Answer, Job, Setup } from "./protocol.js";
import { Session } from "./session.js";

const answer = (message: Answer): void => self.postMessage(message);
let session: Promise<Session> | undefined;

self.addEventListener("message", async ({ data }: MessageEvent<Setup | Job>) => {
  if ("packed" in data) {
    setUpPlatform(data.packed, async (settings) => new InThreadRuntime(settings));
    session = Session.open(data.rubric, data.language);
    // The first job reports a failure to open.
    session.catch(() => undefined);
    return;
  }
  try {
    const outcome = await (await session)?.do(data, (mazes) => answer({ kind: "progress", mazes }));
    if (outcome) answer({ kind: "done", outcome });
  } catch (error) {
    answer({ kind: "fault", cause: explainError(error) });
  }
});
