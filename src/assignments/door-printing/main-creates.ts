import * as z from "zod";
import { type Check, failed, PASSED, undecided, type Verdict } from "../../grader/checks/check.js";
import { CODES } from "../../grader/findings/finding.js";
import { codeOf, type Token } from "../../grader/syntax/tokens.js";
import { PRINTING_CODES } from "./codes.js";
import { afterEachNew, findSequence, helpersOf, type SourceFacts, sourceCheck } from "./source-check.js";

interface Options {
  readonly file: string;
  readonly class: string;
}

/** The file has `main`, and creates an object of the class. */
export const mainCreates: Check<Options> = sourceCheck(
  { name: "main-creates", title: "main creates the controller", options: { file: z.string(), class: z.string() } },
  async ({ work, file, code, syntax }: SourceFacts, { class: name }: Options): Promise<Verdict> => {
    const main = code.find((token, index) => token.text === "main" && isDeclared(code, index));
    if (!main) {
      const form = work.language === "java" ? "public static void main(String[] args)" : "export function main(args)";
      return failed({
        code: CODES["missing-main"],
        message: `${file.path} has no main.`,
        file: file.path,
        hint: `add ${form}.`,
      });
    }
    if (creates(code, name)) return PASSED;
    const place = { file: file.path, line: main.line };
    const elsewhere = (message: string): Verdict =>
      undecided({ code: PRINTING_CODES["created-elsewhere"], message, ...place });
    const own = work.required.get(name);
    if (own && findSequence(code, [name, "."]) && creates(await codeOf(own, syntax), name)) {
      return elsewhere(`A method of ${name} creates the object. A person has to decide whether that counts.`);
    }
    for (const helper of helpersOf(work, code)) {
      if (creates(await codeOf(helper, syntax), name)) {
        return elsewhere(`${helper.path} creates the ${name}. A person has to decide whether that counts.`);
      }
    }
    if (findSequence(code, ["extends", name])) {
      return elsewhere(`${file.path} extends ${name}. A person has to decide whether that counts as creating one.`);
    }
    return failed({
      code: PRINTING_CODES["missing-creation"],
      message: `${file.path} does not create a ${name}.`,
      ...place,
      hint: `write new ${name}(...) in main.`,
    });
  },
);

function isDeclared(code: readonly Token[], index: number): boolean {
  const [before, after] = [code[index - 1]?.text ?? "", code[index + 1]?.text];
  return (
    ["void", "function", "static", "async"].includes(before) ||
    after === "=" ||
    code[index]?.within?.type === "method_definition" ||
    (after === ":" && before !== "?")
  );
}

function creates(code: readonly Token[], name: string): boolean {
  return (
    afterEachNew(code, name).some((next) => code[next]?.text !== "[") ||
    findSequence(code, [name, "::", "new"]) !== undefined
  );
}
