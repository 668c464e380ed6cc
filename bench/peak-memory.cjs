// Loaded before mazegrade, this leaves its peak resident memory in the file "peak", in kB.
const { readFileSync, writeFileSync } = require("node:fs");

process.on("exit", () => {
  // On Linux the usual figure is never less than the size of the process that started this one.
  const status = process.platform === "linux" ? readFileSync("/proc/self/status", "utf8") : "";
  writeFileSync("peak", /VmHWM:\s*(\d+)/.exec(status)?.[1] ?? String(process.resourceUsage().maxRSS));
});
