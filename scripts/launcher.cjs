#!/usr/bin/env node
// Runs the command's bundle, or in a worker thread the one that it names, from the code that V8 compiled at build time.
// Node 20 has no compile cache of its own. Another version of Node turns the saved code down, and is only slower.
// It is CommonJS because Node takes 20 ms to start its loader of ES modules.
const OLDEST_NODE = 20;
// This comes first, and the file keeps to old syntax, so that any Node gets as far as saying it.
if (Number.parseInt(process.versions.node, 10) < OLDEST_NODE) {
  const found = `this is Node ${process.versions.node}`;
  console.error(
    `mazegrade needs Node ${OLDEST_NODE} or later, and ${found}. Install a newer one from https://nodejs.org.`,
  );
  process.exit(3);
}

const { existsSync, readFileSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");
const { isMainThread, parentPort, workerData } = require("node:worker_threads");

const filename = join(__dirname, `${isMainThread ? "cli" : workerData.bundle}.cjs`);
// Grading a class runs much code that would only slow the start of any other command.
const saved = `${filename}${isMainThread && process.argv[2] === "grade" ? ".grade" : ""}.code`;
const source = `(function(exports,require,module,__filename,__dirname){${readFileSync(filename, "utf8")}\n})`;
const script = new Script(source, { filename, cachedData: existsSync(saved) ? readFileSync(saved) : undefined });
script.runInThisContext()({}, require, { exports: {} }, filename, __dirname);

if (process.env.MAZEGRADE_SAVE_CODE) {
  const save = () => writeFileSync(saved, script.createCachedData());
  // A worker is ended from outside, so it saves between jobs.
  if (isMainThread) process.on("exit", save);
  else parentPort.on("message", save);
}
