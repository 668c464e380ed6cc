const EXPLANATIONS: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "a part of that path is a file, not a folder",
  EEXIST: "a file is in the way",
  EISDIR: "that is a folder, not a file",
  EACCES: "permission was denied",
  EPERM: "permission was denied",
  EBUSY: "another program has it open",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  ELOOP: "its links lead in a circle",
  ENAMETOOLONG: "the name is too long",
};

/** The errors that another path would mend, unlike a full or failing disk. */
export function isAboutPath(error: unknown): boolean {
  const code = errorCode(error) ?? "";
  return code in EXPLANATIONS && code !== "ENOSPC";
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** Whether this machine had no memory to give, as Node, zlib, V8 and WebAssembly each say it. */
export function isMemoryShortage(error: unknown): boolean {
  if (["ENOMEM", "Z_MEM_ERROR", "ERR_MEMORY_ALLOCATION_FAILED"].includes(errorCode(error) ?? "")) return true;
  return error instanceof RangeError && /allocat|out of memory|unable to grow/i.test(error.message);
}

/** Says in plain words what went wrong. For the usual file errors that leaves out this machine's paths. */
export function explainError(error: unknown): string {
  if (isMemoryShortage(error)) return "this machine ran out of memory";
  return EXPLANATIONS[errorCode(error) ?? ""] ?? (error instanceof Error ? error.message : String(error));
}
