import type { Sql } from "../db/database.ts";

/** When a source's published readings were made. Replays and new pins are no readings. */
export interface HistorySoFar {
  source: string;
  /** The time that the latest stands for. */
  latest: Date;
  /** The first of them was a past file. */
  beganInThePast: boolean;
  /** When it was first read as it stood at the time. */
  liveSince: Date | null;
}

/** Of a layer's sources, and of one that is to join them. */
export function historySoFar(sql: Sql, layer: string, source: string): Promise<HistorySoFar[]> {
  return sql.query(
    `select s.name as source, max(observed_at) as latest, (array_agg(as_of is not null order by r.id))[1] as "beganInThePast",
       min(finished_at) filter (where as_of is null) as "liveSince"
     from sources s join runs r on r.source_id = s.id
     where (s.layer = $1 or s.name = $2) and status = 'published' and (basis_run_id is null or trigger = 'repair')
     group by s.name order by s.name`,
    [layer, source],
  );
}
