import { posix } from "node:path";
import pLimit, { type LimitFunction } from "p-limit";
import { worldNamed } from "../../maze-api/worlds.js";
import { TIMED_OUT, within } from "../deadline.js";
import { COMPILE_WALL_MS } from "../limits.js";
import { type CompileProblem, filesOf, type Program, type SourceFile } from "../program.js";
import type { Jvm } from "./jvm.js";
import { mazeStub } from "./maze-stub.js";
import { withoutStaleImports } from "./stale-imports.js";

export interface CompiledClass {
  /** With dots, as a class loader names it. */
  readonly name: string;
  /** The index of its source among the program's files, or -1 for our Maze. */
  readonly file: number;
  readonly base64: string;
}

type ServerAnswer =
  | { readonly kind: "compiled"; readonly classes: readonly CompiledClass[] }
  | { readonly kind: "rejected"; readonly problems: readonly { message: string; file: number; offset: number }[] }
  | { readonly kind: "too-big" };

export type JavacResult =
  | Exclude<ServerAnswer, { kind: "rejected" }>
  | { readonly kind: "rejected"; readonly problems: readonly CompileProblem[] }
  | { readonly kind: "too-slow" };

/** Hands programs to warm compile servers, and replaces one that dies or overruns. */
export class Compiler {
  readonly #startServer: () => Promise<Jvm>;
  readonly #limit: LimitFunction;
  readonly #idle: Promise<Jvm>[] = [];
  readonly #all = new Set<Promise<Jvm>>();

  constructor(startServer: () => Promise<Jvm>, servers: number) {
    this.#startServer = startServer;
    this.#limit = pLimit(servers);
  }

  warmUp(): void {
    if (this.#all.size === 0) this.#idle.push(this.#start());
  }

  compile(program: Program): Promise<JavacResult> {
    return this.#limit(async (): Promise<JavacResult> => {
      const starting = this.#idle.pop() ?? this.#start();
      let isFit = false;
      try {
        const server = await starting;
        const files = filesOf(program);
        const stub = program.world ? mazeStub(worldNamed(program.world).api) : "";
        server.send([
          program.javaRelease,
          stub,
          program.required.length,
          ...files.flatMap(({ path, text }) => [path, withoutStaleImports(text)]),
        ]);
        const answer = await within(COMPILE_WALL_MS, server.receive<ServerAnswer>());
        if (answer === TIMED_OUT) return { kind: "too-slow" };
        isFit = answer.kind !== "too-big";
        if (answer.kind !== "rejected") return answer;
        const problems = answer.problems.flatMap(({ message, file, offset }) =>
          files[file] ? locate(message, files[file], offset) : [],
        );
        // An error in none of the student's files is in our Maze or our options, and must not cost them a mark.
        if (problems.length === 0) throw new Error(`javac failed: ${answer.problems[0]?.message}`);
        return { kind: "rejected", problems };
      } finally {
        if (isFit) this.#idle.push(starting);
        else this.#drop(starting);
      }
    });
  }

  close(): void {
    for (const server of this.#all) this.#drop(server);
  }

  #start(): Promise<Jvm> {
    const starting = this.#startServer();
    // Whoever takes it from the pool hears of a failure.
    starting.catch(() => {});
    this.#all.add(starting);
    return starting;
  }

  #drop(starting: Promise<Jvm>): void {
    this.#all.delete(starting);
    starting.then(
      (server) => server.kill(),
      () => {},
    );
  }
}

export function stemOf(file: SourceFile): string {
  return posix.basename(file.path, ".java");
}

function locate(qualified: string, file: SourceFile, offset: number): CompileProblem {
  // The javac command says String where its API says java.lang.String.
  const message = qualified.replace(/\bjava\.lang\.(?=[A-Z])/g, "");
  if (offset < 0) return { message, file: file.path };
  const linesBefore = file.text.slice(0, offset).split("\n");
  return { message, file: file.path, line: linesBefore.length, column: (linesBefore.at(-1)?.length ?? 0) + 1 };
}
