/** The value under a key, which is made and kept the first time. It is `getOrInsertComputed`, which Node 20 lacks. */
export function cached<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  const known = map.get(key);
  if (known !== undefined) return known;
  const made = make();
  map.set(key, made);
  return made;
}

/** `Map.groupBy`, which Node 20 lacks too. */
export function groupedBy<Value, Key>(values: Iterable<Value>, keyOf: (value: Value) => Key): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) cached(groups, keyOf(value), () => []).push(value);
  return groups;
}

/** Whether `own` has more than half of what is `wanted`. */
export function hasMostOf<T>(own: readonly T[], wanted: readonly T[]): boolean {
  return 2 * wanted.filter((one) => own.includes(one)).length > wanted.length;
}
