import { DEFAULT_LIMITS } from "../../sandbox/limits.js";
import { filesOf, type Program } from "../../sandbox/program.js";
import {
  COMPILE_TOO_BIG,
  COMPILE_TOO_SLOW,
  type Compilation,
  type Isolation,
  type Runtime,
  type RuntimeOptions,
  SetupError,
} from "../../sandbox/runtime.js";
import { cached } from "../../text/maps.js";
import { compileServerCommand, runnerCommand } from "./commands.js";
import { Compiler } from "./compiler.js";
import { JavaExecutable } from "./executable.js";
import { prepareHarness } from "./harness-cache.js";
import { findJail, type Jail } from "./jail.js";
import { findJdk, type Jdk, OLDEST_JDK } from "./jdk.js";
import { Jvm } from "./jvm.js";
import { prepareClasses } from "./prepare-classes.js";
import { allowsAnyMain, javaReleaseOf } from "./release.js";

/** Compiling takes about a quarter of a student's time. */
const JOBS_PER_COMPILE_SERVER = 4;

interface Toolchain {
  readonly jdk: Jdk;
  readonly folder: string;
  readonly compiler: Compiler;
  readonly jail: Promise<Jail>;
}

/** Compiles Java on the machine's own JDK, and runs it behind the class check and, where there is one, the jail. */
export class JavaRuntime implements Runtime {
  readonly #options: RuntimeOptions;
  /** By the language level that each was found for. */
  readonly #jdks = new Map<number, Promise<Jdk>>();
  /** By the JDK's home. */
  readonly #toolchains = new Map<string, Promise<Toolchain>>();
  /** That of the last program, whose JDK is the one to describe. */
  #release = OLDEST_JDK;
  #isClosed = false;

  constructor(options: RuntimeOptions) {
    this.#options = options;
  }

  warmUp(): void {
    this.#prepare(OLDEST_JDK).then(
      ({ compiler }) => this.#isClosed || compiler.warmUp(),
      () => {},
    );
  }

  async identity(program: Program): Promise<string> {
    this.#release = javaReleaseOf(program);
    return `JDK ${(await this.#jdkFor(this.#release)).version}`;
  }

  async isolation(): Promise<Isolation> {
    const toolchain = await this.#prepare(this.#release);
    const runtime = `JDK ${toolchain.jdk.version}`;
    const jail = await this.#checkedJail(toolchain);
    if (jail.holds) return { runtime, layers: ["class-check", "bubblewrap"] };
    return { runtime, layers: ["class-check"], warning: `Java runs behind the class check alone: ${jail.reason}.` };
  }

  async compile(program: Program): Promise<Compilation> {
    this.#release = javaReleaseOf(program);
    const toolchain = await this.#prepare(this.#release);
    const { jdk, folder, compiler } = toolchain;
    const result = await compiler.compile(program);
    if (result.kind === "too-slow") return COMPILE_TOO_SLOW;
    if (result.kind === "too-big") return COMPILE_TOO_BIG;
    const prepared = result.kind === "compiled" ? prepareClasses(program, result.classes) : result;
    if (prepared.kind === "rejected") return prepared;

    const jail = await this.#checkedJail(toolchain);
    const anyMain = allowsAnyMain(program);
    const startJvm = (memoryMb: number): Promise<Jvm> => {
      const command = runnerCommand(jdk, folder, { memoryMb, anyMain });
      return Jvm.start(jail.holds ? jail.wrap(command) : command);
    };
    const paths = filesOf(program).map(({ path }) => path);
    const usedPaths = result.kind === "compiled" ? result.classes.flatMap(({ file }) => paths[file] ?? []) : [];
    return { kind: "compiled", executable: new JavaExecutable(startJvm, prepared.packet, paths), usedPaths };
  }

  close(): void {
    this.#isClosed = true;
    for (const toolchain of this.#toolchains.values())
      toolchain.then(({ compiler }) => compiler.close()).catch(() => {});
  }

  async #checkedJail(toolchain: Toolchain): Promise<Jail> {
    const jail = await toolchain.jail;
    if (!jail.holds && this.#options.jail === "required") {
      throw new SetupError(`--require-jail was given, but ${jail.reason}.`);
    }
    return jail;
  }

  #jdkFor(release: number): Promise<Jdk> {
    return cached(this.#jdks, release, () => findJdk(release));
  }

  async #prepare(release: number): Promise<Toolchain> {
    const jdk = await this.#jdkFor(release);
    return cached(this.#toolchains, jdk.home, () =>
      this.#toolchainOf(jdk).catch((error: unknown) => {
        this.#toolchains.delete(jdk.home);
        throw error;
      }),
    );
  }

  async #toolchainOf(jdk: Jdk): Promise<Toolchain> {
    const folder = await prepareHarness(jdk);
    const startServer = (): Promise<Jvm> => Jvm.start(compileServerCommand(jdk, folder));
    const compiler = new Compiler(startServer, Math.ceil(this.#options.jobs / JOBS_PER_COMPILE_SERVER));
    const jail: Promise<Jail> =
      this.#options.jail === "off"
        ? Promise.resolve({ holds: false, reason: "the jail was turned off with --no-jail" })
        : findJail(jdk, runnerCommand(jdk, folder, { memoryMb: DEFAULT_LIMITS.memoryMb }));
    return { jdk, folder, compiler, jail };
  }
}
