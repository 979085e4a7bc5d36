import type { Sql } from "../db/database.ts";

export interface HostWork {
  host: string;
  /** Until it has a page that is due, and will soon allow a request. */
  waitMs: number;
  /** How many hosts are wanted by the narrowest of the runs that want this one. */
  hostsOfRun: number;
}

/** The hosts that a run wants pages from. A wait for the host itself is counted short by `soonMs`. */
export function hostsWithWork(sql: Sql, soonMs: number, sourceId?: number): Promise<HostWork[]> {
  // The recursion steps through the index from one host and run to the next, and so does not read every pending page.
  const firstPage = (after: string): string =>
    `select host, run_id, not_before from frontier f where state = 'pending' ${after} order by host, run_id, id limit 1`;
  return sql.query(
    `with recursive wanted as (
       (${firstPage("")})
       union all select n.* from wanted w, lateral (${firstPage("and (f.host, f.run_id) > (w.host, w.run_id)")}) n),
     due as (
       select host, count(*) over (partition by run_id) as hosts, case when not_before <= now() then not_before else (
         select min(not_before) from frontier f where state = 'pending' and f.host = w.host and f.run_id = w.run_id) end as at
       from wanted w
       where $2::int is null or run_id = (select id from runs where source_id = $2 and status = 'crawling'))
     select host, min(hosts)::int as "hostsOfRun",
       greatest(extract(epoch from min(at) - now()) * 1000, extract(epoch from h.not_before - now()) * 1000 - $1)::float8 as "waitMs"
     from due join hosts h using (host) group by host, h.not_before`,
    [soonMs, sourceId ?? null],
  );
}

/** The next page from this host is then another run's, if another wants one. */
export async function markServed(sql: Sql, host: string, runId: number): Promise<void> {
  await sql.query("update hosts set last_run_id = $2 where host = $1", [host, runId]);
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
