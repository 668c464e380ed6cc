export const MAX_SOURCE_BYTES = 500 * 1024;
export const MAX_TOTAL_SOURCE_BYTES = 8 * 2 ** 20;
export const MAX_SOURCE_FILES = 1_000;
export const MAX_FILES = 10_000;
/** For a zip itself, and for all that is unpacked from one submission's zips. */
export const MAX_ZIP_BYTES = 200 * 2 ** 20;
export const MAX_ZIP_NESTING = 3;

/** A submission beyond one of these limits. It fails with this message, and the rest of the class is graded. */
export class TooMuchError extends Error {}
