import { spawn } from "node:child_process";

/** A courtesy: the caller has printed the path, so a machine with no browser is no fault. No shell sees the address. */
export function openInBrowser(page: URL): void {
  const { platform, env } = process;
  const opener = platform === "darwin" ? "open" : platform === "win32" ? "explorer.exe" : "xdg-open";
  if (opener === "xdg-open" && !env.DISPLAY && !env.WAYLAND_DISPLAY) return;
  spawn(opener, [page.href], { stdio: "ignore", detached: true })
    .on("error", () => undefined)
    .unref();
}
