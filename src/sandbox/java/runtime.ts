import { COMPILE_TOO_BIG, COMPILE_TOO_SLOW } from "../compile-limits.js";
import { COMPILE_MEMORY_MB, DEFAULT_LIMITS } from "../limits.js";
import { filesOf, type Program } from "../program.js";
import { type Compilation, type Isolation, type Runtime, type RuntimeOptions, SetupError } from "../runtime.js";
import { Compiler } from "./compiler.js";
import { JavaExecutable } from "./executable.js";
import { HARNESS_JAR, prepareHarness } from "./harness-cache.js";
import { findJail, type Jail } from "./jail.js";
import { findJdk, HOW_TO_GET_A_JDK, type Jdk, jdkTool } from "./jdk.js";
import { type Command, JVM_FLAGS, Jvm } from "./jvm.js";
import { prepareClasses } from "./prepare-classes.js";

/** Compiling takes about a quarter of a student's time. */
const JOBS_PER_COMPILE_SERVER = 4;
const FIRST_RELEASE_WITH_ANY_MAIN = 25;

const STUDENT_FLAGS = [
  "-XX:MaxMetaspaceSize=128m",
  "-XX:+UnlockExperimentalVMOptions",
  // Every identity hash is the same, so that a HashMap with enum keys has one order on every run.
  "-XX:hashCode=2",
  "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0",
  "-Djava.awt.headless=true",
  "-Dline.separator=\n",
];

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
  #compiler: Compiler | undefined;

  constructor(options: RuntimeOptions) {
    this.#options = options;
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
    const startJvm = async (memoryMb: number): Promise<Jvm> => {
      const anyMain = `-Dmazegrade.anyMain=${program.javaRelease >= FIRST_RELEASE_WITH_ANY_MAIN}`;
      const command = runnerCommand(jdk, folder, memoryMb, [anyMain]);
      const jvm = await Jvm.start(jail.holds ? jail.wrap(command) : command);
      jvm.send(prepared.frame);
      return jvm;
    };
    const paths = filesOf(program).map(({ path }) => path);
    return { kind: "compiled", executable: new JavaExecutable(startJvm, paths) };
  }

  close(): void {
    this.#compiler?.close();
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
    const server = javaCommand(jdk, folder, [`-Xmx${COMPILE_MEMORY_MB}m`], "CompileServer");
    this.#compiler = new Compiler(server, Math.ceil(this.#options.jobs / JOBS_PER_COMPILE_SERVER));
    const jail: Promise<Jail> =
      this.#options.jail === "off"
        ? Promise.resolve({ holds: false, reason: "the jail was turned off with --no-jail" })
        : findJail(jdk, runnerCommand(jdk, folder, DEFAULT_LIMITS.memoryMb, []));
    return { jdk, folder, compiler: this.#compiler, jail };
  }
}

function runnerCommand(jdk: Jdk, folder: string, memoryMb: number, flags: readonly string[]): Command {
  // A heap that starts at its full size has the same room on every machine. Untouched memory costs nothing.
  return javaCommand(jdk, folder, [`-Xms${memoryMb}m`, `-Xmx${memoryMb}m`, ...STUDENT_FLAGS, ...flags], "Runner");
}

function javaCommand(jdk: Jdk, folder: string, flags: readonly string[], mainClass: string): Command {
  const args = [...JVM_FLAGS, ...flags, "-cp", HARNESS_JAR, `mazegrade.harness.${mainClass}`];
  return { program: jdkTool(jdk.home, "java"), args, cwd: folder };
}
