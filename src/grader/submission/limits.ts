export const MAX_SOURCE_BYTES = 500 * 1024;
export const MAX_TOTAL_SOURCE_BYTES = 8 * 2 ** 20;
export const MAX_SOURCE_FILES = 1_000;
export const MAX_FILES = 10_000;
/** For one submission's archives together, and for all that is unpacked from them. */
export const MAX_ARCHIVE_BYTES = 200 * 2 ** 20;
export const MAX_ARCHIVE_NESTING = 3;

/** A submission beyond one of these limits. It is not read, and the rest of the class is graded. */
export class TooMuchError extends Error {}
