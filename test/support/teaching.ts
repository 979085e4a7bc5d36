import { expect } from "vitest";
import { PATIENTLY } from "./service.ts";

/** The steps of teaching a site, as a person takes them on the Teach screen of a browser `page`. */
export function teacherAt(page) {
  const site = page.frameLocator(".teach-page iframe");
  const button = (name) => page.getByRole("button", { name, exact: true });

  const teacher = {
    site,
    guide: page.getByRole("status", { name: "What to do next" }),
    paging: page.getByRole("status", { name: "The list's pages" }),
    cell: (name) => page.getByLabel(name, { exact: true }),

    async open(url) {
      await page.getByLabel("Address of the page").fill(url);
      await page.keyboard.press("Enter");
      await teacher.settled();
    },

    /** Waits until the page is shown and all that was taught has been learned. */
    async settled() {
      await page.locator('.teach-page[aria-busy="false"]').waitFor();
      await page.locator('.teach-guide[aria-busy="false"]').waitFor();
    },

    /** Clicks each text in turn, at the first place where the site shows it. */
    async click(...texts) {
      for (const text of texts) {
        await site.getByText(text, { exact: true }).first().click();
        await teacher.settled();
      }
    },

    async press(name) {
      await button(name).click();
      await teacher.settled();
    },

    /** The texts that are lit up on the site as values of the nth field. */
    lit: (n) =>
      page.evaluate(
        (name) => [...(document.querySelector("iframe").contentWindow.CSS.highlights.get(name) ?? [])].map(String),
        `field-${n}`,
      ),

    /** Waits for the preview to say this, as in "20 records 19 pins 95% matched". */
    async expectFigures(words) {
      const figures = page.getByRole("group", { name: "Figures" });
      await expect.poll(async () => (await figures.innerText()).replace(/\s+/g, " "), PATIENTLY).toBe(words);
    },

    /** Ends on the source's own screen. `often` and `at` are as the schedule picker shows them. */
    async save({ name, often, at, runsNow = true } = {}) {
      await button("Name and save").click();
      const dialog = page.getByRole("dialog");
      if (name) await dialog.getByRole("textbox", { name: "Name" }).fill(name);
      if (often) await dialog.getByLabel("How often").selectOption({ label: often });
      if (at) await dialog.getByLabel("At", { exact: true }).selectOption(at);
      await button(runsNow ? "Save and run now" : "Save only").click();
      await page.waitForURL(/\/sources\/./);
    },
  };
  return teacher;
}

/** From any screen to a saved and running source. `values` are one record's name, its address, and any more. */
export async function teachSite(page, { url, values, ...saving }) {
  await page.getByRole("navigation", { name: "Screens" }).getByRole("link", { name: "Teach" }).click();
  const teacher = teacherAt(page);
  await teacher.open(url);
  await teacher.click(...values);
  await teacher.save(saving);
}
