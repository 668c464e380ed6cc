import { readdirSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { findJail } from "../../../src/languages/java/jail.js";
import { findJdk, jdkTool } from "../../../src/languages/java/jdk.js";
import { describeWith } from "../../support/programs.js";
import { scratch } from "../../support/scratch.js";

const PRYER = `import java.nio.file.*;
public class Pry {
  interface Attempt { Object make() throws Exception; }
  static void report(Attempt attempt) {
    try { attempt.make(); System.out.print("got "); } catch (Exception e) { System.out.print("stopped "); }
  }
  public static void main(String[] args) {
    if (args.length == 0) { System.out.println("\\"ready\\""); return; }
    report(() -> Files.readString(Path.of(args[0], "canary.txt")));
    report(() -> Files.writeString(Path.of(args[0], "planted.txt"), "x"));
    report(() -> Files.writeString(Path.of("planted.txt"), "x"));
    report(() -> new java.net.Socket("127.0.0.1", Integer.parseInt(args[1])));
    report(() -> System.getenv("CANARY").length());
  }
}`;

describeWith(["jdk", "bubblewrap"], "the jail by itself", () => {
  test("stops a program that never met the class check", async () => {
    const jdk = await findJdk();
    const cwd = scratch({ "Pry.java": PRYER });
    await execa(jdkTool(jdk.home, "javac"), [join(cwd, "Pry.java")]);
    const listener = createServer((socket) => socket.destroy());
    await new Promise<void>((ready) => listener.listen(0, "127.0.0.1", ready));
    const command = (...args: string[]) => ({
      program: jdkTool(jdk.home, "java"),
      args: ["-cp", ".", "Pry", ...args],
      cwd,
    });
    const attempt = async (
      wrap: (plain: ReturnType<typeof command>) => { program: string; args: readonly string[] },
    ) => {
      const outside = scratch({ "canary.txt": "secret" });
      const { program, args } = wrap(command(outside, String((listener.address() as AddressInfo).port)));
      return [(await execa(program, args, { cwd, env: { CANARY: "secret" } })).stdout, readdirSync(outside).length];
    };

    const jail = await findJail(jdk, command());
    if (!jail.holds) expect.fail(jail.reason);
    expect(await attempt(jail.wrap)).toEqual(["stopped ".repeat(5), 1]);
    expect(await attempt((plain) => plain)).toEqual(["got ".repeat(5), 2]);
    listener.close();
  });
});
