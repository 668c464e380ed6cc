import { expect, test } from "vitest";
import { withoutReviewRequest, withReviewRequest } from "../../../src/grader/findings/finding.js";

test.each([
  ["Tile.java is a record.", "Tile.java is a record."],
  ["The program opens a window", "The program opens a window."],
  ['It asks ". A person has to type."', 'It asks ". A person has to type.".'],
])("the request that was added to %j comes off again", (fact, left) => {
  expect(withoutReviewRequest(withReviewRequest(fact, "try it"))).toBe(left);
});

// Results folders hold these words, so they are spelt out.
test.each([
  "It is unclear. A person has to decide whether that counts.",
  "It is unclear, so a person has to try it.",
  "It is unclear.\nYour instructor will decide the mark.",
  "It is unclear.\nThis is a limit of the grader, so it is not counted as your mistake. Your instructor will decide the mark.",
])("the stored message %j loses its request", (message) => {
  expect(withoutReviewRequest(message)).toBe("It is unclear.");
});
