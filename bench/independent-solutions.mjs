// Writes solutions to Chihiro's maze as different people might: each makes its own choices of design and of idiom.

const LEGS = [["Left"], ["Down"], ["Right"], ["Up"], ["Left", "Down"]];
const NAMES = ["maze", "size", "last", "step", "walk", "done", "index", "count", "plan", "leg", "state", "room"];

/** A class of `size` as `{ id, source }`. The last `copies` are disguised copies, and say of whom in `copyOf`. */
export function generatedClass({ size, copies = 0, seed = 1, faultyShare = 0 }) {
  const chance = chanceFrom(seed);
  const idOf = (index) => `student${String(index + 1).padStart(4, "0")}`;
  const programs = Array.from({ length: size - copies }, () => solution(chance, chance.number() < faultyShare));
  const students = programs.map((program, index) => ({ id: idOf(index), source: written(program, chance) }));
  for (const original of chance.shuffled([...programs.keys()]).slice(0, copies)) {
    const source = disguised(programs[original], chance);
    students.push({ id: idOf(students.length), source, copyOf: idOf(original) });
  }
  return students;
}

function chanceFrom(seed) {
  let state = seed * 7919 + 12_345;
  const number = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const pick = (...options) => options[Math.floor(number() * options.length)];
  const shuffled = (items) =>
    items
      .map((item) => [number(), item])
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item);
  return { number, pick, shuffled };
}

/** A program is functions and declarations, whose orders are free, and a body. `$name` stands for a variable. */
function solution(chance, isFaulty) {
  const { pick } = chance;
  const edge = pick("$last", "$size - 1", "$maze.getSize() - 1", "($maze.getWidth() - 1)");
  // People keep to a habit, mostly.
  const habit = (count) => {
    const usual = Math.floor(chance.number() * count);
    return (...options) => (chance.number() < 0.75 ? options[usual] : pick(...options));
  };
  const [comparing, looping, stopping] = [habit(4), habit(4), habit(4)];
  const place = (way) => `$maze.${way === "Left" || way === "Right" ? "getColumn" : "getRow"}()`;
  const isBack = (way) => way === "Left" || way === "Up";
  const canGo = (way) =>
    isBack(way)
      ? comparing(`${place(way)} > 0`, `${place(way)} !== 0`, `${place(way)} >= 1`, `0 < ${place(way)}`)
      : comparing(
          `${place(way)} < ${edge}`,
          `${place(way)} !== ${edge}`,
          `${place(way)} + 1 < $size`,
          `${edge} > ${place(way)}`,
        );
  const distance = (way) => (isBack(way) ? place(way) : `${edge} - ${place(way)}`);
  const loop = (way, body) =>
    looping(
      `while (${canGo(way)}) { ${body} }`,
      `for (let $index = ${distance(way)}; $index > 0; $index--) { ${body} }`,
      `for (let $index = 0, $count = ${distance(way)}; $index < $count; $index++) { ${body} }`,
      `while (true) { if (!(${canGo(way)})) break; ${body} }`,
    );
  const stop = (value = "") =>
    stopping(
      `if ($maze.isDone()) { return ${value}; }`,
      `if ($maze.isDone() === true) { return ${value}; }`,
      `$done = $maze.isDone(); if ($done) { return ${value}; }`,
      `if ($maze.isDone()) { console.log("Found Haku"); return ${value}; }`,
    );
  const legs = isFaulty ? pick(LEGS.slice(0, 4), LEGS.with(4, ["Down", "Left"]), LEGS.with(1, ["Up"])) : LEGS;
  const design = pick(inline, inline, stepHelper, legFunctions, legFunctions, table, stateMachine);
  const { functions, body } = design({ legs, pick, canGo, loop, stop });
  const setup = [
    `$size = $maze.${pick("getSize", "getWidth", "getHeight")}();`,
    edge === "$last" ? `$last = ${pick("$size - 1", "$maze.getSize() - 1", "$maze.getHeight() - 1")};` : "",
    pick("", "", `console.log("Size " + $size);`, "console.log($maze.getRow(), $maze.getColumn());"),
    pick("", "", "if ($maze.isDone()) return;", 'if ($size < 2) throw new Error("Too small");'),
  ];
  const declarations = ["let $maze;", "let $size = 0;", "let $last;", "let $done = false;"];
  return { declarations, functions, body: `$maze = given; ${setup.join(" ")} ${body}` };
}

