import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { dashboardPage } from "../../src/course/export/dashboard.js";
import { openPage } from "../support/browser.js";
import { download, fileWith, gradeDownload, HALF_RIGHT, zipOf } from "../support/course.js";
import { CORRECT, loadRubric } from "../support/grading.js";
import { describeWith } from "../support/programs.js";
import { SOAK } from "../support/soak.js";

describeWith("chromium", "the dashboard", () => {
  const canvas = () => gradeDownload(download("canvas"), { gradebook: download("canvas-export.csv"), column: "P6" });
  const idsOn = (page) => page.locator("tbody td:nth-child(2)").allTextContents();

  test("shows the spread, the pass rates and what needs a person, offline", async () => {
    const { page, problems } = await openPage(join((await canvas()).out, "index.html"));
    expect(await page.locator("dd").allTextContents()).toEqual(["66", "80", "100", "1"]);
    expect(await page.locator(".rate .number").allTextContents()).toContain("60%");
    expect(await page.locator("#attention").innerText()).toMatch(/to-do\.txt.*student09.*student05.*20% off/s);
    await page.getByRole("button", { name: "full marks: 2 students" }).click();
    expect(await idsOn(page)).toEqual(["4101", "4109"]);
    await page.getByRole("button", { name: /^test1/ }).click();
    expect(await idsOn(page)).toEqual(["4103", "4104"]);
    expect(problems).toEqual([]);
  });

  test("searches, sorts, and links to a replay of each mistake", SOAK, async () => {
    const { page, problems } = await openPage(join((await canvas()).out, "index.html"));
    await page.getByRole("button", { name: "Marks", exact: true }).click();
    expect(await idsOn(page)).toEqual(["4104", "4103", "4102", "4101", "4109"]);
    await page.getByRole("searchbox").fill("LATE");
    expect(await idsOn(page)).toEqual(["4102"]);
    await page.getByRole("link", { name: "Example: student03 (4103) on test1" }).click();
    await page.locator("canvas").first().waitFor();
    expect([page.url(), problems]).toEqual([expect.stringMatching(/replays\/4103\.html#test1$/), []]);
  });

  test("shows, sorts and finds sections and groups, where there are any", SOAK, async () => {
    const flags = { gradebook: download("canvas-export.csv"), column: "P6", roster: download("roster.csv") };
    const { page } = await openPage(join((await gradeDownload(download("canvas"), flags)).out, "index.html"));
    expect((await page.locator("#students th").allTextContents()).slice(1, 5)).toEqual([
      "Id",
      "Section",
      "Group",
      "Marks",
    ]);
    await page.getByRole("button", { name: "Section" }).click();
    expect(await page.locator("tbody td:nth-child(3)").allTextContents()).toEqual([
      "",
      "Lab 1",
      "Lab 1",
      "Lab 2",
      "Lab 2",
      "Lab 2",
    ]);
    await page.getByRole("searchbox").fill("4101");
    expect(await idsOn(page)).toEqual(["4101", "4105"]);
    const plain = await openPage(join((await gradeDownload(download("canvas"))).out, "index.html"));
    expect(await plain.page.locator("#students th").allTextContents()).not.toContain("Section");
  });

  test("keeps names and code as text, side by side and in links", SOAK, async () => {
    const name = `"><img src=x onerror=alert(1)>#?%`;
    const copy = `${CORRECT.js}// </script><script>alert(1)</script>\n`;
    const zip = zipOf({
      [`${name}/P6.js`]: copy,
      "student02/P6.js": CORRECT.js,
      "student03/P6.js": HALF_RIGHT.slice(0, 60),
    });
    const { page, problems } = await openPage(
      join((await gradeDownload(fileWith(zip, "class.zip"))).out, "index.html"),
    );
    await page.locator("#similarity summary").first().click();
    await page.locator(".listing mark").first().waitFor();
    expect(await page.locator(".listing").allTextContents()).toEqual([copy, CORRECT.js]);
    expect(await page.locator("img").count()).toBe(0);
    await page.locator("tbody").getByRole("link", { name }).click();
    await page.locator("canvas").first().waitFor();
    expect([await page.title(), problems]).toEqual([expect.stringContaining(name), []]);
  });

  const pageOf = async (people: string[][]) => {
    const { submissions } = (await canvas()).results;
    const reports = people.map(([id, name, late]) => ({ ...submissions[late ? 1 : 0], id, name }));
    return openPage(fileWith(dashboardPage(reports, await loadRubric("chihiro"), { concerns: [] }), "index.html"));
  };

  test("finds a word from its start, in plain letters, and puts 9 before 10", SOAK, async () => {
    // These are words that stand in for names.
    const { page } = await pageOf([
      ["10", "Slater"],
      ["100", "Łukasz Straße"],
      ["11", "Later Işık"],
      ["9", "Ørn 迷路花", "late"],
    ]);
    expect(await idsOn(page)).toEqual(["9", "10", "11", "100"]);
    const finds = {
      late: "9",
      lukasz: "100",
      STRASSE: "100",
      "luk str": "100",
      isik: "11",
      orn: "9",
      路: "9",
      slat: "10",
      ater: "",
    };
    for (const [search, id] of Object.entries(finds)) {
      await page.getByRole("searchbox").fill(search);
      expect([search, (await idsOn(page)).join()]).toEqual([search, id]);
    }
  });

  test("shows the top of the table after a sort", SOAK, async () => {
    const { page } = await pageOf(Array.from({ length: 80 }, (_, id) => [`${id}`, `student${id}`]));
    await page.locator(".scroller").evaluate((box) => box.scrollTo(0, 900));
    await page.getByRole("button", { name: "Name" }).dblclick();
    expect([await page.locator(".scroller").evaluate((box) => box.scrollTop), (await idsOn(page))[0]]).toEqual([
      0,
      "79",
    ]);
  });

  test("comes back as it was left, with its filter, search and order", SOAK, async () => {
    const { page } = await openPage(join((await canvas()).out, "index.html"));
    await page.getByRole("button", { name: "full marks: 2 students" }).click();
    await page.getByRole("searchbox").fill("js");
    await page.getByRole("button", { name: "Id", exact: true }).dblclick();
    await page.getByRole("link", { name: "Students" }).click();
    await page.locator("tbody a").first().click();
    await page.locator("canvas").first().waitFor();
    await page.goBack();
    await page.getByRole("button", { name: "Remove the filter: full marks" }).waitFor();
    expect([await idsOn(page), await page.getByRole("searchbox").inputValue()]).toEqual([["4109", "4101"], "js"]);
  });

  test("opens a pair at its first match, and leads from a block to its partner", SOAK, async () => {
    const helpers = [
      "function a(list) {\n  for (const [x, y] of list) if (x > y * 2) return [y, x, x + y];\n  return [];\n}\n",
      "function b(text) {\n  try { return JSON.parse(text).rows.map((row) => row.length - 1); }\n  catch { return null; }\n}\n",
    ];
    const gap = "\n".repeat(70);
    const zip = zipOf({
      "student01/P6.js": `${gap}${helpers[0]}${gap}${helpers[1]}`,
      "student02/P6.js": `${gap}${gap}${helpers[1]}${gap}${helpers[0]}`,
      "student03/P6.js": CORRECT.js,
    });
    const { page } = await openPage(join((await gradeDownload(fileWith(zip, "class.zip"))).out, "index.html"));
    const inView = () =>
      page
        .locator(".listing")
        .evaluateAll((boxes) =>
          boxes.map(
            (box) =>
              [...box.querySelectorAll("mark")].find(
                ({ offsetTop }) => offsetTop >= box.scrollTop && offsetTop < box.scrollTop + box.clientHeight,
              )?.textContent,
          ),
        );
    await page.locator("#similarity summary").first().click();
    await expect.poll(inView).toEqual(["function a(list) {\n", "function a(list) {\n"]);
    await page.locator(".blocks button").nth(1).click();
    expect(await inView()).toEqual(["function b(text) {\n", "function b(text) {\n"]);
  });

  test("draws 100 rows of 3,000 students, and finds any of them", SOAK, async () => {
    const { submissions } = (await canvas()).results;
    const reports = Array.from({ length: 3000 }, (_, id) => ({
      ...submissions[id % 5],
      id: `s${id}`,
      name: `Zoë ${id}`,
    }));
    const file = fileWith(dashboardPage(reports, await loadRubric("chihiro"), { concerns: [] }), "index.html");
    const { page } = await openPage(file);
    expect(readFileSync(file).length).toBeLessThan(600_000);
    expect(await idsOn(page)).toHaveLength(100);
    await page.getByRole("searchbox").fill("zoe 2999");
    expect(await idsOn(page)).toEqual(["s2999"]);
  });
});
