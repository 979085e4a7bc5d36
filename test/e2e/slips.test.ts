import { beforeAll, describe, expect, test } from "vitest";
import { addEveryRole, PASSWORD } from "../support/accounts.ts";
import { hasBrowser } from "../support/browser.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { importInto } from "../support/imports.ts";
import { shops } from "../support/northby.ts";
import { openApp, signInAs, wcagViolations } from "../support/screens.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";
import { addAreas } from "../support/wards.ts";

const LOST = Array.from({ length: 8 }, (_, n) => ({ name: `Lost ${n}`, address: `${n + 1} Nowhere Ln` }));

describe.skipIf(!hasBrowser)("people's slips, on any screen", () => {
  const service = serviceOn(ANY_DATABASE);
  const decisions = async () => (await service.api.get("/api/review/decisions")).filter(({ undoneAt }) => !undoneAt);
  const button = (page, name) => page.getByRole("button", { name, exact: true });

  async function as(role, path) {
    const page = await openApp(service.url + path);
    await signInAs(page, role);
    return page;
  }

  /** The second click of a double one, which comes only when the first has done all its work. */
  async function doubleClick(page, control, between) {
    await control.hover();
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      if (clickCount === 1) await between();
    }
  }

  beforeAll(async () => {
    await addAreas(service);
    await importInto(service, "shops", [...shops(20), ...LOST], { key: "name" });
    await importInto(service, "halls", shops(2), { key: "name" });
    await service.api.post("/api/layers/halls/public");
    await addEveryRole(service);
  });

  test("a double click saves one pin, and one Undo takes it away", async () => {
    const page = await as("editor", "/review");
    await page.getByRole("button", { name: "Drop a pin" }).click();
    await page.getByRole("button", { name: "Save the pin" }).dblclick();
    await button(page, /^Undo/).click();
    await button(page, /^Undo/).waitFor({ state: "detached" });
    expect([(await service.api.get("/api/review/decisions")).length, await decisions()]).toEqual([1, []]);
  });

  test("of two people at one address, the second is asked before replacing the first's decision", async () => {
    const path = "/review?address=8+Nowhere+Ln";
    const [first, second] = [await as("editor", path), await as("admin", path)];
    await second.getByRole("button", { name: "Drop a pin" }).click();
    await first.getByRole("button", { name: "Out of town" }).click();
    await first.getByRole("button", { name: "Mark it out of town" }).click();
    await button(first, /^Undo/).first().waitFor();
    await second.getByRole("button", { name: "Save the pin" }).click();
    await button(second, "Keep it").click();
    await second.getByRole("alert").getByText("editor has decided this address meanwhile").waitFor();
    expect((await decisions()).map(({ choice }) => choice.kind)).toEqual(["outside"]);
    await second.getByRole("button", { name: "Save the pin" }).click();
    await button(second, "Use mine").click();
    await expect.poll(async () => (await decisions())[0].choice.kind, PATIENTLY).toBe("pin");
  });

  test("neither a second click nor a held key reaches the next item's button", async () => {
    const page = await as("admin", "/accounts?tab=tokens");
    for (const name of ["a", "b", "c"]) await service.api.post("/api/tokens", { name });
    await page.reload();
    const names = async () => (await service.api.get("/api/tokens")).map(({ name }) => name);
    const dialog = page.getByRole("dialog");
    // The second click falls outside the dialog that the first has opened.
    await doubleClick(page, button(page, "Revoke a"), () => dialog.waitFor());
    await button(dialog, "Revoke").focus();
    await page.keyboard.down("Enter");
    await button(page, "Revoke a").waitFor({ state: "detached" });
    await button(page, "Revoke b").focus();
    await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    expect([await dialog.count(), await names()]).toEqual([0, ["b", "c"]]);
  });

  test("a double click still selects a word and zooms two steps", async () => {
    const page = await as("viewer", "/#14/42.304/-71.09");
    await page.getByRole("button", { name: "Zoom in" }).dblclick({ delay: 50 });
    await page.waitForURL(/#16\//);
    await page.getByRole("heading", { name: "Layers" }).dblclick({ position: { x: 5, y: 5 } });
    expect(await page.evaluate(() => String(getSelection()))).toMatch(/layers/i);
  });

  test("a choice that is not saved is asked about before a link, Back or a reload loses it", async () => {
    const page = await as("editor", "/sources");
    await page.getByRole("link", { name: "Review" }).click();
    await page.getByRole("button", { name: "Correct the text" }).click();
    const typed = page.getByRole("combobox", { name: "The address, corrected" });
    await typed.fill("5 Tannery Walk");
    await typed.press("Enter");
    await expect.poll(() => typed.getAttribute("aria-invalid"), PATIENTLY).toBe("true");

    const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.type()));
    await page.evaluate(() => void setTimeout(() => location.reload()));
    expect(await asked).toBe("beforeunload");
    for (const leave of [
      () => page.getByRole("link", { name: "Sources" }).click(),
      () => page.evaluate(() => history.back()),
    ]) {
      await leave();
      await button(page, "Stay").click();
      expect([new URL(page.url()).pathname, await typed.inputValue()]).toEqual(["/review", "5 Tannery Walk"]);
    }
    await page.evaluate(() => history.back());
    await button(page, "Leave").click();
    await page.getByRole("heading", { name: "Sources" }).waitFor();
  });

  test("a sign-in that expires keeps the open form, which is sent after signing in again", async () => {
    const page = await as("admin", "/accounts");
    await button(page, "Add a person").click();
    const form = page.getByRole("dialog", { name: "Add a person" });
    await form.getByLabel("Name").fill("editor");
    await form.getByRole("textbox", { name: "Password" }).fill(PASSWORD);
    await service.context.db.query("update sessions set expires_at = now() - interval '1 second'");
    await button(form, "Add").click();
    await page.getByText("Your sign-in has ended. Sign in again, and your work").waitFor();
    await page.keyboard.press("Escape");
    expect(await wcagViolations(page)).toEqual([]);
    await signInAs(page, "admin");

    await button(form, "Add").click();
    await expect.poll(() => form.getByLabel("Name").getAttribute("aria-invalid"), PATIENTLY).toBe("true");
    await form.getByLabel("Name").fill("deputy");
    await button(form, "Add").click();
    await page.getByRole("cell", { name: "deputy", exact: true }).waitFor();
  });

  test("a map whose sign-in has expired says so, and does not shrink to the public layers", async () => {
    const page = await as("viewer", "/");
    await page.getByRole("region", { name: "Shops", exact: true }).waitFor();
    await service.context.db.query("delete from sessions");
    await page.evaluate(() => dispatchEvent(new Event("visibilitychange")));
    await page.getByRole("dialog", { name: "Sign in again" }).waitFor();
  });

  test("of two admins at once, one gives up the role only after a question, and the other's demotion shows at once", async () => {
    for (const name of ["first", "second"])
      await service.api.post("/api/users", { name, role: "admin", password: PASSWORD });
    const [first, second] = [await as("first", "/accounts"), await as("second", "/accounts")];
    const roleOf = async (name) => (await service.api.get("/api/users")).find((user) => user.name === name).role;
    await second.getByLabel("Role of first").waitFor();
    await first.getByLabel("Role of second").selectOption("viewer");
    await expect.poll(() => roleOf("second"), PATIENTLY).toBe("viewer");
    await second.getByLabel("Role of first").selectOption("viewer");
    await second.getByText("This screen takes the role admin").waitFor();

    await first.getByLabel("Role of first").selectOption("editor");
    await button(first, "Cancel").click();
    expect([await first.getByLabel("Role of first").inputValue(), await roleOf("first")]).toEqual(["admin", "admin"]);
    await first.getByLabel("Role of first").selectOption("editor");
    await button(first, "Make me an editor").click();
    await first.getByText("This screen takes the role admin").waitFor();
  });

  test("a visitor's map of an earlier date is refused until an admin publishes the history", async () => {
    const visitor = await openApp(`${service.url}/embed?layers=halls&asOf=2099-01-01`);
    await visitor.getByText("its history is not public").waitFor();
    const admin = await as("admin", "/accounts?tab=layers");
    await admin.getByLabel("The history of Halls is published").click();
    await button(admin, "Publish").click();
    await admin.getByRole("dialog").waitFor({ state: "detached" });
    await visitor.reload();
    await visitor.getByText("2 pins").waitFor();
  });

  test("pins that fail to load are not left out in silence", async () => {
    const page = await openApp(service.url);
    await page.route("**/tiles/shops/**", (route) => route.fulfill({ status: 500 }));
    await signInAs(page, "viewer");
    await page.getByText("Pins of Shops are missing").waitFor();
  });

  test("a viewer is offered no way to Review", async () => {
    const page = await as("viewer", "/?layer=shops&table=unpinned");
    await page.getByRole("region", { name: "Table" }).getByText("Lost 0").click();
    await page.getByRole("region", { name: "Location" }).waitFor();
    expect(await page.locator('a[href^="/review"]').count()).toBe(0);
  });

  test("no address, and no screen that fails to load, gives a blank page", async () => {
    const page = await as("viewer", "/");
    for (const [path, words] of [
      ["/sources/100%25", '"100%"'],
      ["/places/100%25", "Cannot load the place"],
      ["/places/%E0%A4%A", "Cannot load the place"],
      ["/100%", "There is nothing at this address"],
    ]) {
      await page.goto(service.url + path);
      await page.getByText(words).waitFor();
    }
    await page.route("**/assets/town-screen-*.js", (route) => route.abort());
    await page.getByRole("link", { name: "Town" }).click();
    await page.getByText("This screen could not be shown").waitFor();
    await page.getByRole("link", { name: "Sources" }).click();
    await page.getByRole("heading", { name: "Sources" }).waitFor();
  });
});
