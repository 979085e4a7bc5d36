import { join } from "node:path";
import PostalMime from "postal-mime";
import sharp from "sharp";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { digest } from "../../server/lib/digest.ts";
import { writeTold } from "../../server/store/digests/subscriptions.ts";
import { addEveryRole, postJson } from "../support/accounts.ts";
import { areasOf } from "../support/areas.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { folderWith } from "../support/folder.ts";
import { importInto } from "../support/imports.ts";
import { startMailServer } from "../support/mail.ts";
import { TOWN } from "../support/northby.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";

const permit = (n, door, more = {}) => ({
  id: `P-${n}`,
  name: `Shop ${n}`,
  address: `${door} Mill Rd`,
  status: "Open",
  owner: `Keeper ${n}`,
  ...more,
});
const FIRST = [permit(1, 10), permit(2, 20), permit(3, 150), permit(4, 160)];

describe("digests", () => {
  const service = serviceOn(ANY_DATABASE, { GEOGLEAN_MAIL_DOMAINS: "town.example" });
  let [mail, layer, path, count] = [undefined, undefined, undefined, 0];
  const load = (rows) => importInto(service, layer, rows, { key: "id" });
  const subscribe = (body) => service.api.post(`${path}/subscriptions`, body);
  const byTable = (text) =>
    service.api.upload(`${path}/subscriptions/table`, [join(folderWith({ "t.csv": text }), "t.csv")], {});
  const received = () =>
    Promise.all(mail.mails.splice(0).map(async ({ to, message }) => ({ ...(await PostalMime.parse(message)), to })));
  const send = async () => ({ ...(await service.api.post(`${path}/send`)), mails: await received() });

  beforeAll(async () => {
    const folder = folderWith({ "wards.geojson": areasOf({ 1: [-71.101, -71.09], 2: [-71.09, -71.079] }, "WARD") });
    await service.api.upload("/api/reference", [join(folder, "wards.geojson")], {
      town: TOWN.name,
      country: TOWN.country,
    });
  });
  beforeEach(async () => {
    mail = await startMailServer();
    service.context.settings.GEOGLEAN_SMTP_URL = mail.url;
    layer = `permits-${++count}`;
    path = `/api/maps/Map ${count}`;
    await load(FIRST);
    await service.api.post("/api/maps", {
      name: `Map ${count}`,
      view: `${service.url}/?layers=${layer}#15/42.3/-71.1`,
    });
  });

  test("each ward's councillor gets one message of what is new there, once", async () => {
    await byTable(
      "Councillors\n\nWard;E-mail\nWard 01;one@town.example\n2;Two@town.example\n1;all@town.example\n2;all@town.example\n",
    );
    expect((await send()).quiet).toHaveLength(3);
    await load([
      permit(1, 10, { status: "Closed" }),
      ...FIRST.slice(1),
      permit(5, 30, { name: "<b>Quay</b> & Co" }),
      permit(6, 170),
    ]);

    const { mails } = await send();
    expect(mails.map(({ to, subject }) => [to, subject])).toEqual([
      ["all@town.example", `Map ${count} in ward 1 and ward 2: 2 new, 1 changed`],
      ["one@town.example", `Map ${count} in ward 1: 1 new, 1 changed`],
      ["two@town.example", `Map ${count} in ward 2: 1 new`],
    ]);
    const { text, html, attachments } = mails[1];
    expect(text).toMatch(
      /1\. <b>Quay<\/b> & Co\n +30 Mill Rd\n.*Map: http\S+feature=\w+#17\/42\.3.*2\. Shop 1\n +10 Mill Rd\n +Status: Closed/s,
    );
    expect(text).not.toContain("Shop 6");
    expect(html).toContain("&lt;b&gt;Quay&lt;/b&gt; &amp; Co");
    expect(await sharp(Buffer.from(attachments[0].content)).metadata()).toMatchObject({ format: "png", width: 1120 });
    expect((await send()).mails).toEqual([]);
  });

  test("news waits for a mail server that is down, and is sent when it falls due", async () => {
    await subscribe({ addresses: ["one@town.example"], every: "day" });
    await load([...FIRST, permit(5, 30)]);
    service.context.settings.GEOGLEAN_SMTP_URL = undefined;
    expect((await send()).failed).toEqual([
      { address: "one@town.example", error: expect.stringContaining("no mail server") },
    ]);
    expect((await service.api.get("/api/maps")).find(({ name }) => name === `Map ${count}`).failing).toBe(1);

    await load([...FIRST.slice(1), permit(5, 30), permit(6, 40)]);
    service.context.settings.GEOGLEAN_SMTP_URL = mail.url;
    service.context.background.keepSchedules();
    await service.context.db.query(
      "update subscriptions set due_at = now() - interval '9 days' where error is not null",
    );
    const subscription = async () => (await service.api.get(`${path}/subscriptions`)).subscriptions[0];
    await expect.poll(subscription, PATIENTLY).toMatchObject({ error: null });
    expect((await received()).map(({ subject }) => subject)).toEqual([`Map ${count}: 2 new, 1 gone`]);
    expect(Date.parse((await subscription()).dueAt) - Date.now()).toBeLessThan(25 * 3_600_000);
  });

  test("the link unsubscribes only when it is confirmed, and a table does not undo that", async () => {
    await byTable("ward,email\n1,one@town.example\n");
    await load([...FIRST, permit(5, 30)]);
    const [{ headers }] = (await send()).mails;
    const url = headers.find(({ key }) => key === "list-unsubscribe").value.slice(1, -1);
    expect(await (await fetch(url)).text()).toContain("<form");
    expect((await service.api.get(`${path}/subscriptions`)).subscriptions[0].unsubscribedAt).toBeNull();
    await fetch(url, { method: "POST", body: new URLSearchParams({ "List-Unsubscribe": "One-Click" }) });

    expect((await byTable("ward,email\n1,one@town.example\n")).notes[0]).toContain("one@town.example unsubscribed");
    await load([...FIRST, permit(5, 30), permit(6, 40)]);
    expect((await send()).mails).toEqual([]);
  });

  test("a wider map makes no news of old features, loses none, and follows its layer's name", async () => {
    const save = (view) => service.api.post("/api/maps", { name: `Map ${count}`, view, replace: true });
    await save(`layers=${layer}&district=1&where.${layer}=status%3DOpen`);
    await subscribe({ addresses: ["one@town.example"] });
    await load([...FIRST, permit(5, 30), permit(6, 40, { status: "Closed" })]);
    await save(`layers=${layer}&where.${layer}=status%3DOpen`);
    await service.api.post(`/api/layers/${layer}/rename`, { name: `renamed-${count}` });
    expect((await send()).mails.map(({ subject }) => subject)).toEqual([`Map ${count}: 1 new`]);
  });

  test("a change that waits is not lost when the map is saved again", async () => {
    await subscribe({ addresses: ["one@town.example"] });
    await load([permit(1, 10, { status: "Closed" }), ...FIRST.slice(1)]);
    await service.api.post("/api/maps", { name: `Map ${count}`, view: `layers=${layer}&district=1`, replace: true });
    expect((await send()).mails.map(({ text }) => text)).toEqual([expect.stringMatching(/1 changed.*Status: Closed/s)]);
    expect((await send()).mails).toEqual([]);
  });

  test("a merged map tells of a business that two sources list once, and says what happened", async () => {
    const other = (rows) => importInto(service, layer, rows, { key: "id", source: `${layer}-other` });
    const cafe = permit(5, 30, { name: "Salty Whale Cafe" });
    await other(FIRST);
    await service.api.post("/api/maps", {
      name: `Map ${count}`,
      view: `layers=${layer}&merged.${layer}=yes`,
      replace: true,
    });
    await subscribe({ addresses: ["one@town.example"] });
    await importInto(service, layer, [...FIRST, cafe], { source: layer });
    await other([...FIRST, cafe]);
    expect((await send()).mails.map(({ text }) => text)).toEqual([
      expect.stringMatching(/: 1 new\n.*Opened · 30 Mill Rd/s),
    ]);
    expect((await send()).mails).toEqual([]);
  });

  test("a subscriber who was stored with marks of their values gets the news since then, once", async () => {
    await subscribe({ addresses: ["one@town.example"] });
    const marks = (status) => [digest("status", status).slice(0, 6)];
    const { features } = await service.api.get(`/layers/${layer}.geojson`);
    const told = {
      [features[0].id]: marks("Pending"),
      [features[1].id]: marks("Open"),
      [features[2].id]: marks("Open"),
      left: [],
    };
    const [{ id }] = (await service.api.get(`${path}/subscriptions`)).subscriptions;
    await writeTold(service.context.db, id, { columns: ["status"], features: told });
    expect((await send()).mails.map(({ subject }) => subject)).toEqual([`Map ${count}: 1 new, 1 changed, 1 gone`]);
    expect((await send()).mails).toEqual([]);
  });

  test.each([
    ["ward,email\n7,one@town.example\n1,two@town.example", 'row 2: "7" is no area'],
    ["ward,email\n1,one@town.example\n2,nobody", 'row 3: "nobody" is not an e-mail address'],
    ["ward,name\n1,Someone", "has no e-mail address"],
    ["street,email\nMill Rd,one@town.example", "names the town's areas"],
  ])("a table is refused whole: %j", async (text, cause) => {
    await expect(byTable(text)).rejects.toThrow(cause);
    expect((await service.api.get(`${path}/subscriptions`)).subscriptions).toEqual([]);
  });

  test("only an admin has private data mailed to an outsider, and the public gets only what is public", async () => {
    const roles = await addEveryRole(service);
    const statusOf = async (role, address, body) =>
      (await postJson(`${service.url}${address}`, body, roles[role])).status;
    const outsider = { addresses: ["press@paper.example"] };
    expect(await statusOf("editor", `${path}/subscriptions`, { ...outsider, private: true })).toBe(403);
    expect(await statusOf("editor", `${path}/subscriptions`, { addresses: ["one@town.example"] })).toBe(200);
    expect(await statusOf("admin", `${path}/subscriptions`, outsider)).toBe(409);
    expect(await statusOf("admin", `${path}/subscriptions`, { ...outsider, private: true })).toBe(200);
    expect(
      await statusOf("editor", "/api/maps", { name: `Map ${count}`, view: "layers=permits-1", replace: true }),
    ).toBe(403);
    await load([...FIRST, permit(5, 30)].map((one) => ({ ...one, note: "Added later" })));
    const [own, granted] = (await send()).mails;
    expect(own.text).toMatch(/Owner: Keeper 5\n +Note: Added later/);
    expect(granted.text).toContain("Shop 5");
    expect(granted.text + granted.html).not.toMatch(/Keeper|Added later/);

    await service.api.post(`/api/layers/${layer}/public`);
    expect(await statusOf("editor", `${path}/subscriptions`, { addresses: ["reader@home.example"] })).toBe(200);
    await load([...FIRST, permit(5, 30), permit(7, 50)].map((one) => ({ ...one, note: "Added later" })));
    const { text, html } = (await send()).mails.find(({ to }) => to === "reader@home.example");
    expect([text.includes("Shop 7"), /Keeper/.test(text + html)]).toEqual([true, false]);
    await service.api.post(`/api/layers/${layer}/private`);
    await load([...FIRST, permit(5, 30), permit(6, 40)].map((one) => ({ ...one, note: "Added later" })));
    expect((await send()).failed).toEqual([
      { address: "reader@home.example", error: `The layer ${layer} is not public.` },
    ]);
  });
});
