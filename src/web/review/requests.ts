import type { Setup } from "../../course/review/app.js";
import { embeddedData } from "../element.js";

export const SETUP: Setup = embeddedData<Setup>();
export const GONE =
  "The marking app has stopped, so nothing can be saved. Start mazegrade review again, and open its new address.";

type Query = Readonly<Record<string, string | undefined>>;

export function queryText(query: Query): string {
  return new URLSearchParams(
    Object.entries(query).filter((pair): pair is [string, string] => pair[1] !== undefined),
  ).toString();
}

export function get<Answer>(what: string, query: Query = {}): Promise<Answer> {
  return ask(`api/${what}?${queryText(query)}`);
}

export function post<Answer>(what: string, body: unknown): Promise<Answer> {
  return ask(`api/${what}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
}

/** A refusal is thrown in the server's own words. */
async function ask<Answer>(path: string, options?: RequestInit): Promise<Answer> {
  const response = await fetch(path, options).catch(() => undefined);
  // An app that was started again on the same port has another secret.
  if (!response || response.status === 403) throw new Error(GONE);
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as Answer;
}
