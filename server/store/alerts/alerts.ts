import type { Alert, ListedAlert, NewAlert } from "../../model/source/alert.ts";
import type { SourceSettings } from "../../model/source/source.ts";
import { asJson, type Sql } from "../db/database.ts";

export type Channel = "webhook" | "email";

export interface Delivery {
  alert: Alert;
  channel: Channel;
  attempts: number;
  notify: SourceSettings["notify"];
}

const ALERT = 'a.id, s.name as source, kind, run_id as "runId", title, body, a.created_at as "createdAt"';

/** Raising the same alert again does nothing. Nor does one about a past file, which is no news. */
export async function raiseAlert(sql: Sql, sourceId: number, alert: NewAlert, channels: Channel[]): Promise<void> {
  await sql.query(
    `with raised as (
       insert into alerts (source_id, kind, run_id, title, body)
       select $1, kind, "runId", title, body from json_to_record($2) as a (kind text, "runId" int, title text, body text)
       where not exists (select from runs where id = "runId" and as_of is not null)
       on conflict do nothing returning id)
     insert into deliveries (alert_id, channel) select id, unnest($3::text[]) from raised`,
    [sourceId, asJson(alert), channels],
  );
}

/** What a layer's watched areas have gained and lost, newest first. Unlike the others, these tell nothing of the server. */
export function listAreaAlerts(sql: Sql, limit: number, layer: string, onlyPublic: boolean): Promise<Alert[]> {
  return sql.query(
    `select ${ALERT} from alerts a join sources s on s.id = a.source_id
     where s.layer = $2 and kind = 'area'
       and (not $3 or exists (select from public_layers p where p.layer = $2 and (history or since <= a.created_at)))
     order by a.id desc limit $1`,
    [limit, layer, onlyPublic],
  );
}

/** Newest first, each with the reasons why it has not been delivered. */
export function listAlerts(sql: Sql, limit: number, sourceId?: number): Promise<ListedAlert[]> {
  return sql.query(
    `select ${ALERT},
       array(select channel || ': ' || error from deliveries where alert_id = a.id and error is not null) as undelivered
     from alerts a join sources s on s.id = a.source_id
     where $2::int is null or s.id = $2 order by a.id desc limit $1`,
    [limit, sourceId ?? null],
  );
}

/** The sources that have alerts to send, and how soon. */
export function deliveriesWanted(sql: Sql, sourceId?: number): Promise<{ sourceId: number; waitMs: number }[]> {
  return sql.query(
    `select source_id as "sourceId", (extract(epoch from min(due_at) - now()) * 1000)::float8 as "waitMs"
     from deliveries join alerts a on a.id = alert_id
     where due_at is not null and ($1::int is null or source_id = $1) group by source_id`,
    [sourceId ?? null],
  );
}

/** Takes a due delivery, and books its next try at once, so that it is tried again if this worker dies. */
export async function claimDelivery(sql: Sql, maxAttempts: number, sourceId?: number): Promise<Delivery | undefined> {
  const [row] = await sql.query<Alert & Omit<Delivery, "alert">>(
    `update deliveries d set attempts = attempts + 1,
       due_at = case when attempts + 1 < $1 then now() + interval '1 minute' * 2 ^ attempts end
     from alerts a join sources s on s.id = a.source_id
     where a.id = d.alert_id and (d.alert_id, d.channel) = (
       select alert_id, channel from deliveries
       where due_at <= now() and ($2::int is null or (select source_id from alerts where id = alert_id) = $2)
       order by due_at limit 1 for update skip locked)
     returning ${ALERT}, channel, attempts, s.settings -> 'notify' as notify`,
    [maxAttempts, sourceId ?? null],
  );
  if (!row) return undefined;
  const { channel, attempts, notify, ...alert } = row;
  return { alert, channel, attempts, notify };
}

export async function settleDelivery(sql: Sql, { alert, channel }: Delivery, error?: string): Promise<void> {
  await sql.query(
    `update deliveries set error = $3, due_at = case when $3::text is not null then due_at end
     where alert_id = $1 and channel = $2`,
    [alert.id, channel, error ?? null],
  );
}
