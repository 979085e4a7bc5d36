import { existsSync } from "node:fs";
import { statfs, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Checkup } from "../../contract/doctor.ts";
import { fileError, MEGABYTE, packageFile } from "../../lib/files.ts";
import { withScratchFolder } from "../../lib/held-files.ts";
import { VERSION } from "../../lib/version.ts";
import { messageOf } from "../../model/errors.ts";
import type { Settings } from "../../model/settings.ts";
import { withMailer } from "../alerts/mail.ts";
import { ok, problem, type Verdict, warning } from "./finding.ts";

const LOW_DISK_BYTES = 1024 * MEGABYTE;

/** What can be checked with no database. */
export async function examineMachine(settings: Settings, dataFolder: string): Promise<Checkup[]> {
  return [
    { subject: "Program", ...checkProgram() },
    { subject: "Settings", ...checkSettings(settings) },
    { subject: "Data folder", ...(await checkFolder(dataFolder)) },
    { subject: "Temporary folder", ...(await checkFolder(tmpdir())) },
    { subject: "Alerts", ...(await checkAlerts(settings)) },
    ...(settings.GEOGLEAN_OIDC_ISSUER ? [{ subject: "Single sign-on", ...(await checkSignOn(settings)) }] : []),
  ];
}

function checkProgram(): Verdict {
  if (!existsSync(packageFile("dist/web/index.html"))) return problem("The web app is not built. Run `npm run build`.");
  return ok(`geoglean ${VERSION} on Node ${process.versions.node}.`);
}

function checkSettings({ unknown, GEOGLEAN_BASE_URL, GEOGLEAN_CONTACT }: Settings): Verdict {
  const remarks = [
    unknown.length > 0 && `geoglean has no setting named ${unknown.join(" or ")}. Check the spelling.`,
    GEOGLEAN_BASE_URL?.startsWith("http:") && "GEOGLEAN_BASE_URL is not https, so passwords travel in the clear.",
    !GEOGLEAN_CONTACT && "Set GEOGLEAN_CONTACT, so that the sites that you crawl can reach you.",
  ].filter(Boolean);
  return remarks.length ? warning(remarks.join(" ")) : ok("All are valid.");
}

async function checkFolder(folder: string): Promise<Verdict> {
  let existing = folder;
  while (!existsSync(existing) && existing !== dirname(existing)) existing = dirname(existing);
  try {
    await withScratchFolder("probe", (probe) => writeFile(join(probe, "probe"), "probe"), existing);
    const { bavail, bsize } = await statfs(existing);
    const room = `${folder} has ${Math.floor((bavail * bsize) / MEGABYTE).toLocaleString("en")} MB free.`;
    return bavail * bsize < LOW_DISK_BYTES ? warning(`${room} Free some space.`) : ok(room);
  } catch (error) {
    return problem(fileError("write", folder, error).message);
  }
}

async function checkSignOn(settings: Settings): Promise<Verdict> {
  const { callbackOf, discover } = await import("../sign-on/provider.ts");
  return discover(settings).then(
    () => ok(`The provider answers. It must have this redirect address: ${callbackOf(settings)}`),
    (error) => problem(messageOf(error)),
  );
}

async function checkAlerts(settings: Settings): Promise<Verdict> {
  const { GEOGLEAN_SMTP_URL, GEOGLEAN_MAIL_TO, GEOGLEAN_WEBHOOK } = settings;
  if (GEOGLEAN_SMTP_URL) {
    return withMailer(settings, (mailer) => mailer.verify()).then(
      () => ok("The mail server answers."),
      (error) => problem(`Mail cannot be sent. ${messageOf(error)}. Check GEOGLEAN_SMTP_URL.`),
    );
  }
  if (GEOGLEAN_MAIL_TO.length) return problem("GEOGLEAN_MAIL_TO needs a mail server. Set GEOGLEAN_SMTP_URL.");
  if (GEOGLEAN_WEBHOOK) return ok("They go to the webhook.");
  return warning(
    "Nobody is told of a failed crawl, unless its source says whom. Set GEOGLEAN_WEBHOOK or the mail settings.",
  );
}

export async function testAlerts(settings: Settings): Promise<Checkup[]> {
  const { sendTest } = await import("../alerts/deliver.ts");
  const verdicts = await sendTest(settings).then(
    (tested) =>
      tested.map(({ channel, error }) =>
        error ? problem(`By ${channel}: ${error}`) : ok(`It was sent by ${channel}.`),
      ),
    () => [problem("There is nobody to tell. Set GEOGLEAN_WEBHOOK or GEOGLEAN_MAIL_TO.")],
  );
  return verdicts.map((verdict) => ({ subject: "Test message", ...verdict }));
}