function inline({ legs, loop, stop }) {
  const moves = (leg) => leg.map((way) => `$maze.move${way}(); ${stop()}`).join(" ");
  return { functions: [], body: legs.map((leg) => loop(leg[0], moves(leg))).join(" ") };
}

function stepHelper({ legs, pick, loop }) {
  const ways = ["Left", "Down", "Right", "Up"];
  const dispatch = pick(
    `switch ($leg) { ${ways.map((way) => `case "${way}": $maze.move${way}(); break;`).join(" ")} }`,
    ways.map((way) => `if ($leg === "${way}") { $maze.move${way}(); }`).join(pick(" ", " else ")),
    `$maze["move" + $leg]();`,
  );
  const result = pick("return $maze.isDone();", "$done = $maze.isDone(); return $done;");
  const moves = (leg) => leg.map((way) => `if ($step("${way}")) return;`).join(" ");
  return {
    functions: [`function $step($leg) { ${dispatch} ${result} }`],
    body: legs.map((leg) => loop(leg[0], moves(leg))).join(" "),
  };
}

function legFunctions({ legs, pick, loop, stop }) {
  const moves = (leg) => leg.map((way) => `$maze.move${way}(); ${stop("true")}`).join(" ");
  const calls = legs.map((_, index) => `$walk${index}()`);
  return {
    functions: legs.map((leg, index) => `function $walk${index}() { ${loop(leg[0], moves(leg))} return false; }`),
    body: pick(
      `${calls.join(" || ")};`,
      calls.map((call) => `if (${call}) return;`).join(" "),
      calls.map((call) => `if (!$done) { $done = ${call}; }`).join(" "),
    ),
  };
}

function table({ legs, pick, canGo, stop }) {
  const moves = (leg) => `[${leg.map((way) => `() => $maze.move${way}()`).join(", ")}]`;
  const [row, test, steps] = pick(
    [(leg) => `{ $room: () => ${canGo(leg[0])}, $walk: ${moves(leg)} }`, "$leg.$room()", "$leg.$walk"],
    [(leg) => `[() => ${canGo(leg[0])}, ${moves(leg)}]`, "$leg[0]()", "$leg[1]"],
  );
  return {
    functions: [`function $plan() { return [${legs.map(row).join(", ")}]; }`],
    body: `for (const $leg of $plan()) { while (${test}) { for (const $step of ${steps}) { $step(); ${stop()} } } }`,
  };
}

function stateMachine({ legs, pick, canGo, stop }) {
  const next = pick("$state++;", "$state += 1;", "$state = $state + 1;");
  const act = (leg) =>
    `if (${canGo(leg[0])}) { ${leg.map((way) => `$maze.move${way}(); ${stop()}`).join(" ")} } else { ${next} }`;
  const cases = pick(
    `switch ($state) { ${legs.map((leg, index) => `case ${index}: ${act(leg)} break;`).join(" ")} }`,
    legs.map((leg, index) => `if ($state === ${index}) { ${act(leg)} }`).join(" else "),
  );
  return { functions: [], body: `let $state = 0; while ($state < ${legs.length}) { ${cases} }` };
}

function written({ declarations, functions, body }, chance, prefix = "") {
  const names = new Map(NAMES.map((name) => [name, prefix + chance.pick(name, `${name}Now`, `my_${name}`)]));
  const parts = [...declarations, ...functions, `export function solve(given) { ${body} }`];
  let depth = 0;
  const lines = parts
    .join(" ")
    .replace(/\$([a-z]+)/g, (_, name) => names.get(name))
    .replace(/(for \([^{]*\) \{|[{;]|\}(?! else|[,\]])) /g, "$1\n")
    .split("\n")
    .map((line) => line.trim())
    .map((line) => {
      const indent = "  ".repeat(Math.max(0, depth - Number(line.startsWith("}"))));
      depth += line.split("{").length - line.split("}").length;
      return indent + line;
    });
  return `${lines.join("\n")}\n`;
}

/** Renames everything, reorders the functions and declarations, changes the layout and the texts, and adds comments. */
function disguised({ declarations, functions, body }, chance) {
  const reordered = {
    declarations: [...chance.shuffled(functions), ...chance.shuffled(declarations)],
    functions: [],
    body,
  };
  return written(reordered, chance, "the_")
    .replace(/\{\n\s*(return ?\w*;)\n\s*\}/g, "$1")
    .replaceAll(" {\n", "\n{\n")
    .replaceAll("  ", "\t")
    .replaceAll("Found Haku", "There he is!")
    .replace(/^(\t*)(while|for) /gm, "$1// Keep going\n$1$2");
}
