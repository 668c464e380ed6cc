import { Chalk } from "chalk";
import { expect, test } from "vitest";
import { screenLines } from "../../../src/games/terminal/screen-lines.js";
import { boardOf, SHIPPED, sit } from "../../support/apples.js";

const shown = (seat, width = 80, height = 24) => screenLines(seat.session, { width, height }, new Chalk({ level: 0 }));

test.each(SHIPPED)("all of $key fits 80 by 24, with the longest names, the legend and the keys", (entry) => {
  const seat = sit([entry], { name: "W".repeat(20), hasCheese: true });
  if (seat.session.screen.kind === "name") seat.type("M".repeat(20));
  for (const key of ["x", "h", "c"]) {
    seat.press(key);
    const lines = shown(seat);
    const text = lines.join("\n");
    expect([lines.length, Math.max(...lines.map((line) => line.length)) < 80]).toEqual([24, true]);
    expect(text.match(/#/g)).toHaveLength(2 * boardOf(entry.text).level.walls.size + 1);
    expect(text).toMatch(/Moves: .*Apples in store: .*Cheese left: .*\* cheese.*Q Quit/s);
  }
});

test("a level larger than the window scrolls with the mouse, and a tiny window asks for room", () => {
  const rows = ["#".repeat(90), ...Array(40).fill(`#${" ".repeat(88)}#`), `#${" ".repeat(84)}@O+ #`, "#".repeat(90)];
  const seat = sit([rows.join("\n")]);
  expect(shown(seat).join("\n")).toMatch(/@O\+ #.*Q Quit/s);
  expect(Math.max(...shown(seat).map((line) => line.length))).toBeLessThan(80);
  expect(shown(seat, 30, 10)[0]).toBe("Make this window larger,");
});

test("a long list of levels scrolls with the choice", () => {
  const seat = sit(Array(200).fill("#####\n#@O+#\n#####"), { startAt: undefined });
  seat.press(...Array(15).fill("pagedown"));
  expect(shown(seat).join("\n")).toMatch(/> 151 {2}Level 151.*Q Quit/s);
});
