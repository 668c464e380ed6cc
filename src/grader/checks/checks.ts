import { asksIsDone } from "./asks-is-done.js";
import type { Check } from "./check.js";
import { compiles } from "./compiles.js";
import { createsGrid } from "./creates-grid.js";
import { createsObjects } from "./creates-objects.js";
import { fewTurns } from "./few-turns.js";
import { fewestMoves } from "./fewest-moves.js";
import { followsRoute } from "./follows-route.js";
import { hasFiles } from "./has-files.js";
import { header } from "./header.js";
import { mainCreates } from "./main-creates.js";
import { oddOnly } from "./odd-only.js";
import { printsSummary } from "./prints-summary.js";
import { printsTiles } from "./prints-tiles.js";
import { reachesGoal } from "./reaches-goal.js";
import { stopsWhenDone } from "./stops-when-done.js";
import { storesApples } from "./stores-apples.js";
import { summaryFormat } from "./summary-format.js";
import { tileFormat } from "./tile-format.js";

export const CHECKS: readonly Check[] = [
  hasFiles,
  header,
  mainCreates,
  createsGrid,
  createsObjects,
  oddOnly,
  printsTiles,
  printsSummary,
  tileFormat,
  summaryFormat,
  reachesGoal,
  fewTurns,
  compiles,
  followsRoute,
  asksIsDone,
  stopsWhenDone,
  storesApples,
  fewestMoves,
];
