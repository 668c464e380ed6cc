import { applesAssignment } from "./assignments/apples/assignment.js";
import { doorPrintingAssignment } from "./assignments/door-printing/assignment.js";
import { routeAssignment } from "./assignments/route/assignment.js";
import { walkingAssignment } from "./assignments/walking/assignment.js";
import type { Catalogue } from "./grader/assignment.js";
import { LANGUAGES, OTHER_LANGUAGES } from "./languages/languages.js";

export const CATALOGUE: Catalogue = {
  languages: LANGUAGES,
  otherLanguages: OTHER_LANGUAGES,
  assignments: [doorPrintingAssignment, walkingAssignment, routeAssignment, applesAssignment],
  usualRubric: "chihiro",
};
