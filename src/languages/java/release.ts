import type { Tool } from "../../grader/language.js";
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

/** From Java 25, main need not be public or static, nor take arguments. */
export function allowsAnyMain(settings: ProgramSettings): boolean {
  return javaReleaseOf(settings) >= 25;
}

const LONG_TERM_RELEASES = [17, 21, 25];

export function jdkFor(settings: ProgramSettings): Tool {
  const jdk = LONG_TERM_RELEASES.find((version) => version >= javaReleaseOf(settings)) ?? javaReleaseOf(settings);
  return {
    title: `a JDK of version ${jdk} or later`,
    githubStep: `      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "${jdk}"
`,
    debianPackage: `openjdk-${jdk}-jdk-headless`,
    debianRelease: jdk > 17 ? "trixie" : "bookworm",
  };
}
