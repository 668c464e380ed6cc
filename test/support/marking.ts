import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { parse } from "csv-parse/sync";
import { onTestFinished } from "vitest";
import { markingApp } from "../../src/course/review/app.js";
import { Follower } from "../../src/course/review/follower.js";
import { OpenClass } from "../../src/course/review/open-class.js";
import { Reruns } from "../../src/course/review/reruns.js";
import { mazegrade } from "./cli.js";
import { gradeDownload } from "./course.js";
import { sandbox } from "./grading.js";
import { type Files, scratch } from "./scratch.js";

export const example = (name: string, file = "P6.js") => readFileSync(join("fixtures/chihiro", name, file), "utf8");
export const RIGHT = example("correct-js");
export const BROKEN = RIGHT.replace("getSize()", "getSize(");

/** Out of 100: 10, 40 and a hidden 30 from the checks, and 20 from a person. */
export const STYLE_RUBRIC = `extends: chihiro
deadline: { due: "2015-03-09 18:00", timeZone: America/Denver, latePenaltyPercent: 20 }
tests:
  - { id: compileTest, points: 10, checks: [compiles] }
  - { id: test1, points: 40, maze: Maze1.txt }
  - { id: test6, points: 30, maze: Maze6.txt, stage: final }
  - { id: style, points: 20, manual: Comments and names }
`;

/** A course's folder with a download, a gradebook and results. `works` are named as `student01/P6.js`. */
export async function gradedCourse(works: Files, { rubric = STYLE_RUBRIC, more = {} as Files } = {}) {
  const ids = [...new Set(Object.keys(works).map((path) => path.split("/")[0]))];
  const rows = ids.map((id, index) => `${id},${4101 + index},${id},Lab ${(index % 2) + 1},\n`);
  const folder = scratch({
    ...Object.fromEntries(Object.entries(works).map(([path, text]) => [`class/${path}`, text])),
    "p6.yaml": rubric,
    "Maze1.txt": readFileSync("mazes/chihiro/Maze1.txt"),
    "Maze6.txt": readFileSync("mazes/chihiro/Maze6.txt"),
    "export.csv": `Student,ID,SIS Login ID,Section,P6 (1)\nPoints Possible,,,,100\n${rows.join("")}`,
    ...more,
  });
  const out = join(folder, "results");
  const roster = "roster.csv" in more ? join(folder, "roster.csv") : undefined;
  const inputs = { out, rubric: join(folder, "p6.yaml"), gradebook: join(folder, "export.csv"), roster };
  const first = await gradeDownload(join(folder, "class"), inputs);
  const text = (name: string) => readFileSync(join(out, name), "utf8");
  const gradebook = () =>
    Object.fromEntries(
      (parse(text("gradebook.csv"), { bom: true }) as string[][]).slice(2).map((row) => [row[0], Number(row.at(-1))]),
    );
  return { folder, out, first, text, gradebook, regrade: () => gradeDownload(undefined, { out }) };
}

/** Starts the built command, and ends it with the test. */
export async function startReview(where: string | { out: string; env: Record<string, string> }, ...flags: string[]) {
  const { out, env } = typeof where === "string" ? { out: where, env: {} } : where;
  const child = mazegrade(["review", out, "--no-open", ...flags], { env });
  onTestFinished(async () => {
    child.kill();
    await child;
  });
  const ended = child.then(({ stderr }) => Promise.reject(new Error(stderr)));
  const [address] = (await Promise.race([once(createInterface(child.stdout), "line"), ended])) as [string];
  const client = clientOf((path, options) => fetch(address + path, options));
  const caughtUp = async () => {
    while ((await client.get("status")).files === "updating") await setTimeout(50);
    return client.get("status");
  };
  return { ...client, address, child, caughtUp };
}

/** Asks as the page does. */
function clientOf(request: (path: string, options?: RequestInit) => Response | Promise<Response>) {
  const answer = async (response: Response) =>
    response.ok ? response.json() : Promise.reject(new Error(await response.text()));
  const get = async (what: string, query = {}) => answer(await request(`api/${what}?${new URLSearchParams(query)}`));
  const post = async (what: string, body) =>
    answer(await request(`api/${what}`, { method: "POST", body: JSON.stringify(body) }));
  const screen = (id: string, query = {}) => get("student", { id, ...query });
  /** Looks at the students, decides, and gives the first one's screen. */
  const decide = async (ids: string | string[], ...steps) => {
    const students = [ids].flat();
    const seen = (await Promise.all(students.map((id) => screen(id)))).flatMap((one) => one.seen);
    await post("decide", { students, seen, steps });
    return screen(students[0]);
  };
  const newItem = async (id: string, text: string, marks: number, test?: string) =>
    (await decide(id, { do: "item", text, marks, test })).items.find((item) => item.text === text).id as string;
  return { get, post, screen, decide, newItem };
}

/** The app within the test's own process, where only the test regrades. */
export function appOn(out: string, marker = "ta1") {
  const open = new OpenClass(out);
  const follower = new Follower(open, async () => ({}));
  const app = markingApp({ open, follower, reruns: new Reruns(open, sandbox), marker, share: "" });
  return clientOf((path, options) => app.request(`/${path}`, options));
}
