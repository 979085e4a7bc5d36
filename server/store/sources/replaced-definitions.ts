import { type ReplacedDefinition, withSettingsRead } from "../../model/source/source.ts";
import type { Sql } from "../db/database.ts";

const KEPT_DEFINITIONS = 20;

/** Call it before the source is changed. */
export async function keepDefinition(tx: Sql, sourceId: number, replacedBy: string): Promise<void> {
  await tx.query(
    `insert into replaced_definitions (source_id, settings, extraction_id, replaced_by)
     select id, settings, extraction_id, $2 from sources where id = $1`,
    [sourceId, replacedBy],
  );
  await tx.query(
    `delete from replaced_definitions where id in (
       select id from replaced_definitions where source_id = $1 order by id desc offset $2)`,
    [sourceId, KEPT_DEFINITIONS],
  );
}

/** Newest first. */
export async function listReplacedDefinitions(sql: Sql, sourceId: number): Promise<ReplacedDefinition[]> {
  const rows = await sql.query<ReplacedDefinition>(
    `select id, settings, extraction_id as "extractionId", replaced_by as "replacedBy", replaced_at as "replacedAt"
     from replaced_definitions where source_id = $1 order by id desc`,
    [sourceId],
  );
  return rows.map(withSettingsRead);
}
