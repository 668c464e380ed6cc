import { SingleBar } from "cli-progress";

export interface Progress {
  advance(): void;
  stop(): void;
}

/** A bar on standard error. In a log it is a line every few seconds. */
export function startProgress(label: string, total: number): Progress {
  const bar = new SingleBar({
    format: `${label} [{bar}] {value}/{total}`,
    barsize: 30,
    clearOnComplete: true,
    linewrap: true,
    noTTYOutput: true,
    notTTYSchedule: 10_000,
    gracefulExit: false,
  });
  bar.start(total, 0);
  return { advance: (): void => bar.increment(), stop: (): void => bar.stop() };
}
