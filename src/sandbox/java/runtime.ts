import { COMPILE_TOO_BIG, COMPILE_TOO_SLOW } from "../compile-limits.js";
import { DEFAULT_LIMITS } from "../limits.js";
import { filesOf, type Program } from "../program.js";
import { type Compilation, type Isolation, type Runtime, type RuntimeOptions, SetupError } from "../runtime.js";
import { compileServerCommand, runnerCommand } from "./commands.js";
import { Compiler } from "./compiler.js";
import { JavaExecutable } from "./executable.js";
import { prepareHarness } from "./harness-cache.js";
import { findJail, type Jail } from "./jail.js";
import { findJdk, HOW_TO_GET_A_JDK, type Jdk } from "./jdk.js";
import { Jvm } from "./jvm.js";
import { prepareClasses } from "./prepare-classes.js";

/** Compiling takes about a quarter of a student's time. */
const JOBS_PER_COMPILE_SERVER = 4;
const FIRST_RELEASE_WITH_ANY_MAIN = 25;

interface Toolchain {
  readonly jdk: Jdk;
  readonly folder: string;
  readonly compiler: Compiler;
  readonly jail: Promise<Jail>;
}

/** Compiles Java on the machine's own JDK, and runs it behind the class check and, where there is one, the jail. */
export class JavaRuntime implements Runtime {
  readonly #options: RuntimeOptions;
  #jdk: Promise<Jdk> | undefined;
  #toolchain: Promise<Toolchain> | undefined;

  constructor(options: RuntimeOptions) {
    this.#options = options;
  }

  warmUp(): void {
    this.#prepare().then(
      ({ compiler }) => compiler.warmUp(),
      () => {},
    );
  }

  async identity(): Promise<string> {
    this.#jdk ??= findJdk();
    return `JDK ${(await this.#jdk).version}`;
  }

  async isolation(): Promise<Isolation> {
    const runtime = await this.identity();
    const jail = await this.#checkedJail();
    if (jail.holds) return { runtime, layers: ["class-check", "bubblewrap"] };
    return { runtime, layers: ["class-check"], warning: `Java runs behind the class check alone: ${jail.reason}.` };
  }

  async compile(program: Program): Promise<Compilation> {
    const { jdk, folder, compiler } = await this.#prepare();
    if (program.javaRelease > jdk.feature) {
      throw new SetupError(
        `The rubric needs JDK ${program.javaRelease} or later, not ${jdk.version}. ${HOW_TO_GET_A_JDK}`,
      );
    }
    const result = await compiler.compile(program);
    if (result.kind === "too-slow") return COMPILE_TOO_SLOW;
    if (result.kind === "too-big") return COMPILE_TOO_BIG;
    const prepared = result.kind === "compiled" ? prepareClasses(program, result.classes) : result;
    if (prepared.kind === "rejected") return prepared;

    const jail = await this.#checkedJail();
    const anyMain = program.javaRelease >= FIRST_RELEASE_WITH_ANY_MAIN;
    const startJvm = (memoryMb: number): Promise<Jvm> => {
      const command = runnerCommand(jdk, folder, { memoryMb, anyMain });
      return Jvm.start(jail.holds ? jail.wrap(command) : command);
    };
    const paths = filesOf(program).map(({ path }) => path);
    return { kind: "compiled", executable: new JavaExecutable(startJvm, prepared.frame, paths) };
  }

  close(): void {
    void this.#toolchain?.then(
      ({ compiler }) => compiler.close(),
      () => {},
    );
  }

  async #checkedJail(): Promise<Jail> {
    const jail = await (await this.#prepare()).jail;
    if (!jail.holds && this.#options.jail === "required") {
      throw new SetupError(`--require-jail was given, but ${jail.reason}.`);
    }
    return jail;
  }

  #prepare(): Promise<Toolchain> {
    this.#toolchain ??= this.#findToolchain().catch((error: unknown) => {
      this.#toolchain = undefined;
      throw error;
    });
    return this.#toolchain;
  }

  async #findToolchain(): Promise<Toolchain> {
    this.#jdk ??= findJdk();
    const jdk = await this.#jdk;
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
