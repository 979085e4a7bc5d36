import type { Checkup } from "../../contract/doctor.ts";
import { MEGABYTE } from "../../lib/files.ts";
import { messageOf } from "../../model/errors.ts";
import type { Database, Link } from "../../store/db/database.ts";
import { latestVersion, schemaVersion } from "../../store/db/migrate.ts";
import { askFor, missingGrants } from "../../store/db/privileges.ts";
import { describeEngine, ping } from "../../store/db/upkeep.ts";
import { readBacklog } from "../../store/runs/backlog.ts";
import { ok, problem, type Verdict, warning } from "./finding.ts";

const OLDEST_POSTGRES = 15;

/** Checks the way to the database, its engine and this role's rights. `isUsable` says whether its tables can be read. */
export async function examineDatabase(db: Database): Promise<{ checkups: Checkup[]; isUsable: boolean }> {
  const database = await checkDatabase(db).catch((error) => problem(messageOf(error)));
  const isUsable = database.level === "ok";
  const checkups = [{ subject: "Database", ...database }];
  // The fault is the database's, above.
  const link = await db.link?.().catch(() => undefined);
  if (link) {
    checkups.push({ subject: "Connection", ...checkLink(link) });
    checkups.push({ subject: "Privileges", ...(await checkGrants(db, isUsable)) });
  }
  return { checkups, isUsable };
}

async function checkDatabase(db: Database): Promise<Verdict> {
  const { major, postgis, encoding, isReadOnly } = await describeEngine(db);
  if (major < OLDEST_POSTGRES) return problem(`PostgreSQL ${major} is too old. Use ${OLDEST_POSTGRES} or later.`);
  if (!postgis) return problem(`PostgreSQL ${major} has no PostGIS. Install it.`);
  if (encoding !== "UTF8") return problem(`Its encoding is ${encoding}. Make a database with the encoding UTF8.`);
  if (isReadOnly) return problem("It is read-only, as a replica is. Put the primary server in DATABASE_URL.");
  await ping(db);
  const engine = `${db.kind === "embedded" ? "Embedded " : ""}PostgreSQL ${major} with PostGIS ${postgis}`;
  const version = await schemaVersion(db);
  if (!version) return warning(`${engine}, with no tables yet. The first command that stores anything makes them.`);
  if (version < (await latestVersion())) {
    return warning(`${engine}, as an older geoglean left it. Back it up: the next start upgrades it.`);
  }
  const { databaseBytes, alerts } = await readBacklog(db);
  const waiting = alerts ? ` Alerts not yet delivered: ${alerts}.` : "";
  return ok(`${engine}, ${Math.ceil(databaseBytes / MEGABYTE).toLocaleString("en")} MB.${waiting}`);
}

function checkLink({ isPooled, isInTheClear, searchPath }: Link): Verdict {
  const way = isPooled ? "It is through a pooler, so new work is looked for once a second." : "It is direct.";
  const text = searchPath ? `${way} PostGIS is in another schema, so the search path is ${searchPath}.` : way;
  if (!isInTheClear) return ok(text);
  return warning(`${text} It has no TLS. Unless the network is yours alone, add ?sslmode=verify-full to DATABASE_URL.`);
}

async function checkGrants(db: Database, isUsable: boolean): Promise<Verdict> {
  const grants = await missingGrants(db);
  if (!grants.length) return ok("This role has all that it needs.");
  return isUsable
    ? warning(`Some work, such as an upgrade, may be refused. ${askFor(grants)}`)
    : problem(askFor(grants));
}
