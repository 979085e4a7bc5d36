import { randomUUID } from "node:crypto";
import type { Doubt, MergedView, Vacancy } from "../../model/layer/merged.ts";
import type { Contents } from "../../model/source/run.ts";
import { asJson, type Sql } from "../db/database.ts";
import { deleteInBatches } from "../db/in-batches.ts";

export interface View {
  id: number;
  salt: string;
}

export interface Snapshot extends MergedView {
  grounds: string;
  runs: number[];
  contents: Contents;
  isLatest: boolean;
}

export type NewSnapshot = Omit<Snapshot, "snapshotId" | "isLatest">;

/** A writer that has been silent for so long has died. */
export const LEASE_SECONDS = 30;
const LEASE = `interval '${LEASE_SECONDS} seconds'`;
/** How long changes can be had since a view ended, or a grant was last used. */
const KEPT_DAYS = 400;

/** The view in use, which is made if there is none. It takes over the salt of the layer's others, and so their ids. */
export async function liveView(sql: Sql, layer: string, audience: string): Promise<View> {
  await sql.query(
    `insert into merged_views (layer, audience, salt)
     select $1, $2, coalesce((select salt from merged_views where layer = $1 order by id limit 1), $3)
     on conflict (layer, audience) where ended_at is null do nothing`,
    [layer, audience, randomUUID()],
  );
  const [view] = await sql.query<View>(
    "select id, salt from merged_views where layer = $1 and audience = $2 and ended_at is null",
    [layer, audience],
  );
  return view ?? liveView(sql, layer, audience);
}

export async function hasMergedView(sql: Sql, layer: string): Promise<boolean> {
  return (await sql.query("select from merged_views where layer = $1 limit 1", [layer])).length > 0;
}

export async function endView(sql: Sql, viewId: number): Promise<void> {
  await sql.query(
    "update merged_views set ended_at = clock_timestamp(), doubts = '[]', vacancies = '[]' where id = $1 and ended_at is null",
    [viewId],
  );
}

/** Of the view in use: the snapshot that was made from these grounds. */
export function snapshotOn(sql: Sql, layer: string, audience: string, grounds: string): Promise<Snapshot | undefined> {
  return first(sql, "layer = $1 and audience = $2 and ended_at is null and grounds = $3", [layer, audience, grounds]);
}

export function snapshotById(sql: Sql, layer: string, audience: string, id: number): Promise<Snapshot | undefined> {
  return first(sql, "layer = $1 and audience = $2 and s.id = $3", [layer, audience, id]);
}

/** The last one up to a moment, or the very last. */
export function snapshotBefore(sql: Sql, viewId: number, at?: Date): Promise<Snapshot | undefined> {
  return first(sql, "view_id = $1 and at <= coalesce($2::timestamptz, 'infinity')", [viewId, at ?? null], "at desc");
}

export function snapshotAfter(sql: Sql, viewId: number, at: Date): Promise<Snapshot | undefined> {
  return first(sql, "view_id = $1 and at > $2", [viewId, at], "at");
}

/** The last one of the staff's views that have ended. */
export function formerSnapshot(sql: Sql, layer: string): Promise<Snapshot | undefined> {
  return first(sql, "layer = $1 and audience = '' and ended_at is not null", [layer], "view_id desc, at desc");
}

/** What a view that has since ended was showing at a moment. */
export function snapshotShownAt(sql: Sql, layer: string, audience: string, at: Date): Promise<Snapshot | undefined> {
  const wasLive = "layer = $1 and audience = $2 and begun_at <= $3 and ended_at > $3 and at <= $3";
  return first(sql, wasLive, [layer, audience, at], "at desc");
}

/** Takes the right to write a view's rows, or keeps it for longer. */
export async function takeLease(sql: Sql, viewId: number, writer: string): Promise<boolean> {
  const taken = await sql.query(
    `update merged_views set writer = $2, writing_until = clock_timestamp() + ${LEASE}
     where id = $1 and (writer is null or writer = $2 or writing_until < clock_timestamp()) returning 1`,
    [viewId, writer],
  );
  return taken.length > 0;
}

