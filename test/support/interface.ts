import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { scratch } from "./scratch.js";

const COMMANDS = "test run replay sweep doctor grade new verify handout schema autograde play solve".split(" ");
const WRONG = "fixtures/chihiro/swaps-diagonal-moves";

/** A line for each thing that a user's program can rely on in the package at `root`. */
export async function interfaceOf(root: string) {
  const lines = [...(await flagsOf(root)), ...(await jsonFieldsOf(root)), ...(await libraryOf(root))];
  return [...new Set(lines)].sort();
}

function command(root: string, line: string) {
  return execa(process.execPath, [resolve(root, "dist/mazegrade.cjs"), ...line.split(" ")], { reject: false });
}

async function flagsOf(root: string) {
  const lines: string[] = [];
  for (const name of COMMANDS) {
    const help = (await command(root, `${name} --help`)).stdout;
    const takes = `${name} takes ${help.match(/^Usage: .*\[options\](.*)/)?.[1].replace(/[\w ]+/g, "_")}`;
    // An argument that may be left out may also be given.
    lines.push(...new Set([takes, takes.replaceAll("[_]", "<_>")]));
    for (const option of help.split(/\n(?= {2}-)/).slice(1)) {
      const [, flag, value] = option.match(/(--[\w-]+)( <)?/) ?? [];
      lines.push(`${name} ${flag}${value ? " <value>" : ""}`);
      const choices = option.match(/choices:\s([^)]*?)(?:,\s+default|\))/)?.[1].match(/\w+/g) ?? [];
      lines.push(...choices.map((choice) => `${name} ${flag} ${choice}`));
    }
  }
  return lines;
}

async function jsonFieldsOf(root: string) {
  const out = scratch();
  const calls = {
    report: `test ${WRONG} --rubric chihiro --final --format json`,
    "door report": "test fixtures/door-maze/asks-file-or-random --rubric door-maze --format json",
    "student's report":
      "test fixtures/chihiro/crashes-on-large-mazes --rubric chihiro --final --as-student --format json",
    gradescope: `test ${WRONG} --rubric chihiro --final --format gradescope`,
    sweep: `sweep ${WRONG} --format json`,
    verify: "verify docs/clockwise --format json",
    "a wrong call": "doctor --no-such-flag",
    doctor: "doctor --format json",
    solve: "solve mazes/apples/puzzle1.maz --format json",
  };
  const lines: string[] = [];
  for (const [name, line] of Object.entries(calls)) {
    const { stdout, exitCode } = await command(root, line);
    lines.push(`${name} exits with ${exitCode}`, ...(stdout ? fieldsOf(JSON.parse(stdout), name) : []));
  }
  const downloads = "fixtures/downloads";
  await command(root, `run ${WRONG}/P6.ts mazes/chihiro/Maze5.txt --trace ${out}/trace.json`);
  await command(
    root,
    `grade ${downloads}/canvas --rubric ${downloads}/rubric.yaml --adjustments ${downloads}/adjustments.csv --out ${out}`,
  );
  for (const name of ["trace.json", "results.json"])
    lines.push(...fieldsOf(JSON.parse(readFileSync(join(out, name), "utf8")), name));
  const columns = readFileSync(join(out, "grades.csv"), "utf8").trim().split(/\r?\n/)[0].split(",");
  const keys = fieldsOf(JSON.parse((await command(root, "schema")).stdout), "rubric").flatMap((line) =>
    line.includes(".properties.") ? `rubric key ${line.match(/(?<=\.properties\.)[\w$]+/g)?.join(".")}` : [],
  );
  // Which layers hold, and so whether there is a warning, is up to the machine.
  return [...lines, ...keys, ...columns.map((column) => `grades.csv ${column}`)].filter(
    (line) => !/warning/.test(line),
  );
}

async function libraryOf(root: string) {
  const library = await import(pathToFileURL(resolve(root, "dist/index.js")).href);
  const grader = await library.Grader.open("chihiro", { jobs: 1, jail: "auto" });
  try {
    const graded = await grader.grade(WRONG, { final: true });
    const trace = graded.traces.get("test5");
    const world = library.worldNamed("chihiro");
    const start = world.parse("2\nHC\n-Y\n");
    const { title, file, files, languages, limits } = grader.rubric;
    const results = {
      rubric: { title, file, files, languages, limits },
      grade: graded.report,
      trace,
      studentView: (await grader.studentView(graded)).report,
      sweep: await grader.sweep(WRONG, { maxSize: 3, rectangles: true, large: false }),
      textReport: library.textReport(graded.report),
      htmlReport: library.htmlReport(graded, grader.rubric),
      readTraceFile: library.readTraceFile("test/stored/trace-v1.json"),
      replay: [...library.replay(trace)].map(({ event, answer, halt }) => ({ event, answer, halt })),
      walkOf: { ...library.walkOf(trace), lastState: undefined },
      halt: world.step(start, { method: "moveDown" }).halt,
      position: world.position(start),
      scene: world.scene(start),
      drawBoard: library.drawBoard(world.scene(start)),
    };
    return [
      ...Object.entries(library).map(([name, value]) => `library exports ${name}: ${typeof value}`),
      ...fieldsOf(results, "library"),
      ...library.WORLDS.flatMap((one) => [
        ...Object.entries(one).map(([key, value]) => `world ${one.name}.${key}: ${typeof value}`),
        ...one.api.map(({ name, parameters, returns }) => {
          return `world ${one.name} offers ${name}(${parameters.map(({ type }) => type)}): ${returns}`;
        }),
      ]),
    ];
  } finally {
    await grader.close();
  }
}

function fieldsOf(value: unknown, path: string): string[] {
  if (value === undefined || value === null) return [];
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  if (typeof value !== "object") return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, inner]) => fieldsOf(inner, `${path}.${key}`));
}
