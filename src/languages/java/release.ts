import type { ProgramSettings } from "../../sandbox/program.js";

export const JAVA_RELEASE = {
  least: 8,
  most: 99,
  usual: 17,
  doc: "The language level, whichever JDK compiles. 17 by default.",
};

export function javaReleaseOf({ javaRelease }: ProgramSettings & { readonly javaRelease?: number }): number {
  return javaRelease ?? JAVA_RELEASE.usual;
}
