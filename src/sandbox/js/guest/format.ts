const MAX_DEPTH = 2;
const MAX_ITEMS = 100;

/** Joins values as Node's `console.log` does, on one line. */
export function format(...values: unknown[]): string {
  let next = 0;
  const parts: string[] = [];
  const [first] = values;
  if (typeof first === "string" && values.length > 1) {
    next = 1;
    const fill = (placeholder: string): string => {
      if (placeholder === "%%") return "%";
      if (next >= values.length) return placeholder;
      const value = values[next++];
      if (placeholder === "%i") return String(Math.trunc(Number(value)));
      if (placeholder === "%j") return String(JSON.stringify(value));
      return placeholder === "%d" || placeholder === "%f" ? String(Number(value)) : plain(value);
    };
    parts.push(first.includes("%") ? first.replace(/%[sdifjoO%]/g, fill) : first);
  }
  for (; next < values.length; next++) parts.push(plain(values[next]));
  return parts.join(" ");
}

export function plain(value: unknown): string {
  return typeof value === "string" ? value : inspect(value, 0);
}

function inspect(value: unknown, depth: number): string {
  if (typeof value === "string") return `'${value}'`;
  if (typeof value === "function") return `[Function: ${value.name || "anonymous"}]`;
  if (typeof value !== "object" || value === null || value instanceof Error || value instanceof Date) {
    return String(value);
  }
  if (depth > MAX_DEPTH) return Array.isArray(value) ? "[Array]" : "[Object]";
  const list = (items: unknown[], show: (item: unknown) => string): string => {
    const shown = items.slice(0, MAX_ITEMS).map(show);
    if (items.length > MAX_ITEMS) shown.push("...");
    return shown.length > 0 ? ` ${shown.join(", ")} ` : "";
  };
  if (Array.isArray(value)) return `[${list(value, (item) => inspect(item, depth + 1))}]`;
  const className = value.constructor?.name ?? "Object";
  const prefix = className === "Object" ? "" : `${className} `;
  if (value instanceof Map || value instanceof Set) {
    return `${prefix}{${list([...value], (item) => inspect(item, depth + 1))}}`;
  }
  const property = (key: unknown): string => `${key}: ${inspect(Reflect.get(value, String(key)), depth + 1)}`;
  return `${prefix}{${list(Object.keys(value), property)}}`;
}
