/** Quoted text is matched too, so that a `//` inside it starts no comment. */
const TEXT_OR_COMMENT = /("(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|`[^`]*`?)|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;

/** For Java, JS and TS, where loading the parser would cost too much. */
export function withoutSlashComments(source: string): string {
  return source.replace(TEXT_OR_COMMENT, "$1");
}
