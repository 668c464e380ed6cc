import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { START_WALL_MS } from "../../sandbox/limits.js";
import { TIMED_OUT, within } from "../../sandbox/runtime.js";

/** Nothing is inherited: JAVA_TOOL_OPTIONS or a locale would change how programs run. */
export const JVM_ENVIRONMENT: Record<string, string> = {
  LC_ALL: process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8",
};

export type Packet = readonly (string | number | boolean | Buffer)[];

export interface Command {
  readonly program: string;
  readonly args: readonly string[];
  readonly cwd: string;
}

const MAX_STDERR_CHARACTERS = 600;

/** A JVM that runs our harness; see Wire.java. It is spawned directly, since it lives long and talks a great deal. */
export class Jvm {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #lines: string[] = [];
  #partial = "";
  #stderr = "";
  #death: Error | undefined;
  #wake: (() => void) | undefined;

  static async start(command: Command): Promise<Jvm> {
    const jvm = new Jvm(command);
    try {
      if ((await within(START_WALL_MS, jvm.receive())) === TIMED_OUT) throw new Error("The JVM did not start in time");
      return jvm;
    } catch (error) {
      jvm.kill();
      throw error;
    }
  }

  private constructor({ program, args, cwd }: Command) {
    this.#child = spawn(program, args, { cwd, env: JVM_ENVIRONMENT, windowsHide: true });
    const die = (cause: string): void => {
      this.#death ??= new Error(`The JVM ${cause}${this.#stderr.trim() ? `: ${this.#stderr.trim()}` : ""}`);
      this.#wake?.();
    };
    this.#child.on("error", (error) => die(`could not be started (${error.message})`));
    this.#child.on("close", (code, signal) => die(`ended unexpectedly (${signal ?? `exit code ${code}`})`));
    // A write to a dead JVM fails, and its death is reported above.
    this.#child.stdin.on("error", () => {});
    this.#child.stderr.on("data", (chunk: Buffer) => {
      this.#stderr = (this.#stderr + chunk.toString()).slice(0, MAX_STDERR_CHARACTERS).trimStart();
    });
    this.#child.stdout.on("data", (chunk: Buffer) => {
      const pieces = chunk.toString("latin1").split("\n");
      pieces[0] = this.#partial + pieces[0];
      this.#partial = pieces.pop() ?? "";
      this.#lines.push(...pieces);
      this.#wake?.();
    });
  }

  send(packet: Packet): void {
    const items = packet.map((item) => (typeof item === "object" ? item : String(item)));
    const bytes = Buffer.allocUnsafe(items.reduce((length, item) => length + 4 + Buffer.byteLength(item), 4));
    let offset = bytes.writeInt32BE(items.length);
    for (const item of items) {
      const length = typeof item === "string" ? bytes.write(item, offset + 4) : item.copy(bytes, offset + 4);
      offset = bytes.writeInt32BE(length, offset) + length;
    }
    this.#child.stdin.write(bytes);
  }

  async receive<Answer>(): Promise<Answer> {
    for (;;) {
      const line = this.#lines.shift();
      if (line !== undefined) return JSON.parse(line) as Answer;
      if (this.#death) throw this.#death;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
  }

  /** Lets it end by itself, so that it can write its archive. */
  async finish(): Promise<void> {
    this.#child.stdin.end();
    await within(
      START_WALL_MS,
      this.receive().catch(() => {}),
    );
    this.kill();
  }

  kill(): void {
    this.#child.stdin.destroy();
    this.#child.kill("SIGKILL");
  }
}
