import { beforeAll, describe, expect, test } from "vitest";
import { hasBrowser } from "../support/browser.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { cards, listPage, shops } from "../support/northby.ts";
import { openApp, wcagViolations } from "../support/screens.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";
import { teacherAt } from "../support/teaching.ts";
import { addAreas } from "../support/wards.ts";

describe.skipIf(!hasBrowser)("the Teach screen", () => {
  const service = serviceOn(ANY_DATABASE);
  beforeAll(() => addAreas(service));
  const names = async (layer) =>
    (await service.api.get(`/layers/${layer}.geojson`)).features.map(({ properties }) => properties.name).sort();
  const fieldsOn = (page) =>
    page.getByRole("textbox", { name: "Name of the field" }).evaluateAll((inputs) => inputs.map(({ value }) => value));

  async function teaching(answer) {
    const site = await service.site(answer);
    const page = await openApp(`${service.url}/teach`);
    const teacher = teacherAt(page);
    await teacher.open(`${site.url}/1`);
    return { site, page, teacher };
  }

  test("a page keeps its look and runs nothing; typing teaches it, and a wrong match is rejected", async () => {
    const listed = shops(6).with(4, { name: "Advertise here", address: "1 Mill Rd", note: "Sponsored" });
    const active = `<link rel="stylesheet" href="/look.css"><script>fetch("/ran")</script><img src="/none" onerror="fetch('/ran')">`;
    const { site, page, teacher } = await teaching(
      ({ path }) =>
        ({
          "/1": listPage(listed) + active,
          "/look.css": { headers: { "content-type": "text/css" }, body: "h1 { color: rgb(1, 2, 3) }" },
        })[path],
    );
    const colour = () => teacher.site.locator("h1").evaluate((heading) => getComputedStyle(heading).color);
    await expect.poll(colour, PATIENTLY).toBe("rgb(1, 2, 3)");
    await page.getByRole("button", { name: "Use these records" }).waitFor();
    expect(await wcagViolations(page)).toEqual([]);

    for (const field of ["name", "address"]) {
      await page.getByRole("combobox", { name: `${field} of example 1` }).fill(listed[1][field]);
      await page.keyboard.press("Enter");
    }
    await teacher.expectFigures("6 records 6 pins 100% matched");
    await expect.poll(() => teacher.lit(0), PATIENTLY).toEqual(listed.map(({ name }) => name));
    await teacher.press("Record 5 is not a record");
    await teacher.expectFigures("5 records 5 pins 100% matched");
    await page.getByRole("tab", { name: "XML" }).click();
    await page.getByText("<name>Shop 5</name>").waitFor();
    expect(await wcagViolations(page)).toEqual([]);
    expect(site.paths()).not.toContain("/ran");
  });

  test("a suggestion is taken, and a link followed to teach the detail page", async () => {
    const listed = shops(5).map((shop, n) => ({ ...shop, link: `/shop/${n}` }));
    const detail = (n) => `<h1>Shop ${n}</h1><dl><dt>Owner</dt><dd>Keeper ${n}</dd></dl>`;
    const { teacher } = await teaching(({ path }) =>
      path === "/1" ? listPage(listed) : path.startsWith("/shop/") ? detail(path.slice(6)) : undefined,
    );
    await teacher.press("Use these records");
    await teacher.expectFigures("5 records 5 pins 100% matched");
    await teacher.press("Follow a link for details");
    await teacher.click("Details");
    await teacher.click("Keeper 0");
    await teacher.save({ name: "kept" });
    const records = async () =>
      (await service.api.get("/layers/kept.geojson")).features.map(({ properties }) => Object.values(properties));
    await expect.poll(records, PATIENTLY).toContainEqual(expect.arrayContaining(["Shop 3", "Keeper 3", "matched"]));
  });

  test("a click on a street takes its town, and fields are named after their labels", async () => {
    const entry = ({ name, address, phone }, n) =>
      `<li><h3>${name}</h3><p>${address}<br>${n % 2 ? "Albany, NY" : "Northby, MA"}</p><p>P: ${phone}</p>
       <dl><dt>Owner</dt><dd>Keeper ${n}</dd><dt>2027 licence</dt><dd><b>Class ${n}</b></dd></dl></li>`;
    const { page, teacher } = await teaching(() => `<ul>${shops(4).map(entry).join("")}</ul>`);
    await teacher.click("Shop 0");
    await teacher.site
      .locator("li p")
      .first()
      .click({ position: { x: 10, y: 5 } });
    await teacher.expectFigures("4 records 2 pins 50% matched");
    await teacher.site.getByText("617-555-1000").click({ position: { x: 60, y: 8 } });
    await teacher.settled();
    await teacher.click("Keeper 0", "Class 0");
    expect(await fieldsOn(page)).toEqual(["name", "address", "phone", "owner", "2027_licence"]);
  });

  test("it asks about the record on which rules disagree, and the answer mends the rest", async () => {
    const owners = ["Ana Silva", "Ben Rossi", "Dev Lee, Jr.", "Eli Baker", "Gus Cohen, Jr."];
    const entry = ({ name, address }, n) => `<li><h3>${name}</h3><p>${address}</p><p>${owners[n]}, Owner ${n}</p></li>`;
    const { page, teacher } = await teaching(() => `<ul>${shops(5).map(entry).join("")}</ul>`);
    await teacher.click("Shop 0", "1 Mill Rd");
    await teacher.site.getByText("Ana Silva").evaluate((line) => {
      line.ownerDocument.getSelection().setBaseAndExtent(line.lastChild, 0, line.lastChild, "Ana Silva".length);
    });
    await teacher.site.getByText("Ana Silva").dispatchEvent("mouseup");
    await teacher.guide.getByText("Which is the").waitFor();
    expect(await wcagViolations(page)).toEqual([]);
    await teacher.press("“Dev Lee, Jr.”");
    await expect.poll(() => teacher.lit(2), PATIENTLY).toEqual(expect.arrayContaining(owners));
    await teacher.guide.getByText("5 records").waitFor();
  });

  test("in JSON a third click stays in its record, Shift+Tab keeps the cursor, and a key is the way on", async () => {
    const listed = shops(8);
    const { page, teacher } = await teaching(({ path }) => ({
      json: {
        shops: path === "/1" ? listed.slice(0, 4) : listed.slice(4),
        more: { after: path === "/1" ? "/b" : null },
      },
    }));
    await teacher.click("Shop 0");
    await teacher.cell("address of example 1").first().focus();
    while (!(await page.evaluate(() => document.activeElement.matches("iframe"))))
      await page.keyboard.press("Shift+Tab");
    await teacher.click(listed[0].address, listed[0].note);
    expect(await fieldsOn(page)).toEqual(["name", "address", "note"]);
    expect(
      await page.locator(".teach-table tbody input").evaluateAll((inputs) => inputs.map(({ value }) => value)),
    ).toEqual([listed[0].name, listed[0].address, listed[0].note, "", "", ""]);

    await teacher.press("Name and save");
    await teacher.press("Click the way to the next page");
    await teacher.click("after");
    await teacher.paging.getByText("The second adds 4, such as Shop 4; Shop 5. It is the last.").waitFor();
    expect(await wcagViolations(page)).toEqual([]);
  });

  test.each([
    [
      "a link in words of its own",
      (to) => `<a class="x" href="/a">Back</a> <a class="x" href="/${to}">Onward</a>`,
      "Onward",
    ],
    [
      "a button",
      () => `<button onclick="list.innerHTML += more.innerHTML; this.remove()">Keep going</button>`,
      "Keep going",
    ],
  ])("where the way on is %s, the analyst clicks it and the whole list is crawled", async (_, control, label) => {
    const listed = shops(8);
    const first = `${listPage(listed.slice(0, 4))}${control("b")}<template id="more">${cards(listed.slice(4))}</template>`;
    const { page, teacher } = await teaching(({ path }) => ({ "/1": first, "/b": listPage(listed.slice(4)) })[path]);
    await teacher.click("Shop 0", listed[0].address);
    await teacher.press("Name and save");
    await page.getByRole("textbox", { name: "Name", exact: true }).fill(label);
    await teacher.paging.getByText("No next page was found").waitFor();
    await teacher.press("Click the way to the next page");
    await teacher.click(label);
    await teacher.paging.getByText("adds 4, such as Shop 4").waitFor();
    await page.getByRole("button", { name: "Save and run now" }).dblclick();
    await page.waitForURL(/\/sources\/./);
    await expect.poll(() => names(label), PATIENTLY).toEqual(listed.map(({ name }) => name));
  });

  test("another page is crawled too, and each refusal stands at its field", async () => {
    const { site, page, teacher } = await teaching(
      ({ path }) => ({ "/1": listPage(shops(3)), "/east": listPage(shops(3, 3)) })[path],
    );
    await teacher.click("Shop 0", "1 Mill Rd");
    await teacher.press("Another page");
    await teacher.open(`${site.url}/west`);
    await page.locator('[aria-invalid="true"]').waitFor();
    await teacher.open(`${site.url}/east`);
    await teacher.expectFigures("6 records 6 pins 100% matched");

    await teacher.press("Name and save");
    const name = page.getByRole("textbox", { name: "Name", exact: true });
    await name.fill("a/b");
    await teacher.press("Save only");
    await page.getByText("This must be up to 63 letters").waitFor();
    await name.fill("both");
    await page.keyboard.press("Escape");
    await teacher.save();
    await expect.poll(() => names("both"), PATIENTLY).toEqual(shops(6).map(({ name }) => name));
  });

  test("teaching again outlasts a reload, keeps its key through a rename, and asks before undoing a colleague's change", async () => {
    const source = await service.source(await service.site(() => listPage(shops(8))));
    await source.crawl();
    const ids = Object.values(await source.ids()).sort();
    const page = await openApp(`${service.url}/teach?source=${source.name}`);
    page.on("dialog", (dialog) => dialog.accept());
    const teacher = teacherAt(page);
    await page.getByLabel("Name of the field name").fill("business");
    await page.keyboard.press("Enter");
    await teacher.settled();
    await page.reload();
    await page.getByLabel("Name of the field business").waitFor();

    await source.change({ delayMs: 3 });
    await teacher.press("Name and save");
    await teacher.press("Save and run now");
    await page.getByRole("button", { name: "Save mine" }).click();
    await page.waitForURL(/\/sources\/./);
    const named = async () =>
      (await source.features()).flatMap(({ id, properties }) => (properties.business ? id : [])).sort();
    await expect.poll(named, PATIENTLY).toEqual(ids);
    expect((await service.api.get(`/api/sources/${source.name}/definition`)).definition).toMatchObject({
      key: ["business"],
      delayMs: 3,
    });
  });
});
