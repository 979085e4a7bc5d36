import type { Checkup } from "../../contract/doctor.ts";
import { SECRET_PLACEHOLDER } from "../../crawl/credentials.ts";
import { findChromium } from "../../crawl/find-chromium.ts";
import type { Settings } from "../../model/settings.ts";
import { listAccounts } from "../../store/access/accounts.ts";
import { publicLayers } from "../../store/access/public-layers.ts";
import type { Database } from "../../store/db/database.ts";
import { listSources, type Source } from "../../store/sources/sources.ts";
import { listReference } from "../../store/town/reference.ts";
import { healthOf } from "../alerts/health.ts";
import { examineDatabase } from "./examine-database.ts";
import { ok, problem, type Verdict, warning } from "./finding.ts";

/** Checks the database and what is in it, and changes nothing. */
export async function examineData(db: Database, settings: Settings): Promise<Checkup[]> {
  const { checkups, isUsable } = await examineDatabase(db);
  if (!isUsable) return checkups;
  const sources = await listSources(db);
  return [
    ...checkups,
    { subject: "Access", ...(await checkAccess(db, settings)) },
    { subject: "Reference", ...(await checkReference(db)) },
    { subject: "Sources", ...(await checkSources(db, sources, settings)) },
  ];
}

async function checkAccess(db: Database, { GEOGLEAN_BASE_URL }: Settings): Promise<Verdict> {
  const { length } = await listAccounts(db);
  if (length) return ok(`Accounts: ${length}. Public layers: ${(await publicLayers(db)).join(", ") || "none"}.`);
  if (GEOGLEAN_BASE_URL) return problem("GEOGLEAN_BASE_URL needs an account. Make one with `geoglean user add`.");
  return ok("There is no account, so only this machine is served.");
}

async function checkReference(db: Database): Promise<Verdict> {
  const entries = (await listReference(db)).reduce((sum, layer) => sum + layer.entryCount, 0);
  if (entries) return ok(`${entries.toLocaleString("en")} entries.`);
  return warning("There is none, so nothing gets a pin. Add the town's addresses with `geoglean reference add`.");
}

async function checkSources(db: Database, sources: Source[], settings: Settings): Promise<Verdict> {
  const needs = sources.flatMap((source) => lacks(source, settings).map((what) => `${source.name} needs ${what}.`));
  if (needs.length) return problem(needs.join(" "));
  const troubles: string[] = [];
  for (const source of sources) {
    const { name, state } = await healthOf(db, source);
    if (["held", "failed", "overdue", "discarded", "incomplete", "shrinking"].includes(state))
      troubles.push(`${name} (${state})`);
  }
  if (troubles.length) return warning(`Look at ${troubles.join(", ")} with \`geoglean status\`.`);
  return ok(sources.length ? `${sources.length}, and none is in trouble.` : "There are none yet.");
}

function lacks({ settings: source }: Source, { secrets, GEOGLEAN_CHROMIUM }: Settings): string[] {
  const texts = JSON.stringify([source.headers, source.cookies, source.query, source.notify]);
  const quoted = new Set([...texts.matchAll(SECRET_PLACEHOLDER)].map(([, name = ""]) => name));
  const missing = [...quoted].filter((name) => !secrets.has(name)).map((name) => `the variable ${name}`);
  return source.render && !findChromium(GEOGLEAN_CHROMIUM) ? [...missing, "Chromium, Chrome or Edge"] : missing;
}
