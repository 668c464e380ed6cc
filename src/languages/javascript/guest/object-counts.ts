import { MAX_COUNTED_OBJECTS, NO_SITE } from "../../../sandbox/protocol.js";
import { ask, field } from "./channel.js";

const counts = new Map<string, number>();

/** Reports a new object under its class and each class above that, as running their constructors would in Java. */
export function made(object: object): object {
  for (
    let type = Object.getPrototypeOf(object);
    type && type !== Object.prototype;
    type = Object.getPrototypeOf(type)
  ) {
    const name = `${type.constructor?.name}`;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    if (count <= MAX_COUNTED_OBJECTS && !(name in globalThis)) ask("made", NO_SITE, field(name));
  }
  return object;
}
