import { describe, expect, test } from "vitest";
import { hasBrowser } from "../support/browser.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { doorAt, listPage, shops } from "../support/northby.ts";
import { openApp, wcagViolations } from "../support/screens.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";

describe.skipIf(!hasBrowser)("in a browser", () => {
  const service = serviceOn(ANY_DATABASE);

  async function crawled(records, keys) {
    const listed = { records };
    const site = await service.site(({ path }) => (path === "/1" ? listPage(listed.records) : undefined));
    const source = await service.source(site, keys);
    await source.crawl();
    return Object.assign(listed, source);
  }

  test("the queue is worked through by keyboard alone", async () => {
    const odd = {
      A: "14 Ulker St",
      B: "14 Ulker St",
      C: "2 Wharf Rd",
      D: "3 Zed Ct",
      E: "4 <b>Far</b> Rd",
      F: "5 Yew Tree Ln",
    };
    const source = await crawled([...shops(5), ...Object.entries(odd).map(([name, address]) => ({ name, address }))]);
    const pins = async () =>
      Object.fromEntries((await source.features()).map((f) => [f.properties.name, f.geometry?.coordinates]));
    const page = await openApp(`${service.url}/review`);
    const reach = (address) => page.getByRole("heading", { name: address, exact: true }).waitFor();
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const confirm = (name) => page.getByRole("button", { name }).and(page.locator(":focus")).press("Enter");

    await reach("14 Ulker St");
    await press("1");
    expect(await wcagViolations(page)).toEqual([]);
    await confirm("Pin it here");

    await reach("2 Wharf Rd");
    await press("c");
    await page.getByLabel("The address, corrected").and(page.locator(":focus")).fill("2 Quay St");
    await page.getByText("Found at 2 Quay St").waitFor();
    await press("Enter");

    await reach("3 Zed Ct");
    await press("p", "ArrowRight", "Shift+ArrowUp");
    await confirm("Save the pin");

    await reach("4 <b>Far</b> Rd");
    await press("o");
    await confirm("Mark it out of town");

    await reach("5 Yew Tree Ln");
    await press("a");
    await page.getByLabel("Which the town's files call").and(page.locator(":focus")).fill("Dock St");
    await press("Enter");
    await page.getByText("No address is waiting").waitFor();
    expect(await pins()).toMatchObject({
      A: doorAt(14, 1),
      B: doorAt(14, 1),
      C: doorAt(2, 2),
      D: expect.any(Array),
      E: undefined,
      F: doorAt(5, 4),
    });

    await press("u");
    await reach("5 Yew Tree Ln");
    expect((await pins()).F).toBeUndefined();
    await page.getByRole("tab", { name: "Decided" }).click();
    await page.getByText(/^Marked out of town by .+, \d/).waitFor();
    expect(await wcagViolations(page)).toEqual([]);
  });

  test("a source shows its differences, and a held run why, until a person publishes it", async () => {
    const source = await crawled(shops(12), { name: "corner shops" });
    source.records = shops(12).with(3, { ...shops(12)[3], note: "<i>Closed</i>" });
    const page = await openApp(`${service.url}/sources`);
    await page.getByRole("link", { name: "Corner shops", exact: true }).waitFor();
    expect(await wcagViolations(page)).toEqual([]);
    await page.getByRole("link", { name: "Corner shops", exact: true }).click();
    await page.getByRole("heading", { name: "Corner shops" }).waitFor();
    await page.getByRole("button", { name: "Run now" }).click();
    expect(await page.locator("ins").innerText()).toBe("<i>Closed</i>");
    expect(await page.locator("del").innerText()).toBe("Open since 1903");

    source.records = shops(3);
    await page.getByRole("button", { name: "Run now" }).click();
    await page.getByText("The number of records fell from 12 to 3.").waitFor();
    expect(await wcagViolations(page)).toEqual([]);
    await page.getByRole("button", { name: "Publish anyway" }).click();
    const publish = page.getByRole("dialog").getByRole("button", { name: "Publish", exact: true });
    await publish.waitFor();
    expect(await wcagViolations(page)).toEqual([]);
    await publish.press("Enter");
    await page.getByText("published by a person").waitFor();

    await page.getByRole("button", { name: "Settings" }).click();
    await page.getByRole("dialog").getByRole("combobox").first().selectOption("daily");
    expect(await wcagViolations(page)).toEqual([]);
    await page.getByRole("button", { name: "Save" }).click();
    await page
      .getByText(/^Every day at/)
      .last()
      .waitFor();
    await expect
      .poll(async () => (await service.api.get("/api/sources/corner%20shops")).schedule, PATIENTLY)
      .toMatch(/\* \* \*$/);

    await page.getByRole("button", { name: "More actions" }).click();
    await page.getByRole("menuitem", { name: "Remove" }).click();
    await page.getByLabel("to confirm").fill("corner shops");
    await page.getByRole("button", { name: "Remove for good" }).click();
    await page.getByRole("heading", { name: "Sources", exact: true }).waitFor();
    await expect(source.features()).rejects.toThrow("no layer");
  });
});
