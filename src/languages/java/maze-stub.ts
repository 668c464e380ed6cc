import { type ApiMethod, isPlainQuery, type ValueType } from "../../maze-api/api.js";

const CHANNEL = "mazegrade.harness.Channel";
const JAVA_TYPES = { int: "int", boolean: "boolean", string: "java.lang.String", void: "void" } as const;

const FROM_TEXT: Record<ValueType | "void", string> = {
  void: "",
  int: "java.lang.Integer.parseInt",
  boolean: "java.lang.Boolean.parseBoolean",
  // Beginners compare texts with ==, and a course's own class would have given them a literal.
  string: `${CHANNEL}.literal`,
};

/** The student's Maze class, without a package line. It knows no rule: it passes each call to the referee. */
export function mazeStub(api: readonly ApiMethod[], opensUnnamed = false): string {
  const plainQueries = api.filter(isPlainQuery);
  const methods = api.flatMap((method, index) => {
    const { parameters, returns } = method;
    const passed = parameters.map(({ name, type }) => (type === "string" ? `, "" + ${name}` : `, ${name}`));
    const answer = isPlainQuery(method)
      ? `${CHANNEL}.known(${index}, ${plainQueries.indexOf(method) + 1})`
      : `${CHANNEL}.${method.effect === "none" ? "call" : "act"}(${index}${passed.join("")})`;
    const value = method.isFixed ? `${CHANNEL}.cell(${index}${passed.join("")})` : `${FROM_TEXT[returns]}(${answer})`;
    const body = returns === "void" ? answer : `return ${value}`;
    return javaSignatures(method).map((signature) => `${signature} { ${body}; }`);
  });
  // A course's own class may never be told the maze's name.
  if (opensUnnamed) methods.push(`public Maze() { ${CHANNEL}.open(); }`);
  return `public class Maze { public Maze(java.lang.String fileName) { ${CHANNEL}.open(fileName); } ${methods.join(" ")} }`;
}

export function javaSignatures({ name, parameters, returns }: ApiMethod): string[] {
  // A door or a symbol is one letter, which students write as 'N' as readily as "N".
  const textTypes = parameters.some(({ type }) => type === "string") ? [JAVA_TYPES.string, "char"] : [""];
  return textTypes.map((textType) => {
    const declared = parameters.map(({ name, type }) => `${type === "string" ? textType : JAVA_TYPES[type]} ${name}`);
    return `public ${JAVA_TYPES[returns]} ${name}(${declared.join(", ")})`;
  });
}
