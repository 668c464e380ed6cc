import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import which from "which";
import type { Jdk } from "./jdk.js";
import { type Command, JVM_ENVIRONMENT, Jvm } from "./jvm.js";

export type Jail =
  { readonly holds: true; wrap(command: Command): Command } | { readonly holds: false; readonly reason: string };

const SYSTEM_LIBRARIES = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache"];
const TMP_BYTES = 2 ** 20;

/** Finds bubblewrap and tries it on a real JVM, since many systems have it installed but will not let it work. */
export async function findJail(jdk: Jdk, probe: Command): Promise<Jail> {
  if (process.platform !== "linux") return { holds: false, reason: "bubblewrap exists only on Linux" };
  const bwrap = which.sync("bwrap", { nothrow: true });
  if (!bwrap) return { holds: false, reason: "bubblewrap is not installed (apt install bubblewrap)" };
  const options = jailOptions(jdk);
  const wrap = ({ program, args, cwd }: Command): Command => ({
    program: bwrap,
    args: [...options, "--ro-bind", cwd, cwd, "--chdir", cwd, "--remount-ro", "/", "--", program, ...args],
    cwd,
  });
  let reason = "";
  for (let attempt = 0; attempt < 2; attempt++) {
    try {
      (await Jvm.start(wrap(probe))).kill();
      return { holds: true, wrap };
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      reason = `bubblewrap does not work here (${/bwrap: (.*)/.exec(message)?.[1] ?? message})`;
    }
  }
  return { holds: false, reason };
}

function jailOptions(jdk: Jdk): string[] {
  const system = SYSTEM_LIBRARIES.filter((path) => existsSync(path)).flatMap((path) =>
    lstatSync(path).isSymbolicLink() ? ["--symlink", readlinkSync(path), path] : ["--ro-bind", path, path],
  );
  return [
    ...["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL", "--clearenv"],
    ...Object.entries(JVM_ENVIRONMENT).flatMap(([name, value]) => ["--setenv", name, value]),
    ...["--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev", "--remount-ro", "/dev"],
    ...["--size", String(TMP_BYTES), "--tmpfs", "/tmp"],
    ...system,
    ...[jdk.home, ...outsideParts(jdk.home)].flatMap((path) => ["--ro-bind-try", path, path]),
  ];
}

/** Debian's JDK keeps its settings under /etc, and conda's takes its shared libraries from the folder above. */
function outsideParts(home: string): string[] {
  const parts = new Set<string>();
  for (const link of ["lib/jvm.cfg", "conf/security/java.security", "lib/tzdb.dat"].map((path) => join(home, path))) {
    if (!existsSync(link) || realpathSync(link).startsWith(home + sep)) continue;
    const direct = lstatSync(link).isSymbolicLink() ? resolve(dirname(link), readlinkSync(link)) : realpathSync(link);
    parts.add(direct);
  }
  const above = dirname(home);
  if (basename(home) === "jvm" && basename(above) === "lib") {
    for (const name of readdirSync(above)) if (/^lib(z|stdc\+\+|gcc_s)\.so/.test(name)) parts.add(join(above, name));
  }
  return [...parts];
}
