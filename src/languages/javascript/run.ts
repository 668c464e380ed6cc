import type { QuickJSHandle } from "quickjs-emscripten-core";
import type { ApiMethod } from "../../maze-api/api.js";
import type { LimitName } from "../../maze-api/trace.js";
import { worldOf } from "../../maze-api/worlds.js";
import { clockStartMs, type Message, NO_SITE, type Reply } from "../../sandbox/protocol.js";
import { Referee } from "../../sandbox/referee.js";
import { inputLinesOf, type RunRequest } from "../../sandbox/runtime.js";
import { isOverrun, isStackOverflow, OUT_OF_MEMORY } from "../../text/errors.js";
import { platform } from "../platform.js";
import { STUDENT_MODULE } from "./call-stack.js";
import type { LibraryName } from "./guest/libraries.js";
import {
  IS_FORMATTING_AT,
  IS_OVER_AT,
  type ProgramSetup,
  QUEUE_AT,
  QUEUE_LENGTH_AT,
  REPLY_AT,
  type RunSetup,
} from "./guest/setup.js";
import type { Bundle } from "./link.js";
import type { Host, Machine } from "./machine.js";

/**
 * QuickJS asks whether to stop once in 10,000 jumps and calls, exactly, whatever the load. Each of them burns four
 * steps, because it takes much longer than in Java, and an endless loop should not cost more than a second.
 */
const STEPS_PER_POLL = 4 * 10_000;
/** Reporting how a run ended may call the student's getters, so it has a little fuel of its own. */
const POLLS_FOR_LAST_WORDS = 20;
/** The engine's units of library work for each step of the limit. The default then lasts several seconds. */
const WORK_PER_STEP = 400;
/** Laying out a grid for `console.log` takes millions of steps, which are ours. These cover all the output that is kept. */
const FREE_POLLS_FOR_FORMATTING = 1_500;
const JOBS_PER_TURN = 100;
const MAX_INTERRUPTIONS = 10;

class Abandoned extends Error {}

/** One run of one program. It stands between QuickJS and the referee. */
export class Run implements Host {
  readonly referee: Referee;
  /** The library for want of which the run was broken off. */
  needs: LibraryName | undefined;
  readonly #machine: Machine;
  readonly #bundle: Bundle;
  readonly #request: RunRequest;
  readonly #api: readonly ApiMethod[] | undefined;
  #polls = 0;
  /** The count of polls at which the fuel is gone. */
  #lastPoll = 0;
  #freePolls = FREE_POLLS_FOR_FORMATTING;
  #workLeft = 0;
  #limit: LimitName | undefined;
  #interruptions = 0;
  #isReporting = false;
  #isAbandoned = false;
  #ourFault: unknown;

  constructor(machine: Machine, bundle: Bundle, request: RunRequest) {
    this.#machine = machine;
    this.#bundle = bundle;
    this.#request = request;
    this.#api = worldOf(request.maze ?? {})?.api;
    const paths = bundle.modules.map(({ path }) => path);
    this.referee = new Referee(request, paths, (fileIndex, line) => bundle.modules[fileIndex]?.lines?.[line] ?? line);
  }

