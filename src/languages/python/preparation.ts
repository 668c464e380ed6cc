import type { Value } from "../../maze-api/api.js";
import { type Random, seededRandom } from "../../maze-api/random.js";
import { COMPILE_MEMORY_MB } from "../../sandbox/limits.js";
import { clockStartMs } from "../../sandbox/protocol.js";
import { type Code, FileSystem } from "./file-system.js";
import type { Host, Interpreter } from "./interpreter.js";
import { OpenFiles } from "./open-files.js";

export class TooBigError extends Error {}

const UNCOUNTED = 2 ** 30;

/** The host while CPython starts, or compiles a program. Only our code and the standard library's runs then. */
export class Preparation implements Host {
  readonly files: OpenFiles;
  readonly random: Random = seededRandom(0);
  readonly hear: Host["hear"];
  /** The compiler's warnings, or the traceback of a fault of ours. */
  #printed = "";
  readonly #interpreter: Interpreter;

  constructor(interpreter: Interpreter, code: Code, hear: (message: readonly Value[]) => Value | undefined) {
    this.#interpreter = interpreter;
    this.hear = hear;
    const system = new FileSystem(code, {
      ...{ given: [], bytesAllowed: 0 },
      use: (): void => {},
      isProgramAsking: (): boolean => false,
      overflow: (): never => this.refuse("a file"),
    });
    this.files = new OpenFiles(system, {
      print: (_, bytes): void => {
        this.#printed = (this.#printed + new TextDecoder().decode(bytes)).slice(-4_000);
      },
      readLine: (): undefined => undefined,
    });
    interpreter.connect(this);
    this.poll();
  }

  nowMs(): number {
    return clockStartMs(0);
  }

  poll(): void {
    this.#interpreter.exports.bytecodes.value = UNCOUNTED;
    this.#interpreter.exports.work.value = UNCOUNTED;
  }

  allowMemory(bytes: number): number {
    if (bytes > COMPILE_MEMORY_MB * 2 ** 20) throw new TooBigError();
    return bytes;
  }

  exit(): never {
    this.refuse("exit");
  }

  refuse(what: string): never {
    throw new Error(`Python needed ${what} to get ready. ${this.#printed}`);
  }

  /** For a call into Python that raised an exception. */
  fail(): never {
    this.#interpreter.exports.PyErr_Print();
    throw new Error(`Python could not get ready. ${this.#printed}`);
  }
}
