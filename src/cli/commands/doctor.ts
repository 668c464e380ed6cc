import { type Health, healthOf } from "../../grader/self-test.js";
import { buildInfo } from "../../io/package-paths.js";
import { listed } from "../../maze-api/words.js";
import { indented, wrapped } from "../../reports/finding-text.js";
import { jsonText } from "../../reports/json.js";
import { LANGUAGES } from "../../sandbox/languages.js";
import { LANGUAGE_NAMES, type LanguageName } from "../../sandbox/program.js";
import { EXIT, type ExitCode } from "../exit-codes.js";
import { paintOut } from "../terminal.js";
import { withSandbox } from "../with-sandbox.js";

export async function doctor(flags: { readonly format: string }): Promise<ExitCode> {
  const checked = await withSandbox({ jail: true }, (sandbox) =>
    Promise.all(LANGUAGE_NAMES.map(async (language) => [language, await healthOf(language, sandbox)] as const)),
  );
  const about = { mazegrade: buildInfo().version, node: process.versions.node, platform: process.platform };
  const lines = [
    `mazegrade ${about.mazegrade}, Node ${about.node}, ${about.platform}`,
    "",
    ...checked.flatMap(describe),
  ];
  process.stdout.write(
    flags.format === "json" ? jsonText({ ...about, languages: Object.fromEntries(checked) }) : `${lines.join("\n")}\n`,
  );
  return checked.every(([, health]) => health.works) ? EXIT.ok : EXIT.ourFault;
}

function describe([language, health]: readonly [LanguageName, Health]): string[] {
  const title = LANGUAGES[language].title.padEnd(12);
  if (!health.works) return [`${title}${paintOut.red("cannot run")}`, ...indented(wrapped(health.problem))];
  const line = `${title}${paintOut.green("works")} on ${health.runtime}; isolation: ${listed(health.layers, "and")}`;
  return [line, ...(health.warning ? indented(wrapped(health.warning)) : [])];
}
