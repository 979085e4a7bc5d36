import pg from "pg";
import type { MergedView } from "../../model/layer/merged.ts";

type Moment = Pick<MergedView, "viewId" | "at">;

/** A merged view's open rows, with the columns of `run_features` and their `facts`. `rows` may be a batch of them. */
export function mergedSql(view: MergedView, rows = "merged_rows"): string {
  const looks = Object.entries(view.observed).map(
    ([source, at]) => `case when ${pg.escapeLiteral(source)} = any(seen_by) then ${timeSql(new Date(at))} end`,
  );
  return `(select 0 as run_id, 0 as source_id, feature_id, record, query, geocoding, geom, url, first_seen,
      greatest(${["last_seen", ...looks]}) as last_seen, shape, shape_kind, facts
    from ${rows} r where ${standsAtSql(view)} and not is_closed)`;
}

/** That a row `r` of `merged_rows` is in a snapshot. */
export function standsAtSql({ viewId, at }: Moment): string {
  return `r.view_id = ${viewId} and r.from_at <= ${timeSql(at)} and r.until_at > ${timeSql(at)}`;
}

export function mergedAfterSql({ viewId, at }: Moment, after: string, count: number): string {
  return `merged_rows_after(${viewId}, ${timeSql(at)}, ${after}, ${count})`;
}

function timeSql(time: Date): string {
  return `'${time.toISOString()}'::timestamptz`;
}
