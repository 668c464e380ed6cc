import type { QuickJSHandle } from "quickjs-emscripten-core";
import type { LimitName, Trace } from "../../maze-api/trace.js";
import { worldNamed } from "../../maze-api/worlds.js";
import { DEFAULT_LIMITS } from "../limits.js";
import { clockStartMs, type Message, NO_SITE, type Reply } from "../protocol.js";
import { Referee } from "../referee.js";
import type { RunRequest } from "../runtime.js";
import { IS_OVER_AT, QUEUE_AT, QUEUE_LENGTH_AT, REPLY_AT } from "./guest/mailbox.js";
import type { ProgramSetup, RunSetup } from "./guest/setup.js";
import type { Bundle } from "./link.js";
import { type Host, Machine } from "./machine.js";

/**
 * QuickJS asks whether to stop once in 10,000 jumps and calls, exactly, whatever the load. Each of them burns four
 * steps, because it takes much longer than in Java, and an endless loop should not cost more than a second.
 */
const STEPS_PER_POLL = 4 * 10_000;
/** Reporting how a run ended may call the student's getters, so it has a little fuel of its own. */
const POLLS_FOR_LAST_WORDS = 20;
const JOBS_PER_TURN = 100;
const MAX_INTERRUPTIONS = 10;

class Abandoned extends Error {}

let spare: Promise<Machine> | undefined;

/** Builds an engine before it is needed, for the usual limit on memory. */
export function warmUp(): void {
  spare ??= Machine.start(DEFAULT_LIMITS.memoryMb);
}

export async function runBundle(bundle: Bundle, request: RunRequest): Promise<Trace> {
  const { memoryMb } = request.limits;
  const kept = await spare;
  const machine = kept?.memoryMb === memoryMb ? kept : await Machine.start(memoryMb);
  const run = new Run(machine, bundle, request);
  spare = run.toTheEnd() && !machine.hasGrown ? Promise.resolve(machine) : undefined;
  return run.referee.trace();
}

class Run implements Host {
  readonly referee: Referee;
  readonly #machine: Machine;
  readonly #bundle: Bundle;
  readonly #request: RunRequest;
  readonly #deadline: number;
  /** Loading burns none, since a run from a snapshot skips it. */
  #pollsLeft = Number.POSITIVE_INFINITY;
  #limit: "fuel" | "time" | "memory" | undefined;
  #interruptions = 0;
  #isReporting = false;
  #ourFault: unknown;

  constructor(machine: Machine, bundle: Bundle, request: RunRequest) {
    this.#machine = machine;
    this.#bundle = bundle;
    this.#request = request;
    this.#deadline = performance.now() + request.limits.wallMs;
    this.referee = new Referee(
      request,
      bundle.modules.map((module) => module.path),
    );
  }

