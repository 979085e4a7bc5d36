import { MAX_COPIES_OF_EACH, notKept } from "../../model/town/kept.ts";
import type { KeptFile } from "../../model/town/reference.ts";
import type { Sql } from "../db/database.ts";

const MAX_COPIES = 30;

/** The town's files that were replaced or removed, the latest first. */
export function listKeptFiles(sql: Sql): Promise<KeptFile[]> {
  return sql.query(
    `select min(id) as copy, file as name, retired_at as "keptAt",
       json_agg(json_build_object('name', name, 'role', role, 'entryCount', entry_count) order by name) as layers
     from reference_layers where retired_at is not null group by file, retired_at order by retired_at desc, file`,
  );
}

/** Brings a copy back into use, by default the latest. What it displaces is kept in its turn. */
export async function reviveCopy(tx: Sql, name: string, copy?: number): Promise<KeptFile> {
  const all = await listKeptFiles(tx);
  const named = all.filter((file) => [file, ...file.layers].some((one) => one.name === name));
  const kept = named.find((file) => (copy ?? file.copy) === file.copy);
  if (!kept) throw notKept(all, name, copy);
  const ofCopy = "(file, retired_at) = (select file, retired_at from reference_layers where id = $1)";
  // The file's other tables stay, unless they came in this copy's place.
  await tx.query(
    `update reference_layers l set live = false, retired_at = now() where live and exists (
       select from reference_layers k where ${ofCopy} and k.file = l.file
         and (k.name = l.name or k.retired_at = l.added_at or k.file in (k.name, l.name)))`,
    [kept.copy],
  );
  await tx.query(`update reference_layers set live = true, retired_at = null, added_at = now() where ${ofCopy}`, [
    kept.copy,
  ]);
  return kept;
}

/** Deletes the oldest copies, and what a load that was cut short has left. What the last change retired always stays. */
export async function pruneKeptFiles(sql: Sql): Promise<void> {
  await sql.query(
    `delete from reference_layers where not live and retired_at is null and added_at < now() - interval '1 day'
       or id in (
         select id from (
           select id, dense_rank() over (partition by file order by retired_at desc) as of_file,
             dense_rank() over (order by retired_at desc) as change,
             dense_rank() over (order by retired_at desc, file) as of_all
           from reference_layers where retired_at is not null) kept
         where of_file > $1 or (of_all > $2 and change > 1))`,
    [MAX_COPIES_OF_EACH, MAX_COPIES],
  );
}
