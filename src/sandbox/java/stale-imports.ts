/** Packages that came with the JDKs of the course's day, and are now gone or hidden. */
const GONE = String.raw`org\.omg|com\.sun|sun|javafx|jdk\.(?:internal|nashorn)|javax\.(?:activation|activity|annotation|jws|rmi\.CORBA|transaction|xml\.(?:bind|soap|ws))`;
const STALE_IMPORT = new RegExp(String.raw`\bimport[ \t]+(?:${GONE})\.(?:[\w$]+\.)*([\w$]+|\*)[ \t]*;`, "g");

/**
 * Eclipse adds such imports by itself when a student accepts the wrong completion. They compiled on the student's JDK,
 * so unused ones are blanked out, which leaves every line and column where it was.
 */
export function withoutStaleImports(source: string): string {
  const blanked = source.replace(STALE_IMPORT, (statement) => " ".repeat(statement.length));
  if (blanked === source) return source;
  const code = blanked.replace(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?/g, " ");
  const words = new Set(code.match(/[\w$]+/g));
  return source.replace(STALE_IMPORT, (statement: string, name: string, offset: number) => {
    const startsLine = /(?:^|[\n;])[ \t]*$/.test(source.slice(Math.max(0, offset - 80), offset));
    return startsLine && !words.has(name) ? " ".repeat(statement.length) : statement;
  });
}
