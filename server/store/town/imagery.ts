import type { StoredImagery } from "../../model/town/imagery.ts";
import { type KeptCopy, MAX_COPIES_OF_EACH } from "../../model/town/kept.ts";
import { asJson, type Database, type Sql } from "../db/database.ts";

const MAX_COPIES = 30;
const MAX_KEPT_TILE_BYTES = 5e9;

export type KeptImagery = KeptCopy & { details: StoredImagery };

/** The newest first. */
export async function listImagery(sql: Sql): Promise<StoredImagery[]> {
  return detailsOf(await sql.query("select details from imagery order by added_at desc"));
}

export async function findImagery(sql: Sql, name: string): Promise<StoredImagery | undefined> {
  return detailsOf(await sql.query("select details from imagery where lower(name) = lower($1)", [name]))[0];
}

/** Stores imagery in place of its namesake, which is kept. */
export function putImagery(db: Database, imagery: StoredImagery): Promise<void> {
  return inTurn(db, async (tx) => {
    await retireImagery(tx, imagery.name);
    await tx.query("insert into imagery (name, details) values ($1, $2)", [imagery.name, asJson(imagery)]);
  });
}

export async function changeImagery(sql: Sql, imagery: StoredImagery): Promise<void> {
  await sql.query("update imagery set details = $2 where details ->> 'id' = $1", [imagery.id, asJson(imagery)]);
}

/** Takes imagery out of use, and keeps it. */
export async function retireImagery(sql: Sql, name: string): Promise<void> {
  await sql.query(
    `with retired as (delete from imagery where lower(name) = lower($1) returning *)
     insert into kept_imagery (name, details, added_at) select name, details, added_at from retired`,
    [name],
  );
}

/** The latest first. */
export function listKeptImagery(sql: Sql): Promise<KeptImagery[]> {
  return sql.query('select copy, name, details, retired_at as "keptAt" from kept_imagery order by copy desc');
}

/** Brings a copy back to its old place in the list. What it displaces is kept in its turn. */
export function reviveImagery(db: Database, copy: number): Promise<void> {
  return inTurn(db, async (tx) => {
    const [kept] = await tx.query<{ name: string }>("select name from kept_imagery where copy = $1", [copy]);
    if (kept) await retireImagery(tx, kept.name);
    await tx.query(
      `with revived as (delete from kept_imagery where copy = $1 returning *)
       insert into imagery (name, details, added_at) select name, details, added_at from revived`,
      [copy],
    );
  });
}

/** Deletes the oldest copies past the limits, and gives them back. The latest always stays, whatever its size. */
export async function pruneKeptImagery(sql: Sql): Promise<StoredImagery[]> {
  const rows = await sql.query<{ details: StoredImagery }>(
    `delete from kept_imagery where copy in (
       select copy from (
         select copy, details, row_number() over (partition by lower(name) order by copy desc) as of_name,
           row_number() over (order by copy desc) as of_all,
           sum((details ->> 'tileBytes')::float8) over (order by copy desc) as bytes
         from kept_imagery) kept
       where of_name > $1 or of_all > $2 or (of_all > 1 and bytes > $3 and details ->> 'tileBytes' is not null))
     returning details`,
    [MAX_COPIES_OF_EACH, MAX_COPIES, MAX_KEPT_TILE_BYTES],
  );
  return detailsOf(rows);
}

function inTurn(db: Database, change: (tx: Sql) => Promise<void>): Promise<void> {
  return db.transaction(async (tx) => {
    await tx.query("lock table imagery in exclusive mode");
    await change(tx);
  });
}

function detailsOf(rows: { details: StoredImagery }[]): StoredImagery[] {
  return rows.map((row) => row.details);
}
