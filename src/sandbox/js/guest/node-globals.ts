import type { Stream } from "../../../maze-api/trace.js";
import { field, finish, print, takeSite } from "./channel.js";
import { hrtime, look } from "./clock.js";
import { watch } from "./ending.js";
import { format } from "./format.js";
import { standardInput } from "./standard-input.js";

export const process = {
  argv: ["node"],
  env: {},
  platform: "linux",
  stdin: standardInput(),
  stdout: writer("out"),
  stderr: writer("err"),
  exit: (code: unknown = 0): never => finish("exited", takeSite(), field(Number(code) | 0)),
  nextTick(callback: (...args: unknown[]) => unknown, ...args: unknown[]): void {
    watch(Promise.resolve().then(() => callback(...args)));
  },
  hrtime,
  uptime: (): number => look() / 1000,
  cwd: (): string => "/",
  memoryUsage: (): object => ({ rss: 0, heapTotal: 0, heapUsed: 0 }),
  on: (): void => {},
};

export function makeConsole(): object {
  const printer =
    (stream: Stream) =>
    (...values: unknown[]): void =>
      print(stream, () => `${format(...values)}\n`);
  const each = (names: string, method: unknown): [string, unknown][] => names.split(" ").map((name) => [name, method]);
  return Object.fromEntries([
    ...each("log info debug dir table group", printer("out")),
    ...each("error warn trace", printer("err")),
    ...each("assert clear count countReset groupCollapsed groupEnd time timeEnd timeLog", (): void => {}),
  ]);
}

function writer(stream: Stream): object {
  return {
    write(text: unknown): boolean {
      print(stream, () => String(text));
      return true;
    },
  };
}
