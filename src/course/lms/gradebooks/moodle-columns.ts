import { columnTitled, readDecimal, type Sheet, titleKey } from "../../../io/csv.js";
import { InputError } from "../../../text/errors.js";

/** Moodle's titles in English, German, French and Spanish. In other languages their shape gives them away. */
const TITLES = {
  identifier: ["Identifier", "ID", "Identifiant", "Identificador"],
  name: ["Full name", "Vollständiger Name", "Nom complet", "Nombre completo"],
  idNumber: ["ID number", "ID-Nummer", "Numéro d'identification", "Número de ID"],
  username: ["Username", "Anmeldename", "Nom d'utilisateur", "Nombre de usuario"],
  status: ["Status", "Statut", "Estado"],
  group: ["Group", "Gruppe", "Groupe", "Grupo", "Gruppo", "Grupp", "Grupa", "Grup", "Groep", "群组"],
  due: ["Due date", "Fälligkeitsdatum", "Date de remise", "Fecha de entrega"],
  maximum: ["Maximum grade", "Bestwertung", "Note maximale", "Calificación máxima"],
  changeable: [
    "Grade can be changed",
    "Bewertung kann geändert werden",
    "La note peut être modifiée",
    "La calificación puede ser cambiada",
  ],
  comments: [
    "Feedback comments",
    "Feedback als Kommentar",
    "Feedback par commentaires",
    "Comentarios de retroalimentación",
  ],
};

/** Where each column is, or -1. */
export type MoodleColumns = Record<keyof typeof TITLES | "grade" | "submitted" | "email", number>;

export const PARTICIPANT = /^\p{L}[^\d@]*(\d+)$/u;

/** In every language the grade's title comes back in brackets: "Grade" and "Last modified (grade)". */
export function gradeColumn(titles: readonly string[]): number {
  return titles.findIndex((title) => title !== "" && titles.some((other) => other.endsWith(`(${title})`)));
}

export function moodleColumns({ file, header, rows }: Sheet): MoodleColumns {
  const titles = header.cells.map(titleKey);
  const titled = (key: keyof typeof TITLES): number => columnTitled(titles, TITLES[key]);
  const holding = (test: (cell: string, index: number) => boolean): number =>
    titles.findIndex((_, index) => rows.length > 0 && rows.every(({ cells }) => test(cells[index] ?? "", index)));
  const orElse = (index: number, other: number): number => (index >= 0 ? index : other);
  const grade = gradeColumn(titles);
  const modified = titles.find((title) => title.endsWith(`(${titles[grade]})`)) ?? "";
  const withIds = holding((cell) => PARTICIPANT.test(cell));
  const withPoints = holding((cell, index) => index === grade + 1 && readDecimal(cell) !== undefined);
  const [identifier, maximum] = [orElse(titled("identifier"), withIds), orElse(titled("maximum"), withPoints)];
  const place = { file, line: header.line };
  if (identifier < 0) throw new InputError('the column "Identifier" is missing', place);
  if (maximum < 0) throw new InputError('the column "Maximum grade" is missing. Moodle must grade in points.', place);
  const isDate = (index: number): boolean =>
    index < grade && rows.every(({ cells }) => /^-?$|\b\d{4}\b.*\d:\d\d/.test(cells[index] ?? ""));
  // A student's own dates are three columns: from when, the due date, and the cut-off.
  const middleDate = titles.findIndex((_, index) => {
    const three = [index - 1, index, index + 1];
    return three.every(isDate) && rows.some(({ cells }) => three.some((one) => /\d/.test(cells[one] ?? "")));
  });
  // Under anonymous grading there is no name, and the status comes next.
  const isAnonymous = [titled("status"), titled("group"), grade].includes(identifier + 1);
  return {
    identifier,
    maximum,
    grade,
    name: orElse(titled("name"), isAnonymous ? -1 : identifier + 1),
    group: titled("group"),
    due: orElse(titled("due"), middleDate),
    idNumber: titled("idNumber"),
    username: titled("username"),
    status: titled("status"),
    changeable: titled("changeable"),
    comments: titled("comments"),
    submitted: titles.findIndex((title) => title !== modified && title.startsWith(`${modified.split("(")[0]}(`)),
    email: titles.findIndex((_, index) => /^\S+@\S+$/.test(rows[0]?.cells[index] ?? "")),
  };
}
