import { readDecimal, type Sheet, titleKey } from "../../io/csv.js";
import { InputError } from "../../io/input-error.js";

/** Moodle's titles in English, German, French and Spanish. In other languages their shape gives them away. */
const TITLES = {
  identifier: ["Identifier", "ID", "Identifiant", "Identificador"],
  name: ["Full name", "Vollständiger Name", "Nom complet", "Nombre completo"],
  idNumber: ["ID number", "ID-Nummer", "Numéro d'identification", "Número de ID"],
  username: ["Username", "Anmeldename", "Nom d'utilisateur", "Nombre de usuario"],
  status: ["Status", "Statut", "Estado"],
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
  const titled = (key: keyof typeof TITLES): number =>
    titles.findIndex((title) => TITLES[key].map(titleKey).includes(title));
  const holding = (test: (cell: string, index: number) => boolean): number =>
    titles.findIndex((_, index) => rows.length > 0 && rows.every(({ cells }) => test(cells[index] ?? "", index)));
  const orElse = (index: number, other: number): number => (index >= 0 ? index : other);
  const grade = gradeColumn(titles);
  const modified = titles.find((title) => title.endsWith(`(${titles[grade]})`)) ?? "";
  const identifier = orElse(
    titled("identifier"),
    holding((cell) => PARTICIPANT.test(cell)),
  );
  const maximum = orElse(
    titled("maximum"),
    holding((cell, index) => index === grade + 1 && readDecimal(cell) !== undefined),
  );
  const place = { file, line: header.line };
  if (identifier < 0) throw new InputError('the column "Identifier" is missing', place);
  if (maximum < 0) throw new InputError('the column "Maximum grade" is missing. Moodle must grade in points.', place);
  return {
    identifier,
    maximum,
    grade,
    name: orElse(titled("name"), identifier + 1),
    idNumber: titled("idNumber"),
    username: titled("username"),
    status: titled("status"),
    changeable: titled("changeable"),
    comments: titled("comments"),
    submitted: titles.findIndex((title) => title !== modified && title.startsWith(`${modified.split("(")[0]}(`)),
    email: titles.findIndex((_, index) => /^\S+@\S+$/.test(rows[0]?.cells[index] ?? "")),
  };
}
