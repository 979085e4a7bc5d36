import { XMLParser, XMLValidator } from "fast-xml-parser";
import { expect, test } from "vitest";
import { raiseOverdueAlerts } from "../../server/app/alerts/health.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { startMailServer } from "../support/mail.ts";
import { doorAt, pagedAnswer, shops } from "../support/northby.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE);
const HOUR_MS = 3_600_000;

test("a held run goes to the webhook, to e-mail and to the feed", async () => {
  const [site, hook, mail] = [
    await service.site(pagedAnswer(shops(80))),
    await service.site(() => "ok"),
    await startMailServer(),
  ];
  service.context.settings.GEOGLEAN_SMTP_URL = mail.url;
  const source = await service.source(site, { notify: { webhook: hook.url, email: "gis@example.org" } });
  await source.crawl();
  site.answer = pagedAnswer([]);
  const title = `${source.name}: run ${(await source.crawl()).id} is held`;

  await expect.poll(() => [hook.log[0]?.body, mail.mails.length], PATIENTLY).toEqual([expect.any(String), 1]);
  expect(JSON.parse(hook.log[0].body)).toMatchObject({ kind: "held", source: source.name, title });
  expect(mail.mails).toEqual([
    { to: "gis@example.org", message: expect.stringContaining(`Subject: [geoglean] ${title}`) },
  ]);
  const feed = await (await service.api.open(`/alerts.atom?source=${source.name}`)).text();
  expect(new XMLParser().parse(feed).feed.entry).toMatchObject({ title, content: expect.stringContaining("had 80") });
});

test("a webhook that is down is tried again", async () => {
  const [site, hook] = [await service.site(() => undefined), await service.site(() => ({ status: 500 }))];
  const source = await service.source(site, { notify: { webhook: hook.url } });
  await source.crawl();
  await expect
    .poll(source.alerts, PATIENTLY)
    .toMatchObject([{ kind: "failed", undelivered: ["webhook: The webhook answered 500."] }]);
  hook.answer = () => "ok";
  await service.context.db.query("update deliveries set due_at = now() where due_at is not null");
  await expect.poll(source.alerts, PATIENTLY).toMatchObject([{ undelivered: [] }]);
  expect(hook.log).toHaveLength(2);
});

test("changes in the chosen area are told, as text, and those outside it are not", async () => {
  const site = await service.site(pagedAnswer(shops(10)));
  const [lon, lat] = doorAt(100, 0);
  const source = await service.source(site, { notify: { area: { lon, lat, radiusMetres: 50 } } });
  await source.crawl();
  site.answer = pagedAnswer([
    ...shops(10),
    { name: "<b>In]]>", address: "101 Mill Rd" },
    { name: "Out", address: "101 Dock St" },
  ]);
  await source.crawl();
  expect(await source.alerts()).toMatchObject([{ kind: "area", body: "added: <b>In]]> (101 Mill Rd)" }]);
  expect(XMLValidator.validate(await (await service.api.open("/alerts.atom")).text())).toBe(true);
  await expect(source.change({ notify: { area: "Nowhere" } })).rejects.toThrow("not a district of the town");
});

test("a lapse gives one overdue alert, and a paused source none", async () => {
  const site = await service.site(pagedAnswer(shops(3)));
  const [source, paused] = [
    await service.source(site, { schedule: "0 3 * * *" }),
    await service.source(site, { schedule: "0 3 * * *" }),
  ];
  await service.api.post(`/api/sources/${paused.name}/pause`);
  await source.crawl();
  await raiseOverdueAlerts(service.context, new Date(Date.now() + 5 * HOUR_MS));
  expect(await source.alerts()).toEqual([]);
  for (const hours of [31, 60]) await raiseOverdueAlerts(service.context, new Date(Date.now() + hours * HOUR_MS));
  expect([await source.alerts(), await paused.alerts()]).toMatchObject([[{ kind: "overdue" }], []]);
});

test("a webhook passes the guard", async () => {
  const [site, hook] = [await service.site(() => undefined), await service.site(() => "ok")];
  service.context.settings.GEOGLEAN_ALLOW_HOSTS = [new URL(site.url).host];
  const source = await service.source(site, { notify: { webhook: hook.url } });
  await source.crawl();
  await expect
    .poll(source.alerts, PATIENTLY)
    .toMatchObject([{ undelivered: [expect.stringContaining("private address")] }]);
  expect(hook.log).toEqual([]);
});
