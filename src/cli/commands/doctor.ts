import type { Language } from "../../grader/language.js";
import { ProgramRunner } from "../../grader/program-runner.js";
import { buildInfo } from "../../io/package-paths.js";
import { LANGUAGES } from "../../languages/languages.js";
import { indented, wrapped } from "../../reports/finding-text.js";
import { DEFAULT_LIMITS } from "../../sandbox/limits.js";
import type { Program } from "../../sandbox/program.js";
import type { Isolation } from "../../sandbox/runtime.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { explainError } from "../../text/errors.js";
import { jsonText } from "../../text/printable.js";
import { allOf } from "../../text/words.js";
import { EXIT, type ExitCode } from "../exit-codes.js";
import { paintOut } from "../terminal.js";
import { withSandbox } from "../with-sandbox.js";

export async function doctor(flags: { readonly format: string }): Promise<ExitCode> {
  // A handout carries only the runtimes that it needs.
  const carried = LANGUAGES.filter(({ bulk }) => bulk?.isCarried() ?? true);
  const checked = await withSandbox({ jail: true }, (sandbox) =>
    Promise.all(carried.map(async (language) => [language, await healthOf(language, sandbox)] as const)),
  );
  const about = { mazegrade: buildInfo().version, node: process.versions.node, platform: process.platform };
  const lines = [
    `mazegrade ${about.mazegrade}, Node ${about.node}, ${about.platform}`,
    "",
    ...checked.flatMap(describe),
  ];
  process.stdout.write(
    flags.format === "json"
      ? jsonText({ ...about, languages: Object.fromEntries(checked.map(([{ name }, health]) => [name, health])) })
      : `${lines.join("\n")}\n`,
  );
  return checked.every(([, health]) => health.works) ? EXIT.ok : EXIT.ourFault;
}

function describe([language, health]: readonly [Language, Health]): string[] {
  const title = language.title.padEnd(12);
  if (!health.works) return [`${title}${paintOut.red("cannot run")}`, ...indented(wrapped(health.problem))];
  const line = `${title}${paintOut.green("works")} on ${health.runtime}; isolation: ${allOf(health.layers)}`;
  return [line, ...(health.warning ? indented(wrapped(health.warning)) : [])];
}

type Health = ({ readonly works: true } & Isolation) | { readonly works: false; readonly problem: string };

/** Really compiles and runs a one-move program, since finding the tools does not show that they work. */
async function healthOf(language: Language, sandbox: Sandbox): Promise<Health> {
  const file = { path: `Probe${language.extensions[0]}`, text: language.probe };
  const program: Program = { language: language.name, required: [file], others: [], world: "chihiro" };
  const runner = new ProgramRunner(program, language, { sandbox });
  try {
    const maze = { world: "chihiro", name: "probe.txt", text: "2\nCH\n--\n" };
    const { ending } = await runner.run({ maze, input: "", seed: 1, limits: DEFAULT_LIMITS });
    if (ending.kind !== "returned")
      return { works: false, problem: `A correct program ended as ${JSON.stringify(ending)}.` };
    return { works: true, ...(await sandbox.isolation(language.name)) };
  } catch (error) {
    return { works: false, problem: explainError(error) };
  } finally {
    runner.close();
  }
}