export async function endLease(sql: Sql, viewId: number, writer: string): Promise<void> {
  await sql.query("update merged_views set writer = null where id = $1 and writer = $2", [viewId, writer]);
}

/** A query that gives a row only while `$2` is the writer of the view `$1`. It keeps the lease for longer. */
export const AS_WRITER = `update merged_views set writing_until = clock_timestamp() + ${LEASE} where id = $1 and writer = $2 returning id`;

/** Shows the rows that have been written. False if another writer has taken over. */
export async function addSnapshot(sql: Sql, writer: string, snapshot: NewSnapshot): Promise<boolean> {
  const { viewId, at, grounds, runs, ...facts } = snapshot;
  const added = await sql.query(
    `with own as (${AS_WRITER})
     insert into merged_snapshots (view_id, at, grounds, runs, facts) select id, $3, $4, $5, $6 from own returning 1`,
    [viewId, writer, at, grounds, runs, asJson(facts)],
  );
  return added.length > 0;
}

export async function saveFindings(sql: Sql, viewId: number, doubts: Doubt[], vacancies: Vacancy[]): Promise<void> {
  await sql.query("update merged_views set doubts = $2, vacancies = $3 where id = $1", [
    viewId,
    asJson(doubts),
    asJson(vacancies),
  ]);
}

export async function readFindings<Kind extends "doubts" | "vacancies">(
  sql: Sql,
  viewId: number,
  kind: Kind,
): Promise<{ doubts: Doubt[]; vacancies: Vacancy[] }[Kind]> {
  const [row] = await sql.query<{ found: string }>(`select ${kind}::text as found from merged_views where id = $1`, [
    viewId,
  ]);
  return JSON.parse(row?.found ?? "[]");
}

const PUBLISHED = "array(select published_run_id from sources s where s.layer = v.layer order by s.id)";

/** The layers that somebody has seen merged, and whose sources have published since. */
export async function layersToMerge(sql: Sql, sourceId?: number): Promise<string[]> {
  const rows = await sql.query<{ layer: string }>(
    `select layer from merged_views v where audience = '' and ended_at is null and followed is distinct from ${PUBLISHED}
       and layer in (select layer from sources where id = coalesce($1, id))`,
    [sourceId ?? null],
  );
  return rows.map(({ layer }) => layer);
}

/** Whether the layer has a merged view. It is marked before it is merged, so one that cannot be is not tried for ever. */
export async function markFollowed(sql: Sql, layer: string): Promise<boolean> {
  const marked = await sql.query(
    `update merged_views v set followed = ${PUBLISHED} where layer = $1 and audience = '' and ended_at is null returning 1`,
    [layer],
  );
  return marked.length > 0;
}

/** Deletes the views of layers that have gone, and those that are too old to be asked about. */
export async function forgetOldViews(sql: Sql): Promise<void> {
  const longAgo = `now() - interval '${KEPT_DAYS} days'`;
  const old = await sql.query<{ id: number }>(
    `update merged_views v set layer = '', ended_at = coalesce(ended_at, now())
     where layer not in (select layer from sources) or ended_at < ${longAgo} or audience <> '' and begun_at < ${longAgo}
       and not exists (select from merged_snapshots where view_id = v.id and made_at > ${longAgo})
     returning id`,
  );
  for (const { id } of old) {
    await sql.query("delete from merged_snapshots where view_id = $1", [id]);
    await deleteInBatches(sql, "merged_rows", "view_id = $1", [id]);
    await sql.query("delete from merged_views where id = $1", [id]);
  }
}

async function first(sql: Sql, condition: string, params: unknown[], order = "at"): Promise<Snapshot | undefined> {
  const [row] = await sql.query<Snapshot & { facts: Partial<Snapshot> }>(
    `select s.id as "snapshotId", view_id as "viewId", at, grounds, runs, facts,
       not exists (select from merged_snapshots later where later.view_id = s.view_id and later.at > s.at) as "isLatest"
     from merged_snapshots s join merged_views v on v.id = s.view_id where ${condition} order by ${order} limit 1`,
    params,
  );
  if (!row) return undefined;
  const { facts, ...snapshot } = row;
  return { ...snapshot, ...facts };
}
