const CTRL_Z = 0x1a;

/** The one place where bytes become text: UTF-8, UTF-16 or Windows-1252, with any line ends, gives clean LF text. */
export function decodeText(bytes: Uint8Array): string {
  // DOS tools end a file with Ctrl-Z.
  return decode(bytes.at(-1) === CTRL_Z && !utf16Order(bytes) ? bytes.subarray(0, -1) : bytes)
    .replace(/^\ufeff+/, "")
    .replaceAll("\r\r\n", "\n")
    .replace(/\r\n?/g, "\n");
}

function decode(bytes: Uint8Array): string {
  const wide = utf16Order(bytes);
  if (wide) return new TextDecoder(wide).decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const hasUtf8Mark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
    // Without `stream`, some Node releases take a shortcut through Latin-1 and lose curly quotes and the euro sign.
    return new TextDecoder(hasUtf8Mark ? "utf-8" : "windows-1252").decode(bytes, { stream: true });
  }
}

function utf16Order(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // With no byte order mark, text that is mostly ASCII gives itself away by a zero in every other byte.
  const sample = bytes.subarray(0, 400);
  const mostlyZero = (parity: number): boolean =>
    sample.filter((byte, index) => index % 2 === parity && byte === 0).length > sample.length / 4;
  if (mostlyZero(0) === mostlyZero(1)) return undefined;
  return mostlyZero(1) ? "utf-16le" : "utf-16be";
}
