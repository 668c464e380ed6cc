export const GRADER_FOLDER = ".mazegrade";
export const GRADER_COMMAND = `node ${GRADER_FOLDER}/dist/mazegrade.cjs`;

/** The first long-term release of the JDK that can compile at a language level. */
export function jdkFor(javaRelease: number): number {
  return [17, 21, 25].find((version) => version >= javaRelease) ?? javaRelease;
}

/** `jdk` is absent for a handout that is not in Java. */
export function githubWorkflow(jdk: number | undefined): string {
  const java = `      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "${jdk}"
`;
  return `name: Preliminary tests
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
${jdk ? java : ""}      - run: ${GRADER_COMMAND} test --format github
`;
}

export function gitlabWorkflow(jdk: number | undefined): string {
  const java = `  before_script:
    - apt-get update -qq && apt-get install -y -qq --no-install-recommends openjdk-${jdk}-jdk-headless
`;
  return `preliminary-tests:
  image: node:22-${jdk && jdk > 17 ? "trixie" : "bookworm"}
${jdk ? java : ""}  script:
    - ${GRADER_COMMAND} test --format junit --out report.xml
  artifacts:
    when: always
    reports:
      junit: report.xml
`;
}
