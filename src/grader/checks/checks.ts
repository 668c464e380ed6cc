import { asksIsDone } from "./asks-is-done.js";
import type { Check } from "./check.js";
import { compiles } from "./compiles.js";
import { followsRoute } from "./follows-route.js";
import { stopsWhenDone } from "./stops-when-done.js";

export const CHECKS: readonly Check[] = [compiles, followsRoute, asksIsDone, stopsWhenDone];
