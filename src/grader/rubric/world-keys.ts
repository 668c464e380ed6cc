import { USUAL_MARK } from "../../maze-api/answer/answer.js";
import { offeredMethods, type World } from "../../maze-api/world.js";
import { openMaze, specOf, worldOf } from "../../maze-api/worlds.js";
import { didYouMean } from "../../text/nearest.js";
import { allOf, shortened } from "../../text/words.js";
import type { Test } from "./rubric.js";
import type { RubricPath, RubricSource } from "./source.js";

/** Checks the keys that say how a program meets its maze: through which methods, or by reading it and printing a way. */
export function checkWorldKeys(source: RubricSource): void {
  const { keys } = source;
  const { access = "api", answer } = keys;
  const world = worldOf({ ...specOf(keys), aliases: undefined, methods: undefined });
  const given = (["aliases", "methods", "answer"] as const).filter((key) => keys[key] !== undefined);
  if (!world) {
    const key = access === "api" ? given[0] : "access";
    if (key) throw source.error([key], `"${key}" is about a maze, so the rubric must name its "world"`);
  } else if (access === "api") {
    if (answer)
      throw source.error(
        ["answer"],
        '"answer" is for a program that prints its way. Add "access: file" or "access: input".',
      );
    checkMethods(source, world);
  } else {
    const [key] = given.filter((one) => one !== "answer");
    if (key) throw source.error([key], `with "access: ${access}" a program gets no Maze, so "${key}" would do nothing`);
    checkAnswer(source, world);
  }
}

function checkMethods(source: RubricSource, world: World): void {
  const { aliases = {}, methods } = source.keys;
  const own = [...new Set(offeredMethods(world).map(({ name }) => name))];
  const refuseUnknown = (path: RubricPath, name: string, known: readonly string[]): void => {
    if (known.includes(name)) return;
    const reason = world.withheld?.includes(name)
      ? `has ${name} only with other options, such as "fullView" or a "heading"`
      : `has no method "${shortened(name, 40)}"`;
    const guess = world.withheld?.includes(name) ? "" : didYouMean(name, known);
    throw source.error(path, `the world ${world.name} ${reason}.${guess} Here it has ${allOf(own)}.`);
  };
  for (const [alias, original] of Object.entries(aliases)) {
    const path = ["aliases", alias] as const;
    if (own.includes(alias)) {
      throw source.error(path, `${alias} is a method already. Your own name comes first, as in "atExit: isDone".`);
    }
    if (
      !/^[A-Za-z]\w{0,59}$/.test(alias) ||
      source.catalogue.languages.some(({ reservedNames }) => reservedNames.includes(alias))
    ) {
      throw source.error(
        path,
        `"${shortened(alias, 40)}" cannot be the name of a method. Use a plain word with no parentheses.`,
      );
    }
    refuseUnknown(path, original, own);
  }
  for (const [index, name] of (methods ?? []).entries())
    refuseUnknown(["methods", index], name, [...own, ...Object.keys(aliases)]);
  if (!worldOf(source.keys)?.api.some(({ effect }) => effect === "move")) {
    throw source.error(["methods"], '"methods" has no move, so no program could leave its start');
  }
}

function checkAnswer(source: RubricSource, world: World): void {
  const { answer } = source.keys;
  for (const [key, form] of [
    ["mark", "drawing"],
    ["pair", "cells"],
    ["countFrom", "cells"],
  ] as const) {
    if (answer?.[key] !== undefined && answer.as !== form)
      throw source.error(["answer", key], `"${key}" is only for "as: ${form}"`);
  }
  if (answer?.as === "drawing" && !world.picture) {
    const cause = `a way cannot be drawn into a maze file of the world ${world.name}. Use letters or cells.`;
    throw source.error(["answer", "as"], cause);
  }
}

/** A mark that the maze itself has would be taken for a part of the way. */
export function checkMark(source: RubricSource, tests: readonly Test[]): void {
  const { as: form, mark = USUAL_MARK } = source.keys.answer ?? {};
  for (const { maze } of form === "drawing" ? tests : []) {
    const opened = maze && openMaze(maze);
    if (!opened?.world.picture?.(opened.start).some((row) => row.includes(mark))) continue;
    throw source.error(
      ["answer", "mark"],
      `"${mark}" is a symbol of ${maze?.name}, so it cannot mark the way. Give another "mark".`,
    );
  }
}
