export interface CanvasName {
  readonly name: string;
  readonly userId: string;
  /** 0 for a text or link entry. */
  readonly attachmentId: number;
  readonly isLate: boolean;
  readonly file: string;
  /** The numbers in the name could also be split another way. */
  readonly isGuess: boolean;
}

const ANONYMOUS = /^(late_)?anon_([a-z0-9]+)_(?:(\d+)_(.+)|((?:text|link)\.html))$/is;
const TEXT_ENTRY = /^(?:text|link)\.html$/;

/**
 * Takes apart `<name>_[LATE_]<userId>_<attachmentId>_<file>`. The name and the file may have numbers of their own,
 * as in `team_2_4101_880123_P6.java`, so the flag, the gradebook's ids and then the length of the numbers decide.
 */
export function parseCanvasName(whole: string, knownIds: ReadonlySet<string>): CanvasName | undefined {
  const [, flag, id, attachment, upload, entry] = ANONYMOUS.exec(whole) ?? [];
  if (id && !/^late$/i.test(id)) {
    const file = upload ?? entry ?? "";
    return {
      name: `anon_${id}`,
      userId: id,
      attachmentId: Number(attachment ?? 0),
      isLate: !!flag,
      file,
      isGuess: false,
    };
  }
  const parts = whole.split("_");
  const readings = parts.flatMap((_, index) => readingAt(parts, index) ?? []);
  const evidence = ({ isLate, userId, attachmentId }: CanvasName): number =>
    (knownIds.has(userId) ? 200 : 0) + (isLate ? 100 : 0) + Math.min(userId.length, `${attachmentId || userId}`.length);
  const [best] = readings.toSorted((first, second) => evidence(second) - evidence(first));
  return best && { ...best, isGuess: readings.length > 1 && evidence(best) < 100 };
}

/** Undoes Canvas's renaming of a repeated file to `P6-1.java` or `P6-<uuid>.java`. */
export function withoutRepeatMark(file: string): string {
  return file.replace(/(?<=.)(?:-(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d{1,3}))+(?=(?:\.[a-z0-9]+)+$)/i, "");
}

const FEEDBACK_FORMS = {
  text: /\.(java|[cm]?[jt]s|py|txt|md|json|csv|log)$/i,
  page: /\.html?$/i,
  zip: /\.zip$/i,
  tar: /\.tar$/i,
  tgz: /\.(tgz|tar(-\d+)?\.gz)$/i,
};

export type FeedbackForm = keyof typeof FEEDBACK_FORMS;

/** What a file must hold in order to open under this name. Nothing that we can write opens as a PDF or a `.7z`. */
export function feedbackFormOf(file: string): FeedbackForm | undefined {
  return (Object.keys(FEEDBACK_FORMS) as FeedbackForm[]).find((form) => FEEDBACK_FORMS[form].test(file));
}

/**
 * The name under which Canvas takes an upload back. It takes the first two parts that are numbers for the user and the
 * attachment, so `team_2_4101_880123_P6.java` must go back as `team2_4101_880123_P6.java`.
 */
export function reuploadName(whole: string, userId: string): string | undefined {
  const parsed = parseCanvasName(whole, new Set([userId]));
  if (!parsed || parsed.attachmentId === 0) return undefined;
  if (parsed.name === `anon_${userId}`) return whole;
  const name = parsed.name.replace(/_+(?=\d+(_|$))/g, "").replace(/^(?=\d+(_|$))/, "group");
  return name + whole.slice(parsed.name.length);
}

function readingAt(parts: readonly string[], index: number): CanvasName | undefined {
  const [userId = "", next = "", ...rest] = parts.slice(index);
  const isEntry = rest.length === 0 && TEXT_ENTRY.test(next);
  if (index === 0 || !/^\d+$/.test(userId) || !(isEntry || (/^\d+$/.test(next) && rest.length > 0))) return undefined;
  const isLate = index > 1 && /^late$/i.test(parts[index - 1] ?? "");
  const name = parts.slice(0, isLate ? index - 1 : index).join("_");
  const [attachmentId, file] = isEntry ? [0, next] : [Number(next), rest.join("_")];
  return { name, userId, attachmentId, isLate, file, isGuess: false };
}
