import { posix } from "node:path";
import pLimit, { type LimitFunction } from "p-limit";
import { worldNamed } from "../../maze-api/worlds.js";
import { TIMED_OUT, within } from "../deadline.js";
import { COMPILE_WALL_MS } from "../limits.js";
import { type CompileProblem, filesOf, type Program, type SourceFile } from "../program.js";
import { type Command, Jvm } from "./jvm.js";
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
  readonly #command: Command;
  readonly #limit: LimitFunction;
  readonly #idle: Jvm[] = [];
  readonly #all = new Set<Jvm>();

  constructor(command: Command, servers: number) {
    this.#command = command;
    this.#limit = pLimit(servers);
  }

  compile(program: Program): Promise<JavacResult> {
    return this.#limit(async (): Promise<JavacResult> => {
      const server = this.#idle.pop() ?? (await Jvm.start(this.#command));
      this.#all.add(server);
      let isFit = false;
      try {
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
        if (isFit) this.#idle.push(server);
        else this.#drop(server);
      }
    });
  }

  close(): void {
    for (const server of this.#all) this.#drop(server);
  }

  #drop(server: Jvm): void {
    this.#all.delete(server);
    server.kill();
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
