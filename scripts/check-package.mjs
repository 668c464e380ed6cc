// Packs the checkout, installs the tarball elsewhere, and uses the command from there as its users would.
import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { execa, execaSync } from "execa";

const NOT_FOR_USERS = /^(src|test|bench|scripts|\.ci|\.github)\/|\.test\.|expected\.json$|\.map$/;
const HANDOUT_GRADER = "my handout/.mazegrade/dist/mazegrade.cjs";

// The space is on purpose.
const folder = mkdtempSync(join(tmpdir(), "mazegrade package "));
const prefix = join(folder, "prefix");
const installed = join(prefix, "lib/node_modules/mazegrade");
const inFolder = execaSync({ cwd: folder, env: { MAZEGRADE_CACHE: join(folder, "cache") } });

try {
  install();
  use();
  await openMarkingApp();
  console.log(`The package works on Node ${process.versions.node}.`);
} finally {
  execaSync("chmod", ["-R", "u+w", folder]);
  rmSync(folder, { recursive: true });
}

function install() {
  execaSync("npm", ["pack", "--pack-destination", folder]);
  const [tarball] = readdirSync(folder);
  const files = inFolder("tar", ["-tzf", tarball], { lines: true }).stdout.map((path) => path.replace("package/", ""));
  assert.deepEqual(
    files.filter((path) => NOT_FOR_USERS.test(path)),
    [],
  );
  inFolder("npm", ["install", "--global", "--prefix", prefix, "--prefer-offline", "--ignore-scripts", `./${tarball}`]);
  // The build holds every library that it loads, so an install fetches nothing.
  assert.ok(!existsSync(join(installed, "node_modules")));
  inFolder("chmod", ["-R", "a-w", installed]);
  cpSync("fixtures/downloads", join(folder, "downloads"), { recursive: true });
  cpSync("fixtures/chihiro/correct-java", join(folder, "solution"), { recursive: true });
}

function use() {
  // Each shipped rubric grades its own example solutions, in each of its languages.
  for (const file of readdirSync(join(installed, "rubrics")).filter((name) => name.endsWith(".yaml"))) {
    mazegrade("verify", file.replace(".yaml", ""));
  }
  mazegrade("new", "my p6", "--from", "chihiro");
  mazegrade("verify", "my p6");
  mazegrade("handout", "my p6", "--out", "my handout");
  mazegrade("handout", "my p6", "--for", "gradescope", "--out", "upload");
  assert.match(inFolder("node", [HANDOUT_GRADER, "test", "solution", "--rubric", "my handout"]).stdout, /60\/60/);
  mazegrade("test", join(installed, "fixtures/chihiro/correct-python"), "--rubric", "my p6", "--final");
  mazegrade("grade", "downloads/canvas", "--rubric", "my p6", "--out", "results");
  mazegrade("solve", join(installed, "mazes/apples/level1.maz"));
  mazegrade("play", "--web", "--out", "game.html");
  for (const file of ["upload/autograder.zip", "results/index.html", "results/feedback/4101.html", "game.html"]) {
    assert.ok(existsSync(join(folder, file)), `${file} was not written`);
  }
  const library = 'import { Grader } from "mazegrade"; await (await Grader.open("chihiro")).close();';
  inFolder("node", ["--input-type=module", "--eval", library], { cwd: join(prefix, "lib") });
  writeFileSync(join(prefix, "lib/typed.mts"), library);
  const strictly = "--strict --noEmit --module nodenext --target es2023 --skipLibCheck false --typeRoots".split(" ");
  const tsc = [resolve("node_modules/typescript/bin/tsc"), ...strictly, resolve("node_modules/@types"), "typed.mts"];
  inFolder("node", tsc, { cwd: join(prefix, "lib") });
}

async function openMarkingApp() {
  const app = execa(join(prefix, "bin/mazegrade"), ["review", "results", "--no-open"], { cwd: folder });
  try {
    const [address] = await Promise.race([once(app.stdout, "data"), app]);
    for (const page of ["", "mark"]) assert.ok((await fetch(String(address).trim() + page)).ok);
  } finally {
    app.kill();
    await app;
  }
}

/** Throws, with the command's output, unless it exits with 0. */
function mazegrade(...args) {
  console.log(`mazegrade ${args.join(" ")}`);
  inFolder(join(prefix, "bin/mazegrade"), args);
}
