import { expect, test } from "vitest";
import { resultOf } from "../../support/rubrics.js";

const printing = (program: string, text: string, more = {}) =>
  resultOf(
    { "Solver.js": program },
    {
      world: undefined,
      checks: undefined,
      tests: [{ id: "io", points: 1, checks: [{ check: "prints", text }], ...more }],
    },
  );

test("line ends, spaces at the ends of lines and standard error do not count", async () => {
  const program = String.raw`console.error("debug"); process.stdout.write("a  \r\n\r\n b\t\n\n");`;
  expect(await printing(program, "a\n\n b")).toMatchObject({ status: "passed", findings: [] });
});

test("the first difference is shown, with the line that printed it", async () => {
  const program = 'console.log("Size: 5");\nprocess.stdout.write("Start ");\nconsole.log("(0,2)");';
  expect(await printing(program, "Size: 5\nStart (0, 2)\n")).toMatchObject({
    message: "Line 2 of your output differs, first at character 10.",
    drawing: ["Expected: Start (0, 2)", "Yours:    Start (0,2)", "                   ^"],
    hint: "only spaces or tabs differ.",
    line: 3,
  });
});

test.each([
  ['console.log("a");', "Your output ends after line 1"],
  ['console.log("a\\nb\\nc");', "should end before line 3"],
  ['console.error("a\\nb");', "printed nothing on standard output"],
  ['console.log("a"); null.x;', "Your program crashed"],
  ['console.log("a"); prompt();', "waited for input"],
])("%s is told: %s", async (program, message) => {
  expect(await printing(program, "a\nb")).toMatchObject({
    status: "failed",
    message: expect.stringContaining(message),
  });
});

test("arguments and input reach the program, and the input ends", async () => {
  const program = "export function main(args) { console.log(args.join(), prompt(), prompt()); }";
  expect((await printing(program, "5,a b 7 null", { args: [5, "a b"], input: 7 })).status).toBe("passed");
});

test("output that is lost to our limit is for a person", async () => {
  expect(await printing('console.log(" ".repeat(70000) + "\\na");', "\na")).toMatchObject({
    status: "review",
    ourLimit: true,
  });
});

test("the student is told what the test gave, and of text that went to standard error", async () => {
  expect(
    await printing('process.stdout.write("Name? "); console.error("No file");', "Name? No file", {
      args: ["a b"],
      input: "x\n",
    }),
  ).toMatchObject({
    message: expect.stringContaining('The arguments were: "a b"\nThe input was: "x\\n"'),
    hint: expect.stringContaining("standard error"),
  });
});

test("a limit of ours after the right output costs nothing, and promises no review", async () => {
  const result = await printing('console.log("a"); require("chalk").red("b");', "a");
  expect(result).toMatchObject({ status: "passed", message: expect.stringContaining("costs nothing") });
  expect(result.message).not.toContain("instructor");
});
