import { seededRandom } from "../../../maze-api/random.js";
import { NO_SITE } from "../../protocol.js";
import { allowOutput, charactersPrinted, connect, type Exchange, finish, hasMoved } from "./channel.js";
import { fixedDate, performance, setClock } from "./clock.js";
import { structuredClone } from "./clone.js";
import { crashed, reachedLimit } from "./ending.js";
import { findEntry } from "./entry.js";
import { defineApi, isOpen, Maze } from "./maze.js";
import { define, isMainEntered, loadEntry } from "./modules.js";
import { makeConsole, process } from "./node-globals.js";
import { tripwire } from "./packages.js";
import { URL } from "./paths.js";
import type { ModuleInfo, ProgramSetup, RunSetup } from "./setup.js";
import { readLine } from "./standard-input.js";
import { runNextTimer, timerGlobals } from "./timers.js";

const GO_ON = 1;

let modules: readonly ModuleInfo[] = [];
let isBusy = true;
let callEntry: (() => void) | undefined;
let hasEntry = true;
let needsMaze = false;

/** Runs once, before the snapshot is taken, and returns what the worker may call. */
export function install(exchange: Exchange, mailbox: ArrayBuffer): object {
  connect(exchange, mailbox);
  Object.assign(globalThis, timerGlobals(), {
    Date: fixedDate(),
    performance,
    URL,
    global: globalThis,
    console: makeConsole(),
    process,
    prompt: readLine,
    structuredClone,
    fetch: tripwire("fetch"),
    WebSocket: tripwire("WebSocket"),
    Worker: tripwire("Worker"),
  });
  return { define, prepare, start, nextTimer, crashed, reachedLimit };
}

/** Runs once for each program, before a second snapshot is taken. */
function prepare(setupJson: string): void {
  const setup = JSON.parse(setupJson) as ProgramSetup;
  modules = setup.modules;
  process.argv.push(`/${modules[0]?.path}`);
  if (!setup.api) return;
  needsMaze = true;
  defineApi(setup.api);
  Object.assign(globalThis, { Maze });
}

function start(setupJson: string): number {
  const { mazeName, seed, clockMs, pollsAllowed, outputCharacters } = JSON.parse(setupJson) as RunSetup;
  Math.random = seededRandom(seed);
  setClock(clockMs, pollsAllowed);
  allowOutput(outputCharacters);
  if (mazeName !== undefined) process.argv.push(mazeName);
  loadEntry(modules).then((module) => {
    isBusy = false;
    callEntry = (): void => {
      const entry = findEntry(module.exports, mazeName);
      hasEntry = entry !== undefined;
      if (entry) void settle(entry);
    };
  }, crashed);
  return GO_ON;
}

async function settle(entry: () => unknown): Promise<void> {
  isBusy = true;
  try {
    await entry();
  } catch (error) {
    crashed(error);
  }
  isBusy = false;
}

/** Called whenever no promise has work left. */
function nextTimer(): number {
  if (runNextTimer()) return GO_ON;
  // A module that has started itself is not started a second time.
  const hasStarted = needsMaze ? hasMoved : isMainEntered;
  const call = callEntry;
  callEntry = undefined;
  if (call && !hasStarted) call();
  else
    finish(
      isBusy ? "waiting" : hasEntry || isOpen || (!needsMaze && charactersPrinted() > 0) ? "returned" : "no-entry",
      NO_SITE,
    );
  return GO_ON;
}
