import type { ApiMethod, Call } from "./api.js";
import type { Step, World, WorldSpec } from "./world.js";

/** A world with a course's own names for its methods, and with only the methods that the course offers. */
export function withCourseNames(world: World, { aliases = {}, methods }: Partial<WorldSpec>): World {
  const originals = new Map(Object.entries(aliases));
  if (originals.size === 0 && !methods) return world;
  const all = world.api.flatMap((method): ApiMethod[] => [
    ...[...originals].flatMap(([name, aliasOf]) => (aliasOf === method.name ? { ...method, name, aliasOf } : [])),
    method,
  ]);
  const api = all.filter(({ name, aliasOf = name }) => !methods || methods.includes(name) || methods.includes(aliasOf));
  const left = all.filter((method) => !api.includes(method)).map(({ name }) => name);
  return {
    ...world,
    api,
    withheld: [...(world.withheld ?? []), ...left],
    step: (state: unknown, { method, args }: Call): Step<unknown> =>
      world.step(state, { method: originals.get(method) ?? method, args }),
  };
}

/** Each name under which students can call one of the world's own methods, the course's first. */
export function namesOf({ api }: World, original: string): string[] {
  return api.filter(({ name, aliasOf = name }) => aliasOf === original).map(({ name }) => name);
}

const CALL = /\b\w+(?=\()/g;

/** A text with another name for each method that it names as in "isDone()". */
export function withCallsRenamed(text: string, rename: (name: string) => string): string {
  return text.replace(CALL, rename);
}

/** Text of ours that names methods as in "isDone()", with the course's names in their place. */
export function inCourseWords(text: string, world: World | undefined): string {
  return world ? withCallsRenamed(text, (name) => namesOf(world, name)[0] ?? name) : text;
}

/** Advice without the sentences that would send a student to a method which the course does not offer. */
export function adviceFor(text: string, world: World | undefined): string {
  const isOffered = (sentence: string): boolean =>
    !sentence.match(CALL)?.some((name) => world?.withheld?.includes(name));
  const own = inCourseWords(text, world);
  return (isOffered("isDone()") ? own : own.replace("isDone() is true", "you are at the goal"))
    .split(/(?<=\.) /)
    .filter(isOffered)
    .join(" ");
}
