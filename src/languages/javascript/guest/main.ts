import { seededRandom } from "../../../maze-api/random.js";
import { NO_SITE } from "../../../sandbox/protocol.js";
import { allowOutput, awaitPoll, charactersPrinted, connect, type Exchange, finish, hasMoved } from "./channel.js";
import { setClock } from "./clock.js";
import { crashed, reachedLimit, rejectedSyntax, shareLastLoop } from "./ending.js";
import { findEntry } from "./entry.js";
import { giveFiles, hasOpenedFile } from "./files.js";
import { addLibrary } from "./libraries.js";
import { defineApi, isOpen, Maze, openUnnamedAs } from "./maze.js";
import { define, fileNameOf, isMainEntered, loadEntry } from "./modules.js";
import { installGlobals } from "./node-globals.js";
import { performance } from "./performance.js";
import { process, sayBeforeExit, sayExit } from "./process.js";
import { takeUnhandled } from "./rejections.js";
import type { ModuleInfo, ProgramSetup, RunSetup } from "./setup.js";
import { endInputAfter, hasReadLine } from "./standard-input.js";
import { runIdleAction, runNextTimer } from "./timers.js";

const GO_ON = 1;

let modules: readonly ModuleInfo[] = [];
let isBusy = true;
let callEntry: (() => void) | undefined;
let hasEntry = true;
let needsMaze = false;
let hasFiles = false;

/** Runs once, before the snapshot is taken, and returns what the worker may call. */
export function install(exchange: Exchange, mailbox: ArrayBuffer, lastLoop: ArrayBuffer): object {
  connect(exchange, mailbox);
  shareLastLoop(lastLoop);
  installGlobals();
  return { addLibrary, define, prepare, start, nextTimer, crashed, reachedLimit, rejectedSyntax };
}

/** Runs once for each program, before a second snapshot is taken. */
function prepare(setupJson: string): void {
  const setup = JSON.parse(setupJson) as ProgramSetup;
  modules = setup.modules;
  process.argv.push(fileNameOf(modules[0]));
  if (setup.api) {
    needsMaze = true;
    defineApi(setup.api);
    Object.assign(globalThis, { Maze });
  }
  // Fuel is counted in polls, so every run starts just after one, whichever libraries were loaded before it.
  awaitPoll();
}

function start(setupJson: string): number {
  const setup = JSON.parse(setupJson) as RunSetup;
  const { mazeName, seed, clockMs, pollsAllowed, outputCharacters } = setup;
  Math.random = seededRandom(seed);
  setClock(clockMs, pollsAllowed);
  performance.timeOrigin = clockMs;
  allowOutput(outputCharacters, setup.files !== undefined);
  if (setup.inputLines !== undefined) process.stdin = endInputAfter(setup.inputLines);
  if (setup.files) giveFiles(setup.files, setup.filesBytes, fileNameOf(modules[0]));
  hasFiles = setup.files !== undefined;
  const args = [...(mazeName === undefined ? [] : [mazeName]), ...(setup.args ?? [])];
  process.argv.push(...args);
  if (modules.some(({ isProvided }) => isProvided)) openUnnamedAs(mazeName);
  loadEntry(modules).then((module) => {
    isBusy = false;
    callEntry = (): void => {
      // A script that has read its input and printed its answer may export the function that it found it with.
      const hasRead = hasOpenedFile || hasReadLine || (!setup.files?.length && !setup.inputLines);
      const entry = findEntry(module.exports, {
        mazeName,
        args,
        onlyMain: hasFiles && !needsMaze && hasRead && charactersPrinted() > 0,
      });
      hasEntry = entry !== undefined;
      if (!entry) return;
      // The module may have meant to start itself from there, and must not then run twice.
      process.removeAllListeners("beforeExit");
      void settle(entry);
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
  const unhandled = takeUnhandled();
  for (const { reason, promise } of unhandled)
    if (!process.emit("unhandledRejection", reason, promise)) crashed(reason);
  if (unhandled.length > 0 || runNextTimer()) return GO_ON;
  // A module that has started itself is not started a second time.
  const hasStarted = needsMaze ? hasMoved : isMainEntered;
  const call = callEntry;
  callEntry = undefined;
  if (call && !hasStarted) {
    call();
    return GO_ON;
  }
  if (runIdleAction()) return GO_ON;
  if (isBusy) finish("waiting", NO_SITE);
  if (sayBeforeExit()) return GO_ON;
  sayExit(process.exitCode);
  const hasActed = needsMaze
    ? isOpen
    : charactersPrinted() + charactersPrinted("err") > 0 || (hasFiles && (hasOpenedFile || hasReadLine));
  return finish(hasEntry || hasActed ? "returned" : "no-entry", NO_SITE);
}
