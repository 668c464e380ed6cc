import type { Tool } from "../../grader/language.js";

export const GRADER_FOLDER = ".mazegrade";
export const GRADER_COMMAND = `node ${GRADER_FOLDER}/dist/mazegrade.cjs`;

export function githubWorkflow(tool: Tool | undefined): string {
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
${tool?.githubStep ?? ""}      - run: ${GRADER_COMMAND} test --format github
`;
}

export function gitlabWorkflow(tool: Tool | undefined): string {
  const install = `  before_script:
    - apt-get update -qq && apt-get install -y -qq --no-install-recommends ${tool?.debianPackage}
`;
  return `preliminary-tests:
  image: node:22-${tool?.debianRelease ?? "bookworm"}
${tool ? install : ""}  script:
    - ${GRADER_COMMAND} test --format junit --out report.xml
  artifacts:
    when: always
    reports:
      junit: report.xml
`;
}
