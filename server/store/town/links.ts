import { NotFoundError } from "../../model/errors.ts";
import { type SourceSettings, withSettingsRead } from "../../model/source/source.ts";
import type { LinkResult, ShownLink } from "../../model/town/link.ts";
import { asJson, type Sql } from "../db/database.ts";

export interface TownLink extends LinkResult {
  file: string;
  /** As for a source with `data`. */
  settings: SourceSettings;
  leftOut: string[];
  digest: string;
  readAt: Date;
  /** The times of its schedule up to this one are done with. */
  scheduledUntil: Date;
}

export async function listLinks(sql: Sql): Promise<TownLink[]> {
  const links = await sql.query<TownLink>(
    `select file, settings, left_out as "leftOut", digest, outcome, message, read_at as "readAt",
       scheduled_until as "scheduledUntil" from reference_links order by file`,
  );
  return links.map(withSettingsRead);
}

export async function getLink(sql: Sql, file: string): Promise<TownLink> {
  const links = await listLinks(sql);
  const link = links.find((one) => one.file === file);
  if (link) return link;
  const known = links.length ? ` These are: ${links.map((one) => one.file).join(", ")}.` : "";
  throw new NotFoundError(`No file named "${file}" is read from a link.${known}`);
}

export function shownLink({ file, settings, outcome, message, readAt }: TownLink): ShownLink {
  const { data = "", schedule = null, timezone } = settings;
  return { file, host: new URL(data).host, schedule, timezone, outcome, message, readAt };
}

export async function saveLink(
  sql: Sql,
  { file, settings, leftOut, digest, message }: Omit<TownLink, "outcome" | "readAt" | "scheduledUntil">,
): Promise<void> {
  await sql.query(
    `insert into reference_links (file, settings, left_out, digest, outcome, message)
     values ($1, $2, $3, $4, 'loaded', $5) on conflict (file) do update set
       (settings, left_out, digest, outcome, message, read_at, scheduled_until) = ($2, $3, $4, 'loaded', $5, now(), now())`,
    [file, asJson(settings), asJson(leftOut), digest, message],
  );
}

export async function noteReading(sql: Sql, file: string, result: LinkResult & { digest?: string }): Promise<void> {
  await sql.query(
    `update reference_links set outcome = $2, message = $3, digest = coalesce($4, digest), read_at = now(),
       scheduled_until = $5 where file = $1`,
    [file, result.outcome, result.message, result.digest ?? null, new Date()],
  );
}

export async function scheduleLink(
  sql: Sql,
  file: string,
  { schedule, timezone }: Pick<SourceSettings, "schedule" | "timezone">,
): Promise<void> {
  const { settings } = await getLink(sql, file);
  await sql.query("update reference_links set settings = $2, scheduled_until = now() where file = $1", [
    file,
    asJson({ ...settings, schedule, timezone }),
  ]);
}

export async function removeLink(sql: Sql, file: string): Promise<void> {
  await getLink(sql, file);
  await sql.query("delete from reference_links where file = $1", [file]);
}

/** A refresh must not bring back what a person has removed. A file's link goes with its last layer. */
export async function followRemoval(sql: Sql, name: string): Promise<void> {
  await sql.query("delete from reference_links where file not in (select file from reference_layers where live)");
  await sql.query(
    `update reference_links set left_out = (left_out::jsonb || to_jsonb($1::text))::json
     where starts_with($1, file || '#')`,
    [name],
  );
}
