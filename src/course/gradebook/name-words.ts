/** The words of a person's name, without case or accents, and sorted, since LMSs differ on which name comes first. */
export function nameWords(name: string): string[] {
  const plain = name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return (plain.replace(/['’]/g, "").match(/[\p{L}\p{N}]+/gu) ?? []).toSorted();
}
