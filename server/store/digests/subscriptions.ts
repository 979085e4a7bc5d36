import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { Subscription } from "../../model/layer/saved-map.ts";
import { asJson, type Sql } from "../db/database.ts";

/** With what only its own messages may show. */
export type OwnSubscription = Subscription & { token: string; origin: string };

const SUBSCRIPTION = `id, map_id as "mapId", address, areas, every, audience, granted, due_at as "dueAt",
  sent_at as "sentAt", error, added_by as "addedBy", unsubscribed_at as "unsubscribedAt"`;
/** Far longer than writing and sending one message takes. */
const CLAIM_MINUTES = 15;

export function listSubscriptions(sql: Sql, mapId: number): Promise<Subscription[]> {
  return sql.query(`select ${SUBSCRIPTION} from subscriptions where map_id = $1 order by address`, [mapId]);
}

/** An address that is subscribed already keeps its token, and so its earlier messages' links. */
export async function putSubscription(
  sql: Sql,
  one: Omit<OwnSubscription, "id" | "sentAt" | "error" | "unsubscribedAt">,
  told: unknown,
): Promise<void> {
  const { mapId, address, areas, every, audience, granted, origin, token, dueAt, addedBy } = one;
  await sql.query(
    `insert into subscriptions (map_id, address, areas, every, audience, granted, origin, token, due_at, added_by, told)
     values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
     on conflict (map_id, address) do update set areas = $3, every = $4, audience = $5, granted = $6, origin = $7,
       due_at = least($9, subscriptions.due_at), added_by = $10, told = $11, error = null`,
    [mapId, address, asJson(areas), every, audience, asJson(granted), origin, token, dueAt, addedBy, await pack(told)],
  );
}

export async function removeSubscription(sql: Sql, mapId: number, address: string): Promise<boolean> {
  const text = "delete from subscriptions where map_id = $1 and address = lower($2) returning 1";
  return (await sql.query(text, [mapId, address])).length > 0;
}

export async function findByToken(sql: Sql, token: string): Promise<Subscription | undefined> {
  return (await sql.query<Subscription>(`select ${SUBSCRIPTION} from subscriptions where token = $1`, [token]))[0];
}

export async function markUnsubscribed(sql: Sql, id: number): Promise<void> {
  await sql.query("update subscriptions set unsubscribed_at = coalesce(unsubscribed_at, now()) where id = $1", [id]);
}

export async function readTold<Told>(sql: Sql, id: number): Promise<Told | undefined> {
  const [row] = await sql.query<{ told: Uint8Array }>("select told from subscriptions where id = $1", [id]);
  return row && JSON.parse(String(await promisify(gunzip)(row.told)));
}

export async function writeTold(sql: Sql, id: number, told: unknown): Promise<void> {
  await sql.query("update subscriptions set told = $2 where id = $1", [id, await pack(told)]);
}

/** How soon the next digest is due, if any is. */
export async function nextDigestInMs(sql: Sql): Promise<number | undefined> {
  const [row] = await sql.query<{ waitMs: number | null }>(
    `select (extract(epoch from min(greatest(due_at, claimed_until)) - now()) * 1000)::float8 as "waitMs"
     from subscriptions where unsubscribed_at is null`,
  );
  return row?.waitMs ?? undefined;
}

/** Takes one subscription for sending, or else any that is due, unless another process has it. */
export async function claimSubscription(sql: Sql, id?: number): Promise<OwnSubscription | undefined> {
  const [claimed] = await sql.query<OwnSubscription>(
    `update subscriptions set claimed_until = now() + make_interval(mins => $2) where id = (
       select id from subscriptions
       where unsubscribed_at is null and coalesce(claimed_until <= now(), true) and coalesce(id = $1, due_at <= now())
       order by due_at limit 1 for update skip locked)
     returning ${SUBSCRIPTION}, token, origin`,
    [id ?? null, CLAIM_MINUTES],
  );
  return claimed;
}

/** What it has been told and when it is next due change in one step. With no `told`, its news waits. */
export async function releaseSubscription(
  sql: Sql,
  id: number,
  { dueAt, told, isSent = false, error }: { dueAt: Date; told?: unknown; isSent?: boolean; error?: string },
): Promise<void> {
  await sql.query(
    `update subscriptions set claimed_until = null, due_at = $2, told = coalesce($3, told), error = $4,
       sent_at = case when $5 then now() else sent_at end
     where id = $1`,
    [id, dueAt, told === undefined ? null : await pack(told), error ?? null, isSent],
  );
}

function pack(told: unknown): Promise<Buffer> {
  return promisify(gzip)(JSON.stringify(told));
}

export async function isSubscribedTo(sql: Sql, layer: string): Promise<boolean> {
  const found = await sql.query(
    "select 1 from saved_maps m join subscriptions on map_id = m.id where layers::jsonb ? $1 and unsubscribed_at is null limit 1",
    [layer],
  );
  return found.length > 0;
}
