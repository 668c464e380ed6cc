import { stringify } from "csv-stringify/sync";
import { fileWith } from "./course.js";

const BITS = [1, 2, 4, 8, 16, 32];
const tests = BITS.map(
  (bit) =>
    `  - { id: t${bit}, points: ${bit}, checks: [{ check: header, labels: [{ label: Bit${"abcdef"[Math.log2(bit)]} }] }] }`,
);
const RUBRIC = `files: [P6]
deadline: { due: "2015-03-09 18:00", timeZone: America/Denver, late: reject }
tests:
${tests.join("\n")}
`;

/** Out of 63, and quick. Any mark can be made to order, so a mark tells whose work it was for. */
export const markedRubric = () => fileWith(RUBRIC, "rubric.yaml");
export const earning = (mark: number) =>
  `/*\n${BITS.flatMap((bit, index) => (mark & bit ? `Bit${"abcdef"[index]}: yes\n` : [])).join("")}*/\nexport default () => {};\n`;

export const sheetOf = (rows: unknown[][], name = "sheet.csv") => fileWith(stringify(rows), name);

export interface Person {
  /** The LMS's own id. */
  id: number;
  /** The institution's, which may equal somebody's LMS id. */
  number?: number;
  login: string;
  name?: string;
  group?: string;
  hasWork?: boolean;
}

export const canvasSheet = (people: Person[], title = "P6 (77)") =>
  sheetOf([
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title],
    ["    Points Possible", "", "", "", "", "63.00"],
    ...people.map(({ id, number, login, name }) => [name ?? login, id, number, login, "Lab 1", ""]),
  ]);

export const moodleSheet = (people: Person[], { groupTitle = "Group", hasNames = true } = {}) => {
  const hasGroups = people.some(({ group }) => group !== undefined);
  const row = (id: string, name: string, status: string, group: string | undefined, ...rest: string[]) => [
    id,
    ...(hasNames ? [name] : []),
    status,
    ...(hasGroups ? [group] : []),
    ...rest,
  ];
  const titles = ["Grade", "Maximum grade", "Last modified (submission)", "Last modified (grade)"];
  return sheetOf([
    row("Identifier", "Full name", "Status", groupTitle, ...titles),
    ...people.map(({ id, login, name, group, hasWork = true }) => {
      const [status, time] = hasWork
        ? ["Submitted for grading", "Monday, 9 March 2015, 5:00 PM"]
        : ["No submission", "-"];
      return row(`Participant ${id}`, name ?? login, status, group, "", "63.00", time, "-");
    }),
  ]);
};

export const blackboardSheet = (people: Person[], title = "P6 [Total Pts: 63 Score] |1344236") =>
  sheetOf([
    ["Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability", title],
    ...people.map(({ number, login, name }) => [name ?? login, "", login, number, "", "Yes", ""]),
  ]);

export const brightspaceSheet = (people: Person[], title = "P6 Points Grade <Numeric MaxPoints:63>") =>
  sheetOf([
    ["OrgDefinedId", "Username", "Last Name", "First Name", title, "End-of-Line Indicator"],
    ...people.map(({ number, login, name }) => [`#${number ?? ""}`, `#${login}`, name ?? login, "", "", "#"]),
  ]);

/** One attempt's receipt and uploads. `hour` is of the day on which the work is due. */
export function blackboardAttempt({ login, name }: Person, hour: number, files: Record<string, string>, title = "P6") {
  const stem = `${title}_${login}_attempt_2015-03-09-${String(hour).padStart(2, "0")}-00-00`;
  const stored = (file: string) => `${stem}_${file.replaceAll(" ", "20")}`;
  const listing = Object.keys(files).map((file) => `\tOriginal filename: ${file}\n\tFilename: ${stored(file)}\n`);
  const receipt = `Name: ${name ?? login} (${login})\nAssignment: ${title}\nDate Submitted: 9 March 2015 ${hour}:00:00 o'clock MDT\n\nFiles:\n${listing.join("\n")}`;
  return {
    [`${stem}.txt`]: receipt,
    ...Object.fromEntries(Object.entries(files).map(([file, text]) => [stored(file), text])),
  };
}

export const brightspaceFolder = ({ id, login, name }: Person, hour: number) =>
  `${id}-520 - ${name ?? login} - Mar 9, 2015 ${hour % 12 || 12}00 ${hour < 12 ? "AM" : "PM"}`;

/** The marks of a filled-in gradebook, by the cell in the column `key`. */
export function marksIn([header, ...rows]: string[][], key: string) {
  const mark = header.findIndex((title) => /^(P6|Grade$)/.test(title));
  const named = rows.filter((row) => row[header.indexOf(key)] !== "");
  return Object.fromEntries(
    named.map((row) => [row[header.indexOf(key)].replace(/^#|^Participant /, ""), Number(row[mark])]),
  );
}
