import pLimit, { type LimitFunction } from "p-limit";
import { worldOf } from "../../maze-api/worlds.js";
import { COMPILE_WALL_MS } from "../../sandbox/limits.js";
import { type CompileProblem, filesOf, type Program, type SourceFile } from "../../sandbox/program.js";
import { TIMED_OUT, within } from "../../sandbox/runtime.js";
import type { Jvm } from "./jvm.js";
import { mazeStub } from "./maze-stub.js";
import { javaReleaseOf } from "./release.js";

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

type JavacResult =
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
        const world = worldOf(program);
        server.send([
          javaReleaseOf(program),
          world ? mazeStub(world.api, program.provided !== undefined) : "",
          program.required.length,
          program.provided?.length ?? 0,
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

function locate(qualified: string, file: SourceFile, offset: number): CompileProblem {
  // The javac command says String where its API says java.lang.String.
  const message = qualified.replace(/\bjava\.lang\.(?=[A-Z])/g, "");
  if (offset < 0) return { message, file: file.path };
  const linesBefore = file.text.slice(0, offset).split("\n");
  return { message, file: file.path, line: linesBefore.length, column: (linesBefore.at(-1)?.length ?? 0) + 1 };
}

/** Packages that came with the JDKs of the course's day, and are now gone or hidden. */
const GONE = String.raw`org\.omg|com\.sun|sun|javafx|jdk\.(?:internal|nashorn)|javax\.(?:activation|activity|annotation|jws|rmi\.CORBA|transaction|xml\.(?:bind|soap|ws))`;
const STALE_IMPORT = new RegExp(String.raw`\bimport[ \t]+(?:${GONE})\.(?:[\w$]+\.)*([\w$]+|\*)[ \t]*;`, "g");

/**
 * Eclipse adds such imports by itself when a student accepts the wrong completion. They compiled on the student's JDK,
 * so unused ones are blanked out, which leaves every line and column where it was.
 */
function withoutStaleImports(source: string): string {
  const blanked = source.replace(STALE_IMPORT, (statement) => " ".repeat(statement.length));
  if (blanked === source) return source;
  const code = blanked.replace(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?/g, " ");
  const words = new Set(code.match(/[\w$]+/g));
  return source.replace(STALE_IMPORT, (statement: string, name: string, offset: number) => {
    const startsLine = /(?:^|[\n;])[ \t]*$/.test(source.slice(Math.max(0, offset - 80), offset));
    return startsLine && !words.has(name) ? " ".repeat(statement.length) : statement;
  });
}
