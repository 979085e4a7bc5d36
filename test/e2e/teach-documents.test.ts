import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { agendaPdf, casesOf, casesPdf, indexed } from "../support/agendas.ts";
import { hasBrowser } from "../support/browser.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { openApp, wcagViolations } from "../support/screens.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";
import { teacherAt } from "../support/teaching.ts";

describe.skipIf(!hasBrowser)("teaching documents", () => {
  const service = serviceOn(ANY_DATABASE);

  test("an index's agendas are taught by clicks, kept as an archive, and opened from a feature", async () => {
    const files = {
      "agenda-june.pdf": await casesPdf(casesOf(50, 10)),
      "agenda-may.pdf": await casesPdf(casesOf(10)),
      "minutes-may.pdf": await casesPdf(casesOf(3, 100)),
    };
    const site = await service.site(indexed(files));
    const page = await openApp(`${service.url}/teach`);
    const teacher = teacherAt(page);
    await teacher.open(`${site.url}/1`);
    await page.getByRole("button", { name: "Only the 2 with “agenda”" }).click();
    await teacher.site.getByRole("img", { name: "Page 1 of 2" }).waitFor();
    await teacher.settled();
    await teacher.click("ZBA-25-110", "Mill");
    await teacher.expectFigures("50 records 50 pins 100% matched");
    expect(await wcagViolations(page)).toEqual([]);

    await page.getByRole("button", { name: "Name and save" }).click();
    await page.getByText("The first page links to 2 documents").waitFor();
    expect(await page.getByRole("button", { name: "Save and run now" }).isDisabled()).toBe(true);
    await page.getByLabel("It lists what is new each time").check();
    await page.getByRole("button", { name: "Save and run now" }).click();
    await page.waitForURL(/\/sources\/zoning-board/);
    const features = async () => (await service.api.get("/layers/zoning-board.geojson").catch(() => ({}))).features;
    await expect.poll(features, PATIENTLY).toHaveLength(60);
    const { definition } = await service.api.get("/api/sources/zoning-board/definition");
    expect(definition).toMatchObject({ start: [`${site.url}/1`], documents: "agenda", archive: true });

    const { id } = (await features()).find(({ properties }) => properties.name === "ZBA-25-159");
    await page.goto(`${service.url}/?layers=zoning-board&layer=zoning-board&feature=${id}`);
    await page.getByRole("button", { name: "Saved document" }).click();
    const saved = page.frameLocator("iframe.saved-page");
    await saved.getByRole("img", { name: "Page 2 of 2" }).waitFor();
    expect(await saved.locator("mark").count()).toBe(4);
  });

  test("a file is uploaded, and values are dragged out of its sentences", async () => {
    const cases = casesOf(6);
    const folder = folderWith({ "agenda.pdf": await agendaPdf("May 6, 2025", cases) });
    const page = await openApp(`${service.url}/teach`);
    const teacher = teacherAt(page);
    await page.getByLabel("A saved page").setInputFiles(join(folder, "agenda.pdf"));
    await teacher.settled();
    const middleOf = async (word, nth) => {
      const { x, y, width, height } = await teacher.site.getByText(word, { exact: true }).nth(nth).boundingBox();
      return [x + width / 2, y + height / 2];
    };
    // Playwright's own drag waits for a script in the frame, which runs none.
    const mouse = await page.context().newCDPSession(page);
    for (const [from, to] of [
      [await middleOf("Kestrel", 0), await middleOf("LLC", 1)],
      [await middleOf("2", 0), await middleOf("St.", 0)],
      [await middleOf("Tern", 0), await middleOf("LLC", 2)],
    ]) {
      for (const [type, [x, y]] of Object.entries({ mousePressed: from, mouseMoved: to, mouseReleased: to })) {
        await mouse.send("Input.dispatchMouseEvent", { type, x, y, button: "left", buttons: 1, clickCount: 1 });
      }
      await teacher.settled();
    }
    await expect
      .poll(() => teacher.lit(0), PATIENTLY)
      .toEqual(expect.arrayContaining(cases.map(({ applicant }) => applicant)));
    await teacher.expectFigures("6 records 6 pins 100% matched");
  });
});
