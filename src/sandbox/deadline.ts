export const TIMED_OUT: unique symbol = Symbol("timed out");

/** The work itself goes on after the deadline; the caller ends it. */
export async function within<Result>(wallMs: number, work: Promise<Result>): Promise<Result | typeof TIMED_OUT> {
  let timer: NodeJS.Timeout | undefined;
  try {
    return await Promise.race([
      work,
      new Promise<typeof TIMED_OUT>((resolve) => {
        timer = setTimeout(resolve, wallMs, TIMED_OUT);
      }),
    ]);
  } finally {
    clearTimeout(timer);
  }
}
