// Apart from zip.ts, so that asking about a name does not load the zip reader.
const ZIP_ENDING = /\.zip$/i;

export function isZipName(name: string): boolean {
  return ZIP_ENDING.test(name);
}

export function withoutZipEnding(name: string): string {
  return name.replace(ZIP_ENDING, "");
}
