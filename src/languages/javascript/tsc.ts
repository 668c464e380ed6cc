import { decode } from "@jridgewell/sourcemap-codec";
import type * as TypeScript from "typescript-6";
import type { SourceFile } from "../../sandbox/program.js";
import { LeftOutError } from "../../text/errors.js";
import { platform } from "../platform.js";
import { CodeError } from "./code-error.js";

interface Transpiled {
  readonly source: string;
  /** For each line of `source`, the student's line that it comes from, or 0 for one of the compiler's own. */
  readonly lines: readonly number[];
}

let compiler: typeof TypeScript | undefined;

/**
 * Translates with TypeScript's own compiler, for what is more than types to be left out: decorators, namespaces,
 * `accessor` and `using`. It takes a third of a second to load, so other files never come here.
 */
export function transpile({ path, text }: SourceFile, tsconfig: string | undefined): Transpiled {
  if (!platform.has("js-tsc.cjs")) {
    throw new LeftOutError(
      `${path} uses decorators, namespaces or the like, which this copy of the grader cannot translate.`,
    );
  }
  compiler ??= platform.load("js-tsc.cjs") as typeof TypeScript;
  const own: TypeScript.CompilerOptions | undefined = compiler.parseConfigFileTextToJson("", tsconfig ?? "{}").config
    ?.compilerOptions;
  const { outputText, sourceMapText, diagnostics } = compiler.transpileModule(text, {
    fileName: path.endsWith("ts") ? "source.ts" : "source.js",
    reportDiagnostics: true,
    compilerOptions: {
      target: compiler.ScriptTarget.ES2022,
      module: compiler.ModuleKind.Preserve,
      moduleDetection: compiler.ModuleDetectionKind.Legacy,
      experimentalDecorators: own?.experimentalDecorators === true,
      // A field may then use a parameter property, as it can under tsc's older targets.
      useDefineForClassFields: own?.useDefineForClassFields === true,
      sourceMap: true,
    },
  });
  const problem = diagnostics?.find(({ file }) => file);
  if (problem?.file) {
    const { line, character } = problem.file.getLineAndCharacterOfPosition(problem.start ?? 0);
    throw new CodeError(compiler.flattenDiagnosticMessageText(problem.messageText, " "), line + 1, character + 1);
  }
  const { mappings } = JSON.parse(sourceMapText ?? "") as { mappings: string };
  const segments = decode(mappings);
  const lines = outputText.split("\n").map((_, index) => (segments[index]?.[0]?.[2] ?? -1) + 1);
  return { source: outputText, lines: [0, ...lines] };
}
