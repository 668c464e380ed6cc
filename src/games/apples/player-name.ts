export const MAX_NAME_LENGTH = 20;

/** One spelling for names that look the same. */
export function tidyName(typed: string): string {
  return typed.trim().normalize("NFC");
}

export function nameComplaint(name: string): string | undefined {
  if (name === "") return "A name needs at least one letter.";
  // Some scripts spell with the two joiners; every other invisible code could steer a terminal.
  if (/[\s\p{C}]/u.test(name.replace(/[\u200c\u200d]/g, ""))) return "A name is one word, with no spaces.";
  return [...name].length > MAX_NAME_LENGTH ? `A name has at most ${MAX_NAME_LENGTH} characters.` : undefined;
}
