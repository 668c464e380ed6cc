import { callout, drawWalk } from "../findings/drawing.js";
import { abnormalEnding, placeOf, whyUnfinished } from "../findings/unfinished.js";
import { type Check, failed, PASSED, type Verdict, type WalkFacts, walkCheck } from "./check.js";

/** The program arrives, makes no further move, and ends by itself. */
export const stopsWhenDone: Check = walkCheck(
  { name: "stops-when-done", title: "Stops at Haku", worlds: ["chihiro"] },
  (facts: WalkFacts): Verdict => {
    const { walk } = facts;
    if (walk.arrival === undefined) return failed(whyUnfinished(facts));
    const extra = walk.moves[walk.arrival];
    if (!extra) {
      const cause = abnormalEnding(facts);
      return cause ? failed(cause) : PASSED;
    }
    return failed({
      code: "moved-after-done",
      message: `Chihiro reached Haku with move ${walk.arrival}, but your program then moved ${extra.direction}.`,
      move: extra.number,
      showedAt: extra.number,
      ...placeOf(extra.at),
      drawing: drawWalk(walk, walk.arrival, [
        callout(extra.to, "!", extra.halt ? "Haku, where you should stop" : "where you went"),
      ]),
      hint: "once isDone() is true, no loop may move again. break leaves only one loop; return leaves them all.",
    });
  },
);
