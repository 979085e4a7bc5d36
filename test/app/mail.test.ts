import { expect, test } from "vitest";
import { examineMachine } from "../../server/app/doctor/examine-machine.ts";
import { raiseAlert } from "../../server/store/alerts/alerts.ts";
import { ANY_DATABASE } from "../support/databases.ts";
import { startMailServer } from "../support/mail.ts";
import { pagedAnswer, shops } from "../support/northby.ts";
import { PATIENTLY, serviceOn } from "../support/service.ts";

const service = serviceOn(ANY_DATABASE, {}, { empty: true });

/** Raises an alert that goes by mail, and gives its source and what `doctor` says of the mail settings. */
async function alertThrough(url, words = "Trouble") {
  const { db, settings, dataFolder } = service.context;
  settings.GEOGLEAN_SMTP_URL = url;
  const source = await service.source(await service.site(pagedAnswer(shops(3))), {
    notify: { email: "gis@example.org" },
  });
  const { id: runId, sourceId } = await source.crawl();
  await raiseAlert(db, sourceId, { kind: "failed", runId, title: words, body: words }, ["email"]);
  const findings = await examineMachine(settings, dataFolder);
  return { source, doctor: findings.find(({ subject }) => subject === "Alerts") };
}

test("a password goes over TLS", async () => {
  const mail = await startMailServer({ tls: true });
  const { doctor } = await alertThrough(`smtp://gis:s3cret@${mail.host}?tls.rejectUnauthorized=false`);
  await expect.poll(() => mail.mails.length, PATIENTLY).toBe(1);
  expect(doctor.level).toBe("ok");
  expect(mail.logins).toEqual(Array(2).fill({ password: "s3cret", secure: true }));
});

test.each(["", "?ignoreTLS=true&requireTLS=false"])("with no TLS, no password is sent %s", async (query) => {
  const mail = await startMailServer();
  const { source, doctor } = await alertThrough(`smtp://gis:s3cret@${mail.host}${query}`);
  await expect.poll(source.alerts, PATIENTLY).toMatchObject([{ undelivered: [expect.stringContaining("no TLS")] }]);
  expect(doctor).toMatchObject({ level: "problem", text: expect.stringContaining("no TLS") });
  expect([mail.logins, mail.mails]).toEqual([[], []]);
});

test("control characters from a page stay out of mail", async () => {
  const mail = await startMailServer();
  await alertThrough(mail.url, "The shop that rings \u0007 and then clears \u001b[2J the screen");
  await expect.poll(() => mail.mails.length, PATIENTLY).toBe(1);
  expect(mail.mails[0].message).toContain("and then clears");
  expect(mail.mails[0].message).not.toMatch(/=07|=1B|[^\P{Cc}\r\n\t]/u);
});
