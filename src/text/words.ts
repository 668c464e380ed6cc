/** "1 move", "2 moves", "10,000 moves", whatever the machine's locale. */
export function counted(count: number, singular: string, plural: string = `${singular}s`): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${count === 1 ? singular : plural}`;
}

/** "a", "a and b", "a, b and c". */
export function allOf(items: readonly string[]): string {
  return listed(items, "and");
}

export function oneOf(items: readonly string[]): string {
  return listed(items, "or");
}

function listed(items: readonly string[], conjunction: string): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** For comparing names as people type them. */
export function inPlainLetters(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

export function shortened(text: string, maxLength: number): string {
  return text.length <= maxLength ? text : `${text.slice(0, maxLength - 3).replace(/[\ud800-\udbff]$/, "")}...`;
}

/** An order that is the same in every locale. */
export function compareText(first: string, second: string): number {
  return first < second ? -1 : Number(first > second);
}

let numeric: Intl.Collator | undefined;

/** As people order ids: 9 comes before 10. */
export function compareNaturally(first: string, second: string): number {
  numeric ??= new Intl.Collator("en", { numeric: true });
  return numeric.compare(first, second) || compareText(first, second);
}

export function describeBytes(bytes: number): string {
  return bytes >= 2 ** 20 ? `${Math.round(bytes / 2 ** 20)} MB` : `${Math.round(bytes / 1024)} kB`;
}