  exchange(mailbox: Int32Array, message: string | undefined): string | undefined {
    let reply: Reply | undefined;
    try {
      const messages: Message[] = [];
      for (let at = QUEUE_AT; at < QUEUE_AT + (mailbox[QUEUE_LENGTH_AT] ?? 0); at += 2) {
        messages.push([mailbox[at] ?? 0, mailbox[at + 1] ?? NO_SITE]);
      }
      if (message !== undefined) messages.push(JSON.parse(message) as Message);
      reply = this.#limit ? this.#endAtLimit(this.#limit, messages) : this.referee.exchange(messages);
    } catch (error) {
      // Thrown from here, it would reach the student's program and count as its crash.
      if (!this.#machine.isOutOfMemory) this.#ourFault ??= error;
    }
    mailbox[QUEUE_LENGTH_AT] = 0;
    mailbox[IS_OVER_AT] = Number(!reply);
    for (let index = 0; reply && index < reply.length; index++) mailbox[REPLY_AT + index] = Number(reply[index]);
    return message === undefined ? undefined : JSON.stringify(reply?.[0]);
  }

  shouldStop(): boolean {
    this.#pollsLeft--;
    if (this.#pollsLeft <= 0) this.#limit ??= "fuel";
    if (this.#isReporting) return this.#pollsLeft <= 0;
    if (performance.now() > this.#deadline) this.#limit ??= "time";
    // An async function turns an interruption into a rejection, and a caller that ignores it would go on for ever.
    if (this.#isStopped() && ++this.#interruptions > MAX_INTERRUPTIONS) throw new Abandoned();
    return this.#isStopped();
  }

  /** Returns whether the engine is fit for another run. */
  toTheEnd(): boolean {
    let isFit = true;
    try {
      this.#report(this.#drive());
    } catch (error) {
      // The engine itself gave way. That is the program's doing only when it ran out of stack or memory.
      isFit = false;
      if (this.#machine.isOutOfMemory) this.#limit ??= "memory";
      else if (error instanceof RangeError) this.referee.end({ kind: "limit", limit: "depth" });
      else if (!(error instanceof Abandoned)) throw error;
    }
    if (this.#ourFault) throw this.#ourFault;
    if (this.#limit) this.referee.end({ kind: "limit", limit: this.#limit });
    this.referee.end({ kind: "crashed", error: "An error that could not be shown", stack: [] });
    return isFit;
  }

  /**
   * Inside a promise an interruption becomes an ordinary rejection, and the program may speak again. What it had
   * queued still counts, but of its last word only the place does.
   */
  #endAtLimit(limit: LimitName, messages: readonly Message[]): undefined {
    this.referee.exchange(messages.slice(0, -1));
    return this.referee.end({ kind: "limit", limit, at: this.referee.siteAt(messages.at(-1)?.[1] ?? NO_SITE) });
  }

  #isStopped(): boolean {
    if (this.#machine.isOutOfMemory) this.#limit ??= "memory";
    return this.#limit !== undefined || this.referee.isOver || this.#ourFault !== undefined;
  }

  /** Runs the program, its promises and its timers until none is left, and returns what it threw. */
  #drive(): QuickJSHandle | undefined {
    const { context } = this.#machine;
    const { maze, seed, limits } = this.#request;
    const thrown = this.#machine.reset(this, `${this.#bundle.digest} ${maze?.world}`, () => this.#load());
    if (thrown) return thrown;
    this.#pollsLeft = Math.ceil(limits.fuel / STEPS_PER_POLL);
    const setup: RunSetup = {
      mazeName: maze?.name,
      seed,
      clockMs: clockStartMs(seed),
      pollsAllowed: this.#pollsLeft,
      outputCharacters: limits.outputCharacters,
    };
    let turn = this.#machine.call("start", JSON.stringify(setup));
    // An interrupted promise chain looks like a finished one, so only our own flags say whether to go on.
    while (!turn.error && !this.#isStopped() && context.getNumber(turn.value) === 1) {
      turn.value.dispose();
      while (context.runtime.hasPendingJob() && !this.#isStopped()) {
        const jobs = context.runtime.executePendingJobs(JOBS_PER_TURN);
        if (jobs.error) return jobs.error;
      }
      if (this.#isStopped()) return undefined;
      turn = this.#machine.call("nextTimer");
    }
    return turn.error;
  }

  #report(thrown: QuickJSHandle | undefined): void {
    this.#isStopped();
    if (this.referee.isOver) return;
    this.#isReporting = true;
    this.#pollsLeft = POLLS_FOR_LAST_WORDS;
    if (this.#limit) this.#machine.call("reachedLimit", this.#limit, thrown ?? this.#machine.context.undefined);
    else if (thrown) this.#machine.call("crashed", thrown);
  }

  /** Compiles the modules and builds the `Maze` class. None of the student's code runs yet. */
  #load(): QuickJSHandle | undefined {
    for (const [index, module] of this.#bundle.modules.entries()) {
      const compiled = this.#machine.context.evalCode(module.code, `student:${index}`, { type: "global" });
      if (compiled.error) return compiled.error;
      this.#machine.call("define", compiled.value);
    }
    const { maze } = this.#request;
    const setup: ProgramSetup = {
      modules: this.#bundle.modules.map(({ code: _, ...info }) => info),
      api:
        maze &&
        worldNamed(maze.world).api.map(({ name, parameters, returns, direction }) => ({
          name,
          arity: parameters.length,
          isMove: direction !== undefined,
          returns,
        })),
    };
    return this.#machine.call("prepare", JSON.stringify(setup)).error;
  }
}
