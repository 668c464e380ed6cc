import { readFileSync } from "node:fs";

export function main(args: string[]): void {
  const [size, ...rows] = readFileSync(args[0], "utf8").trimEnd().split("\n");
  console.error(`The size is ${size}, and the first row is ${rows[0]}`);

  // Print a shortest way from S to G, such as RRDDL, or else: No path
}
