/** Quotes a value where it needs that, for a command that a person is to type. */
export function asArgument(value: string): string {
  if (/^[\w./\\:@+-]+$/.test(value)) return value;
  return /["$`!]/.test(value) ? `'${value.replaceAll("'", "'\\''")}'` : `"${value}"`;
}
