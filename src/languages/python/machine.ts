import posix from "path-browserify";
import type { Value } from "../../maze-api/api.js";
import type { Trace } from "../../maze-api/trace.js";
import { worldOf } from "../../maze-api/worlds.js";
import { type CompileProblem, entryOf, filesOf, type Program, type SourceFile } from "../../sandbox/program.js";
import { COMPILE_TOO_BIG, type RunRequest } from "../../sandbox/runtime.js";
import { isOverrun } from "../../text/errors.js";
import type { Linked } from "../worker-runtime.js";
import type { Booted } from "./boot.js";
import { libraryTree, PROGRAM_FOLDER, type Tree, treeOf } from "./file-system.js";
import type { ProgramCode } from "./frames.js";
import { Interpreter, type Modules } from "./interpreter.js";
import { Preparation, TooBigError } from "./preparation.js";
import { type Loaded, Run } from "./run.js";
import { snakeCase } from "./snake-case.js";
import { type Snapshot, snapshotOnTopOf, wipeAfterRun, wipeAround } from "./snapshot.js";

/** What the build made. */
interface Build {
  readonly modules: Modules;
  readonly booted: Booted;
  /** Few programs import anything that is not in the saved memory. */
  libraryZip(): Uint8Array;
}

export interface Bundle {
  /** New for each compilation, so that each starts from a memory that is wiped whole. */
  readonly id: string;
  readonly program: Program;
}

interface LoadResult {
  readonly problems: readonly CompileProblem[];
  readonly usedPaths: readonly string[];
}

/** Compiles and runs programs, one at a time. Each run starts from a snapshot that holds only its own program. */
export class Machine {
  readonly #build: Build;
  #interpreter: Interpreter;
  #library: Tree | undefined;
  #loaded: (Loaded & { readonly id: string; readonly snapshot: Snapshot }) | undefined;
  #hasRun = false;

  constructor(build: Build) {
    this.#build = build;
    this.#interpreter = this.#newInterpreter();
  }

  link(bundle: Bundle): Linked<Bundle> {
    try {
      const { problems, usedPaths } = this.#load(bundle);
      return problems.length > 0 ? { kind: "rejected", problems } : { kind: "linked", bundle, usedPaths };
    } catch (error) {
      if (error instanceof TooBigError || isOverrun(error)) return COMPILE_TOO_BIG;
      throw error;
    }
  }

  run(bundle: Bundle, request: RunRequest): Trace {
    if (this.#loaded?.id !== bundle.id) this.#load(bundle);
    if (!this.#loaded) throw new Error("A program that compiled before does not compile now");
    if (this.#hasRun) {
      const { snapshot } = this.#loaded;
      const interpreter = this.#notGrownBeyond(snapshot);
      wipeAfterRun(interpreter.memory, interpreter.regions, snapshot);
      interpreter.restore(snapshot);
    }
    this.#hasRun = true;
    return new Run(this.#interpreter, this.#build.booted, this.#loaded, request).toTheEnd();
  }

  #load({ id, program }: Bundle): LoadResult {
    this.#loaded = undefined;
    this.#hasRun = false;
    const { booted, libraryZip } = this.#build;
    const interpreter = this.#notGrownBeyond(booted);
    interpreter.restore(booted);
    wipeAround(interpreter.memory, booted);
    const entry = entryOf(program);
    const files = [...new Set([entry, ...filesOf(program)])].filter(({ path }) => path.endsWith(".py"));
    const library = (): Tree => {
      this.#library ??= libraryTree(libraryZip());
      return this.#library;
    };
    const ownFolder = posix.dirname(posix.join(PROGRAM_FOLDER, entry.path));
    const code = { library, program: treeOf(PROGRAM_FOLDER, files), ownFolder };
    const isProvided = (file: SourceFile | undefined): boolean => !!file && !!program.provided?.includes(file);
    const codes = new Map<number, ProgramCode>();
    const host = new Preparation(interpreter, code, ([kind, index, address, ranges]): Value | undefined => {
      const file = files[Number(index)];
      if (kind === "compiled")
        codes.set(Number(address), { fileIndex: Number(index), isProvided: isProvided(file), ranges: `${ranges}` });
      return kind === "source" ? file?.text : undefined;
    });
    const setup = {
      files: files.map((file) => ({
        path: file.path,
        isProvided: isProvided(file),
        isRequired: program.required.includes(file),
      })),
      api: worldOf(program)?.api.map(({ name, parameters }) => ({
        names: [name, snakeCase(name)],
        parameters: parameters.map((parameter) => parameter.name),
      })),
    };
    const answer = interpreter.call(booted.guest.load, JSON.stringify(setup)) ?? host.fail();
    const result = JSON.parse(`${answer}`) as LoadResult;
    if (result.problems.length > 0) return result;
    const snapshot = snapshotOnTopOf(booted, interpreter.memory, interpreter.regions);
    this.#loaded = { id, snapshot, files, provided: files.filter(isProvided), code, codes };
    return result;
  }

  /** A memory cannot shrink, and one that has grown would not ask before it passed the next run's limit. */
  #notGrownBeyond({ memoryBytes }: Snapshot): Interpreter {
    if (this.#interpreter.memory.bytes.length > memoryBytes) this.#interpreter = this.#newInterpreter();
    return this.#interpreter;
  }

  #newInterpreter(): Interpreter {
    const { modules, booted } = this.#build;
    const interpreter = new Interpreter(modules);
    interpreter.arities.set(booted.arities);
    interpreter.restore(booted);
    return interpreter;
  }
}
