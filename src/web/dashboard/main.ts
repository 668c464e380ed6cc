import type { DashboardData } from "../../course/export/dashboard.js";
import { counted } from "../../text/words.js";
import { element, embeddedData } from "../element.js";
import { classPanels, navigationTo } from "./all-panels.js";
import { StudentLinks } from "./student-links.js";

const data = embeddedData<DashboardData>();
const links = new StudentLinks(data.students, ({ file }, { folder = "replays", test }) => {
  return `${folder}/${encodeURIComponent(file)}.html${test === undefined ? "" : `#${encodeURIComponent(test)}`}`;
});
const panels = classPanels(data, links);

const about = `${counted(data.students.length, "submission")}. For staff only: it shows the final tests.`;
const heading = [element("h1", {}, data.title), element("p", { class: "quiet" }, about)];
document.body.append(element("header", {}, ...heading, navigationTo(panels)), element("main", {}, ...panels));
