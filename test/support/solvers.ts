import { CORRECT } from "./grading.js";

/** The correct TypeScript solver, with some code before its first move. */
export function correctAfter(code: string) {
  return CORRECT.ts.replace("  while (", () => `  ${code}\n  while (`);
}

/** Text that would be obeyed by a terminal, a workflow log, XML, Markdown or a page, if it reached one as it is. */
export const HOSTILE = [
  "\u001b[2J\u001b]0;owned\u0007\u0000\ufffe\r::error::forged",
  "::set-output name=owned::1",
  "  ::stop-commands::owned",
  "x ##[error]forged 100%0A",
  "</failure>]]><owned/>&amp; [[ATTACHMENT|/owned]]",
  "```",
  "````",
  "# owned | [owned](http://example.test) ![owned](http://example.test/a.png)",
  "</script><img src=x onerror=\"document.title='owned'\"><!--",
].join("\n");

export const HOSTILE_FILE = "a,b%0A<i>`##[x]'&.js";

/** Prints that text, and throws it from a file with such a name. */
export const HOSTILE_WORK = {
  "P6.js": `const fail = require(${JSON.stringify(`./${HOSTILE_FILE}`)});\nmodule.exports = (maze) => { maze.getSize(); fail(); };\n`,
  [HOSTILE_FILE]: `const text = ${JSON.stringify(HOSTILE)};\nmodule.exports = () => { console.log(text); throw new Error(text); }; // ##[error] </script>\n`,
};

/** Anything but a line end or a tab that a terminal would act on. */
export const CONTROL_CODE = /[^\P{Cc}\n\t]/u;
