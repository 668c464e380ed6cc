import fc from "fast-check";
import { expect, test } from "vitest";
import { gradeDownload } from "../support/course.js";
import {
  blackboardAttempt,
  blackboardSheet,
  brightspaceFolder,
  brightspaceSheet,
  canvasSheet,
  earning,
  markedRubric,
  marksIn,
  moodleSheet,
  type Person,
  sheetOf,
} from "../support/lms-files.js";
import { type Files, scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

interface Team {
  id: number;
  name: string;
  members: Person[];
  /** Each has a mark that no other has. The oldest is first, and all are on time. */
  attempts: { hour: number; mark: number }[];
}

const SIZE = 7;
// Few numbers and fewer names, so that ids of different kinds collide and namesakes are usual.
const numbers = fc.shuffledSubarray([1001, 1002, 1003, 1004, 1005, 1006, 1007, 1008], { minLength: SIZE });
const each = <Value>(value: fc.Arbitrary<Value>) => fc.array(value, { minLength: SIZE, maxLength: SIZE });
const LOGINS = ["s1", "s1_2", "s_1", "p6-s1", "s1-2", "2_s1", "s1_attempt"];
const TEAM_NAMES = ["Team A", "Team_B", "Team A-2", "1002", "R&D", "team 7", "Équipe"];

const classes = (hasGroups: boolean) =>
  fc
    .record({
      ids: numbers,
      studentNumbers: numbers,
      teamIds: numbers,
      logins: fc.shuffledSubarray(LOGINS, { minLength: SIZE }),
      teamNames: fc.shuffledSubarray(TEAM_NAMES, { minLength: SIZE }),
      names: each(fc.constantFrom("student01", "student02", "student03 - b", "student04", "student05")),
      teamOf: each(fc.nat(3)),
      hours: each(fc.subarray([0, 9, 10, 12, 13, 17], { maxLength: 3 })),
    })
    .map((drawn) => {
      const teamOf = (index: number) => (hasGroups ? drawn.teamOf[index] : index);
      const hoursOf = (team: number) =>
        team === teamOf(0) && drawn.hours[team].length === 0 ? [9] : drawn.hours[team];
      const people = drawn.logins.map((login, index) => ({
        id: drawn.ids[index],
        number: drawn.studentNumbers[index],
        login,
        name: drawn.names[index],
        group: hasGroups ? drawn.teamNames[teamOf(index)] : undefined,
        hasWork: hoursOf(teamOf(index)).length > 0,
      }));
      const teams = drawn.teamNames.map((name, team) => ({
        id: drawn.teamIds[team],
        name,
        members: people.filter((_, index) => teamOf(index) === team),
        attempts: hoursOf(team).map((hour, index) => ({ hour, mark: 1 + team * 3 + index })),
      }));
      return { people, teams: teams.filter(({ members, attempts }) => members.length > 0 && attempts.length > 0) };
    });

const latest = ({ attempts }: Team) => earning(attempts.at(-1).mark);
const filesOf = (teams: Team[], files: (team: Team) => Files[]) => scratch(Object.assign({}, ...teams.flatMap(files)));
const rosterOf = (teams: Team[], work: (team: Team) => string | number) =>
  sheetOf([["work", "student"], ...teams.flatMap((team) => team.members.map(({ login }) => [work(team), login]))]);
const squeezed = (name: string) => name.toLowerCase().replaceAll(" ", "_");
const inMoodle = (name: string) => name.replaceAll("_", " ").replaceAll("&", "");

const canvasFiles = (teams: Team[], name: (team: Team) => string) =>
  filesOf(teams, (team) =>
    team.attempts.map(({ mark }, index) => ({
      [`${squeezed(name(team))}_${team.members.at(-1).id}_${880000 + mark}_P6${index ? `-${index}` : ""}.js`]:
        earning(mark),
    })),
  );
const blackboardFiles = (teams: Team[]) =>
  filesOf(teams, ({ members: [first], attempts }) =>
    attempts.map(({ hour, mark }) => blackboardAttempt(first, hour, { "P6.js": earning(mark) }, "P_6_1001_1002")),
  );
const brightspaceFiles = (teams: Team[]) =>
  filesOf(teams, ({ id, members: [first], attempts }) =>
    attempts.map(({ hour, mark }) => ({ [`${brightspaceFolder({ ...first, id }, hour)}/P6.js`]: earning(mark) })),
  );

type Setup = (people: Person[], teams: Team[]) => { download: string; gradebook: string; roster?: string };
const SETUPS: [string, boolean, string, Setup][] = [
  [
    "Canvas",
    false,
    "ID",
    (people, teams) => ({
      download: canvasFiles(teams, ({ members }) => members[0].name),
      gradebook: canvasSheet(people),
    }),
  ],
  [
    "Canvas groups",
    true,
    "ID",
    (people, teams) => ({
      download: canvasFiles(teams, ({ name }) => name),
      gradebook: canvasSheet(people),
      roster: rosterOf(teams, ({ members }) => members.at(-1).id),
    }),
  ],
  [
    "Moodle",
    false,
    "Identifier",
    (people, teams) => ({
      download: filesOf(teams, (team) => [
        { [`${team.members[0].name}_${team.members[0].id}_assignsubmission_file/P6.js`]: latest(team) },
      ]),
      gradebook: moodleSheet(people),
    }),
  ],
  [
    "Moodle groups",
    true,
    "Identifier",
    (people, teams) => ({
      download: filesOf(teams, (team) => [
        { [`${inMoodle(team.name)}_${team.id}_assignsubmission_file/P6.js`]: latest(team) },
      ]),
      gradebook: moodleSheet(people),
    }),
  ],
  [
    "older Moodle groups",
    true,
    "Identifier",
    (people, teams) => ({
      download: filesOf(teams, (team) =>
        team.members.map(({ id, name }) => ({
          [`${inMoodle(team.name)}-${name}_${id}_assignsubmission_file_/P6.js`]: latest(team),
        })),
      ),
      gradebook: moodleSheet(people),
    }),
  ],
  [
    "Blackboard",
    false,
    "Username",
    (people, teams) => ({ download: blackboardFiles(teams), gradebook: blackboardSheet(people) }),
  ],
  [
    "Blackboard groups",
    true,
    "Username",
    (people, teams) => ({
      download: blackboardFiles(teams),
      gradebook: blackboardSheet(people),
      roster: rosterOf(teams, ({ members }) => members[0].login),
    }),
  ],
  [
    "Brightspace groups",
    true,
    "Username",
    (people, teams) => ({
      download: brightspaceFiles(teams),
      gradebook: brightspaceSheet(people),
      roster: rosterOf(teams, ({ id }) => `${id}-520`),
    }),
  ],
  [
    "folders of groups",
    true,
    "ID",
    (people, teams) => ({
      download: filesOf(teams, (team) => [{ [`${team.id}/P6.js`]: latest(team) }]),
      gradebook: canvasSheet(people),
      // A team's number can be that of a student with no work, who gets a 0 only if the roster names them.
      roster: rosterOf(
        [...teams, ...people.flatMap((one) => (one.hasWork ? [] : { ...teams[0], id: 0, members: [one] }))],
        ({ id }) => id || "none",
      ),
    }),
  ],
];

const ownMarks = (people: Person[], teams: Team[], key: string) =>
  Object.fromEntries(
    people.map((person) => [
      key === "Username" ? person.login : person.id,
      teams.find(({ members }) => members.includes(person))?.attempts.at(-1).mark ?? 0,
    ]),
  );
const flags = { rubric: markedRubric(), missing: "zero", similarity: false } as const;
const RUNS = { numRuns: Number(process.env.RUNS ?? 20) };

test.each(SETUPS)("in %s, every student gets the mark of their own work", SOAK, async (_, hasGroups, key, setup) => {
  const property = fc.asyncProperty(classes(hasGroups), async ({ people, teams }) => {
    const { download, ...sheets } = setup(people, teams);
    const { sheet } = await gradeDownload(download, { ...flags, ...sheets });
    expect(marksIn(sheet("gradebook.csv"), key)).toEqual(ownMarks(people, teams, key));
  });
  await fc.assert(property, RUNS);
});

test("in Brightspace, a suggested roster that is passed back unread gives nobody another's mark", SOAK, async () => {
  const property = fc.asyncProperty(classes(false), async ({ people, teams }) => {
    const { out } = await gradeDownload(brightspaceFiles(teams), { ...flags, gradebook: brightspaceSheet(people) });
    const { files, sheet } = await gradeDownload(undefined, { out, roster: `${out}/roster.csv`, similarity: false });
    const written = files.some(([, file]) => file.includes("gradebook.csv"))
      ? marksIn(sheet("gradebook.csv"), "Username")
      : {};
    expect(ownMarks(people, teams, "Username")).toMatchObject(written);
    const unique = people.filter(
      (person) => person.hasWork && !people.some((other) => other !== person && other.name === person.name),
    );
    expect(Object.keys(written)).toEqual(expect.arrayContaining(unique.map(({ login }) => login)));
  });
  await fc.assert(property, RUNS);
});