  exchange(mailbox: Int32Array, message: string | undefined): string | undefined {
    let reply: Reply | undefined;
    try {
      const messages = queuedIn(mailbox);
      const last =
        message === undefined ? undefined : (JSON.parse(message) as Message | ["needs", number, LibraryName]);
      if (last?.[0] === "needs") {
        // What unwinds a run that is over may be described too, but nobody hears of it.
        if (!this.referee.isOver) this.needs = last[2];
        this.referee.end({ kind: "no-entry" });
      } else if (last) messages.push(last);
      // A guest waits for the answer to a move, so a move comes last and its callers are still on the stack.
      const stack = this.#hasEffect(messages.at(-1)) ? this.#machine.callStack : [];
      if (stack.length > 0) messages.splice(-1, 0, ["stack", NO_SITE, ...stack]);
      const newMoves = this.referee.newMoves;
      reply = this.#limit ? this.#endAtLimit(this.#limit, messages) : this.referee.exchange(messages);
      if (this.referee.newMoves > newMoves) this.#refuel();
    } catch (error) {
      if (isStackOverflow(error)) throw error;
      // Thrown from here, it would reach the student's program and count as its crash.
      if (!this.#machine.isOutOfMemory) this.#ourFault ??= error;
    }
    mailbox[QUEUE_LENGTH_AT] = 0;
    mailbox[IS_OVER_AT] = Number(!reply);
    for (let index = 0; reply && index < reply.length; index++) mailbox[REPLY_AT + index] = Number(reply[index]);
    return message === undefined ? undefined : JSON.stringify(reply?.[0]);
  }

  shouldStop(): boolean {
    const isFree = this.#machine.mailbox()[IS_FORMATTING_AT] === 1 && this.#freePolls-- > 0;
    if (!isFree) this.#polls++;
    const isEmpty = this.#polls >= this.#lastPoll;
    if (this.#isReporting) return isEmpty;
    if (isEmpty) this.#limit ??= this.#whyEmpty();
    if (this.#workLeft < 0) this.#limit ??= "library";
    if (this.referee.timeLeftMs < 0) this.#limit ??= "time";
    // An async function turns an interruption into a rejection, and a caller that ignores it would go on for ever.
    if (this.#isStopped() && ++this.#interruptions > MAX_INTERRUPTIONS) this.#abandon();
    return this.#isStopped();
  }

  /** The next poll may be thousands of slow calls away, so this ends a run itself. */
  workDone(units: number): void {
    const { lastLoop } = this.#machine;
    const isLate = this.referee.timeLeftMs < 0;
    // As in Java, work ends a program only between its calls. Only the clock ends a call that never returns.
    const site = this.#workLeft < 0 && !this.#isReporting ? lastLoop[0] : NO_SITE;
    if (site || isLate) {
      if (this.#limit) this.referee.exchange(queuedIn(this.#machine.mailbox()));
      else this.exchange(this.#machine.mailbox(), undefined);
      const limit = this.#limit ?? (site ? "library" : "time");
      this.referee.end({ kind: "limit", limit, at: this.referee.siteAt(site ?? NO_SITE) });
      this.#abandon();
    }
    this.#workLeft -= units;
    if (this.#workLeft < 0 && !this.#isReporting) lastLoop[0] = NO_SITE;
  }

  /** Returns whether the engine is fit for another run. */
  toTheEnd(key: string, libraries: readonly LibraryName[]): boolean {
    try {
      const rejected = this.#machine.reset(key, libraries, () => this.#load());
      this.#machine.connect(this);
      this.referee.startClock();
      this.#refuel();
      if (rejected) this.#report(rejected, "rejectedSyntax");
      else this.#report(this.#drive(), "crashed");
    } catch (error) {
      // The engine itself gave way. That is the program's doing only when it ran out of stack or memory.
      this.#isAbandoned = true;
      if (this.#machine.isOutOfMemory) this.#limit ??= "memory";
      else if (isOverrun(error)) this.referee.end({ kind: "limit", limit: platform.stackLimit });
      else if (!(error instanceof Abandoned)) throw error;
    }
    if (this.#machine.isHostShort) throw new Error(OUT_OF_MEMORY);
    if (this.#ourFault) throw this.#ourFault;
    if (this.#limit) this.referee.end({ kind: "limit", limit: this.#limit });
    this.referee.end({ kind: "crashed", error: "An error that could not be shown", stack: [] });
    return !this.#isAbandoned;
  }

  #hasEffect(message: Message | undefined): boolean {
    return typeof message?.[0] === "number" && this.#api?.[message[0]]?.effect !== "none";
  }

  /** A quarter of the library work takes longer than all the fuel does, so such a loop is named after it. */
  #whyEmpty(): LimitName {
    const { fuel, fuelInAll, libraryWork } = this.#request.limits;
    if (fuelInAll > fuel && this.#polls >= pollsFor(fuelInAll)) return "fuel-in-all";
    return this.#workLeft < libraryWork * WORK_PER_STEP * (3 / 4) ? "library" : "fuel";
  }

  #refuel(): void {
    const { fuel, fuelInAll, libraryWork } = this.#request.limits;
    this.#lastPoll = Math.min(this.#polls + pollsFor(fuel), pollsFor(Math.max(fuel, fuelInAll)));
    this.#workLeft = libraryWork * WORK_PER_STEP;
  }

  #abandon(): never {
    this.#isAbandoned = true;
    throw new Abandoned();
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
    const { maze, args, inputEnds, files, seed, limits } = this.#request;
    const setup: RunSetup = {
      mazeName: maze?.name,
      args,
      inputLines: inputEnds ? inputLinesOf(this.#request).length : undefined,
      files,
      filesBytes: limits.filesMb * 2 ** 20,
      seed,
      clockMs: clockStartMs(seed),
      pollsAllowed: pollsFor(limits.fuel),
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

  #report(thrown: QuickJSHandle | undefined, as: "crashed" | "rejectedSyntax"): void {
    this.#isStopped();
    if (this.referee.isOver) return;
    this.#isReporting = true;
    this.#lastPoll = this.#polls + POLLS_FOR_LAST_WORDS;
    if (this.#limit) this.#machine.call("reachedLimit", this.#limit, thrown ?? this.#machine.context.undefined);
    else if (thrown) this.#machine.call(as, thrown);
  }

  /** Compiles the modules and builds the `Maze` class. None of the student's code runs yet. */
  #load(): QuickJSHandle | undefined {
    for (const [index, module] of this.#bundle.modules.entries()) {
      // The guest takes only the frames of a student's module for a place to blame.
      const name = `${module.isProvided ? "provided:" : STUDENT_MODULE}${index}`;
      const compiled = this.#machine.context.evalCode(module.code, name, { type: "global" });
      if (compiled.error) return compiled.error;
      this.#machine.call("define", compiled.value);
    }
    const modules = this.#bundle.modules.map(({ code: _, lines: __, ...info }) => info);
    const api = this.#api?.map(({ name, parameters, returns, effect }) => {
      return { name, arity: parameters.length, hasEffect: effect !== "none", returns };
    });
    const setup: ProgramSetup = { modules, api };
    return this.#machine.call("prepare", JSON.stringify(setup)).error;
  }
}

function queuedIn(mailbox: Int32Array): Message[] {
  const messages: Message[] = [];
  for (let at = QUEUE_AT; at < QUEUE_AT + (mailbox[QUEUE_LENGTH_AT] ?? 0); at += 2) {
    messages.push([mailbox[at] ?? 0, mailbox[at + 1] ?? NO_SITE]);
  }
  return messages;
}

function pollsFor(fuel: number): number {
  return Math.ceil(fuel / STEPS_PER_POLL);
}
