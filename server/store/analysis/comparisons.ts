import type { ComparisonColumns, Pairing, Ruling, SavedComparison } from "../../model/analysis/comparison.ts";
import { asJson, type Sql } from "../db/database.ts";
import { isoSql } from "./listings.ts";

export function listComparisons(sql: Sql): Promise<SavedComparison[]> {
  return sql.query("select listings, register, columns from comparisons order by listings, register");
}

/** With no columns, those saved before stay. */
export async function saveComparison(sql: Sql, pairing: Pairing, columns?: ComparisonColumns): Promise<void> {
  await sql.query(
    `insert into comparisons values ($1, $2, coalesce($3::json, '{}'))
     on conflict (listings, register) do update set columns = coalesce($3::json, comparisons.columns)`,
    [pairing.listings, pairing.register, columns ? asJson(columns) : null],
  );
}

/** A confirmation also has what the register said, which the store does not look into. */
export type StoredRuling = Ruling & { judged: unknown };
export type NewRuling = Omit<StoredRuling, "reviewedAt" | "listing" | "judged"> & Partial<StoredRuling>;

/** Oldest first. */
export async function listRulings(sql: Sql, { listings, register }: Pairing): Promise<StoredRuling[]> {
  const [row] = await sql.query<{ reviews: (StoredRuling & { isSaved: boolean })[] | null }>(
    `select json_agg(r) as reviews from (
       select feature_id as "featureId", subject, verdict, outcome, grounds, note, reviewer, listing, judged,
         ${isoSql("reviewed_at")} as "reviewedAt",
         exists (select from saved_pages join sources s on s.id = source_id
           where s.name = listing ->> 'source' and hash = listing ->> 'pageHash') as "isSaved"
       from reviews where listings = $1 and register = $2 order by id) r`,
    [listings, register],
  );
  return (row?.reviews ?? []).map(({ isSaved, listing, ...review }) => ({
    ...review,
    listing: listing && { ...listing, pageHash: isSaved ? listing.pageHash : null },
  }));
}

export async function addRuling(sql: Sql, pairing: Pairing, review: NewRuling): Promise<void> {
  await saveComparison(sql, pairing);
  await sql.query(
    `insert into reviews (listings, register, feature_id, subject, verdict, outcome, grounds, note, reviewer, listing, judged)
     select $1, $2, * from json_to_record($3) as ("featureId" text, subject text, verdict text, outcome text,
       grounds text, note text, reviewer text, listing json, judged json)`,
    [pairing.listings, pairing.register, asJson(review)],
  );
}
