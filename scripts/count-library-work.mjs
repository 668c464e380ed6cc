// Adds a counter to QuickJS's WebAssembly. Fuel sees only the interpreter's jumps and calls, and not the work inside
// concat, includes or a spread. Counting the loops and calls of the rest of the engine measures all such work alike.
import initWabt from "wabt";
import { compile } from "watr";
import { BYTES_PER_UNIT_SHIFT, MAX_LOOP_INSTRUCTIONS, UNITS_PER_CALL, unitsPerTurn } from "./work-rates.mjs";

const FEATURES = { bulk_memory: true, sign_extension: true, sat_float_to_int: true, mutable_globals: true };

/** The engine calls `host.workDone` when its exported `work` is below zero. javascript/meters.ts fills that up again. */
export async function countLibraryWork(binary) {
  const wabt = await initWabt();
  const module = wabt.readWasm(binary, FEATURES);
  module.generateNames();
  module.applyNames();
  const parts = module
    .toText({})
    .trimEnd()
    .slice(0, -1)
    .split(/\n(?= {2}\()/);
  const functions = parts.filter((part) => part.startsWith("  (func "));
  const interpreter = functions.reduce((longest, next) =>
    lines(next).length > lines(longest).length ? next : longest,
  );
  const counted = parts.map((part) => (part === interpreter || !functions.includes(part) ? part : withCounts(part)));
  counted.splice(parts.indexOf(functions[0]), 0, '(import "host" "workDone" (func $workDone))');
  const text = `${counted.join("\n")}
    (global $work (export "work") (mut i32) (i32.const 0))
    (func $spendOnBytes (param $bytes i32) (result i32)
      ${spend(`(i32.shr_u (local.get $bytes) (i32.const ${BYTES_PER_UNIT_SHIFT}))`)}
      (local.get $bytes)))`;
  // wabt's own assembler overflows its stack on the interpreter's nested blocks.
  return compile(text);
}

function withCounts(code) {
  const all = lines(code);
  const counted = all.map((line, index) => {
    if (/^\s*memory\.(copy|fill)/.test(line)) return `call $spendOnBytes\n${line}`;
    if (/^\s*call/.test(line)) return `${subtract(`(i32.const ${UNITS_PER_CALL})`)}\n${line}`;
    const indent = /^( *)loop /.exec(line)?.[1];
    if (indent === undefined) return line;
    const end = all.slice(index, index + MAX_LOOP_INSTRUCTIONS).findIndex((later) => later.startsWith(`${indent}end`));
    const units = unitsPerTurn(end === -1 ? MAX_LOOP_INSTRUCTIONS : end);
    return `${line}\n${spend(`(i32.const ${units})`)}`;
  });
  return counted.join("\n");
}

function subtract(units) {
  return `(global.set $work (i32.sub (global.get $work) ${units}))`;
}

function spend(units) {
  return `${subtract(units)} (if (i32.lt_s (global.get $work) (i32.const 0)) (then (call $workDone)))`;
}

function lines(text) {
  return text.split("\n");
}
