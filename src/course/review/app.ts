import { setTimeout } from "node:timers/promises";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type * as z from "zod";
import { htmlPage } from "../../io/page.js";
import { explainError, InputError } from "../../text/errors.js";
import { checked } from "../../text/schema.js";
import { markerFileOf } from "../decisions/marker-folder.js";
import { actionSchema, trialSchema } from "./action.js";
import { decide } from "./decide.js";
import type { Follower } from "./follower.js";
import type { OpenClass } from "./open-class.js";
import { overviewOf } from "./overview.js";
import type { Share } from "./queue.js";
import type { Reruns } from "./reruns.js";
import { type StudentScreen, screenOf } from "./student-screen.js";
import { workScreenOf } from "./work-screen.js";

const MAX_BODY_BYTES = 20 * 2 ** 20;

export interface AppParts {
  readonly open: OpenClass;
  readonly follower: Follower;
  readonly reruns: Reruns;
  readonly marker: string;
  readonly share: Share;
}

/** What each page starts with. */
export type Setup = Pick<AppParts, "marker" | "share">;

/** What every page asks for again and again. */
export interface AppStatus {
  readonly revision: number;
  readonly isReadOnly: boolean;
  /** Whether the gradebook, the sheets and the feedback hold every decision. */
  readonly files: "current" | "updating" | "behind";
  readonly problem?: string;
  readonly notice?: string;
}

/** The pages and what they ask for. No request names a file: each names a student, who must be in the results. */
export function markingApp(parts: AppParts): Hono {
  const { open, reruns, marker, share } = parts;
  const page =
    (name: string) =>
    (context: Context): Response =>
      context.html(htmlPage(name, open.record.scheme.title, { marker, share } satisfies Setup, { isServed: true }));
  const idIn = (context: Context): string => open.student(context.req.query("id") ?? "").record.id;

  return new Hono()
    .use(bodyLimit({ maxSize: MAX_BODY_BYTES }), (_, next) => {
      open.refresh();
      return next();
    })
    .get("/", page("overview"))
    .get("/mark", page("review"))
    .get("/page/:folder{replays|feedback}", (context) => {
      const html = open.reader.page(context.req.param("folder") === "replays" ? "replays" : "feedback", idIn(context));
      // A stored page may have come from another machine, so it gets no say in this one's marks.
      context.header(
        "Content-Security-Policy",
        "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:",
      );
      return html === undefined ? context.text("The results have no such page.", 404) : context.html(html);
    })
    .get("/api/status", (context) => context.json(statusOf(parts)))
    .get("/api/overview", (context) => context.json(overviewOf(open, context.req.query("share") ?? "")))
    .get("/api/student", async (context) => context.json(await screenFor(parts, idIn(context), context.req.query())))
    .get("/api/work", async (context) => {
      const id = idIn(context);
      if (open.student(id).needsRun) await reruns.catchUp(id).catch(() => undefined);
      // A regrade takes a student's files away for a moment, as it puts the new ones in place.
      for (let tries = 0; ; tries++) {
        const work = workScreenOf(open, id);
        if (work && (open.isReadOnly || tries > 2 || open.reader.hasReplays(id))) return context.json(work);
        if (tries > 20) throw new InputError("The results do not hold this student's files. Grade the class again.");
        await setTimeout(100);
      }
    })
    .post("/api/decide", async (context) =>
      context.json(await decide(await bodyOf(context, actionSchema), open, marker)),
    )
    .post("/api/try", async (context) => {
      const { id, files, cost } = await bodyOf(context, trialSchema);
      return context.json(await reruns.tryFix(id, files, cost));
    })
    .onError((error, context) => context.text(explainError(error), error instanceof InputError ? 409 : 500));
}

async function bodyOf<Body>(context: Context, schema: z.ZodType<Body>): Promise<Body> {
  return checked(schema, await context.req.json().catch(() => undefined));
}

async function screenFor(
  { open, reruns, marker }: AppParts,
  id: string,
  { share = "", cluster }: Record<string, string>,
): Promise<StudentScreen> {
  const failure = open.student(id).needsRun ? await reruns.catchUp(id).catch(explainError) : undefined;
  const behind = failure ? `The marks shown are from before the last decision on the files. ${failure}` : undefined;
  return { ...screenOf(open, id, { marker, share, cluster }), behind };
}

function statusOf({ open, follower, marker }: AppParts): AppStatus {
  const { revision, isReadOnly, fault } = open;
  const { failure, notice, isBusy } = follower;
  const files = !open.unwritten() && !isBusy ? "current" : failure ? "behind" : "updating";
  const problem = isReadOnly ? open.regradeAdvice : files === "behind" ? whyBehind(open, marker, failure) : undefined;
  return {
    revision,
    isReadOnly,
    files,
    notice,
    problem: fault ? `Nothing can be saved until this is mended. ${fault}` : problem,
  };
}

export function whyBehind({ out }: OpenClass, marker: string, failure: string | undefined): string {
  const saved = `Your decisions are saved in ${markerFileOf(out, marker)}, but the gradebook and the feedback here do not have them.`;
  return `${saved} If someone else makes those, send them that file. The cause:\n${failure}`;
}
