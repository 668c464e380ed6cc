// QuickJS does not report a rejection that nobody handles, so the promises that a statement drops are watched.

const OwnPromise = Promise;
const { then } = Promise.prototype;
const handled = new WeakSet<object>();
const rejected: { readonly promise: object; readonly reason: unknown }[] = [];

/** `catch`, `finally` and `Promise.all` all go through `then`. Only `await` does not. */
export function noteHandlers(): void {
  // biome-ignore lint/suspicious/noThenProperty: this is the real one
  Object.defineProperty(Promise.prototype, "then", {
    value(this: Promise<unknown>, ...handlers: []): Promise<unknown> {
      return then.apply(awaited(this), handlers);
    },
  });
}

export function awaited<Value>(value: Value): Value {
  if (value instanceof OwnPromise) handled.add(value);
  return value;
}

export function watch<Result>(result: Result): Result {
  if (result instanceof OwnPromise)
    then.call(result, undefined, (reason) => rejected.push({ promise: result, reason }));
  return result;
}

/** To be asked when no promise has work left, since a handler may be added until then, as in Node. */
export function takeUnhandled(): typeof rejected {
  return rejected.splice(0).filter(({ promise }) => !handled.has(promise));
}
