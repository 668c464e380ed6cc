/** A file of ours that cannot be used. The message follows the file's name. */
export class Damaged extends Error {
  static checkVersion(found: unknown, known: number): void {
    if (found === known) return;
    throw new Damaged(typeof found === "number" && found > known ? "is from a newer mazegrade" : "is damaged");
  }

  static unless(isSound: boolean): asserts isSound {
    if (!isSound) throw new Damaged("is damaged");
  }
}
