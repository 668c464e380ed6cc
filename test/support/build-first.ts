import { execFileSync } from "node:child_process";

/** The worker, the Java harness and the command itself are used from dist/, so it must match the source. */
export default function setup() {
  execFileSync(process.execPath, ["scripts/build.mjs", "--if-changed"], { stdio: "inherit" });
}
