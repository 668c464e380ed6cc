// Node's `path` and `url`, as far as programs use them to name their maze or to tell that they are the one started.

function normalize(path: string): string {
  const steps: string[] = [];
  for (const step of path.split("/")) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (step !== "" && step !== ".") steps.push(step);
  }
  return (path.startsWith("/") ? "/" : "") + steps.join("/") || ".";
}

function basename(path: unknown, ending = ""): string {
  const base = String(path).replace(/^.*\//, "");
  return ending && base.endsWith(ending) ? base.slice(0, -ending.length) : base;
}

export function dirname(path: string): string {
  return path.includes("/") ? path.replace(/\/[^/]*$/, "") || "/" : ".";
}

function extname(path: string): string {
  return /(?<=.)\.[^.]*$/.exec(basename(path))?.[0] ?? "";
}

export const path = {
  sep: "/",
  basename,
  dirname,
  extname,
  normalize,
  isAbsolute: (text: string): boolean => text.startsWith("/"),
  join: (...parts: string[]): string => normalize(parts.filter(Boolean).join("/")),
  resolve: (...parts: string[]): string =>
    normalize(parts.reduce((from, part) => (part.startsWith("/") ? part : `${from}/${part}`), "/")),
  parse: (text: string): object => ({
    dir: text.includes("/") ? dirname(text) : "",
    base: basename(text),
    ext: extname(text),
    name: basename(text, extname(text)),
  }),
};

/** Of a file only. */
export class URL {
  readonly pathname: string;
  readonly href: string;

  constructor(address: unknown, base: unknown = "/") {
    this.pathname = path.resolve(dirname(fileURLToPath(base)), fileURLToPath(address));
    this.href = `file://${this.pathname}`;
  }

  toString(): string {
    return this.href;
  }
}

function fileURLToPath(address: unknown): string {
  return String(address).replace("file://", "");
}

export const url = { URL, fileURLToPath, pathToFileURL: (file: unknown): URL => new URL(file) };
