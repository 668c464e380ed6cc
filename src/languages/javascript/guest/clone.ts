/** `structuredClone`. As there, an object of a class becomes a plain one, and a function is refused. */
export function structuredClone(value: unknown): unknown {
  return copyOf(value, new Map());
}

function copyOf(value: unknown, copies: Map<object, unknown>): unknown {
  if (typeof value === "function") throw new TypeError("structuredClone cannot copy a function");
  if (typeof value !== "object" || value === null) return value;
  if (copies.has(value)) return copies.get(value);
  const copy = emptyLike(value);
  copies.set(value, copy);
  if (copy instanceof Set) for (const item of value as Set<unknown>) copy.add(copyOf(item, copies));
  else if (copy instanceof Map) {
    for (const [key, item] of value as Map<unknown, unknown>) copy.set(copyOf(key, copies), copyOf(item, copies));
  } else if (!ArrayBuffer.isView(copy)) {
    for (const key of Object.keys(value)) Reflect.set(copy, key, copyOf(Reflect.get(value, key), copies));
  }
  return copy;
}

/** What holds no other objects is copied whole. */
function emptyLike(value: object): object {
  if (Array.isArray(value)) return new Array(value.length);
  if (value instanceof Set) return new Set();
  if (value instanceof Map) return new Map();
  if (value instanceof Date || value instanceof RegExp) return Reflect.construct(value.constructor, [value]);
  if (value instanceof ArrayBuffer) return value.slice(0);
  if (value instanceof DataView) return new DataView(value.buffer.slice(0), value.byteOffset, value.byteLength);
  if (value instanceof Error) return new Error(value.message);
  return ArrayBuffer.isView(value) ? (value as Uint8Array).slice() : {};
}
