import type { Sql } from "../db/database.ts";

/** Hosts with a page to fetch now or within `withinMs`, which no worker holds. The longest idle comes first. */
export async function hostsWithWork(sql: Sql, withinMs: number, sourceId?: number): Promise<string[]> {
  const rows = await sql.query<{ host: string }>(
    `select host from hosts h
     where not_before <= now() + make_interval(secs => $1)
       and not exists (select from leases where name = 'host ' || h.host and expires_at > now())
       and exists (
         select from frontier f join runs r on r.id = f.run_id
         where f.host = h.host and state = 'pending' and f.not_before <= now() and ($2::int is null or source_id = $2))
     order by not_before`,
    [withinMs / 1000, sourceId ?? null],
  );
  return rows.map((row) => row.host);
}

/** Keeps every worker away from the host for this long from now. */
export async function restHost(sql: Sql, host: string, waitMs: number): Promise<void> {
  await sql.query(
    "update hosts set not_before = greatest(not_before, clock_timestamp() + make_interval(secs => $2)) where host = $1",
    [host, waitMs / 1000],
  );
}

/** Counts how many times in a row the host has turned the crawler away. */
export async function countRefusal(sql: Sql, host: string): Promise<number> {
  const [row] = await sql.query<{ refusals: number }>(
    "update hosts set refusals = refusals + 1 where host = $1 returning refusals",
    [host],
  );
  return row?.refusals ?? 0;
}

export async function clearRefusals(sql: Sql, host: string): Promise<void> {
  await sql.query("update hosts set refusals = 0 where host = $1", [host]);
}

/** RFC 9309 lets a copy be used for a day. Each run also fetches its own. */
export async function readRobots(sql: Sql, runId: number, origin: string): Promise<string | undefined> {
  const [row] = await sql.query<{ body: string }>(
    "select body from robots where run_id = $1 and origin = $2 and fetched_at > now() - interval '1 day'",
    [runId, origin],
  );
  return row?.body;
}

export async function saveRobots(sql: Sql, runId: number, origin: string, body: string): Promise<void> {
  await sql.query(
    `insert into robots values ($1, $2, $3)
     on conflict (run_id, origin) do update set body = excluded.body, fetched_at = now()`,
    [runId, origin, body],
  );
}
