import type { DataRecord } from "../../model/record.ts";
import { asJson, BATCH_ROWS, type Sql } from "../db/database.ts";

/** The database makes the keys, so that a report and the layer cannot disagree on them. */
export async function joinKeysOf(sql: Sql, texts: string[]): Promise<(string | null)[]> {
  const keys: (string | null)[] = [];
  for (let start = 0; start < texts.length; start += BATCH_ROWS) {
    const [row] = await sql.query<{ keys: (string | null)[] }>(
      `select json_agg(join_key(text) order by n) as keys from json_array_elements_text($1) with ordinality texts (text, n)`,
      [asJson(texts.slice(start, start + BATCH_ROWS))],
    );
    keys.push(...(row?.keys ?? []));
  }
  return keys;
}

export async function insertJoinRows(tx: Sql, editId: number, rows: [key: string, cells: DataRecord][]): Promise<void> {
  for (let start = 0; start < rows.length; start += BATCH_ROWS) {
    const batch = rows
      .slice(start, start + BATCH_ROWS)
      .map(([key, cells]) => ({ key, cells: asJson(cells).slice(1, -1) }));
    await tx.query(
      "insert into join_rows select $1, key, cells from json_to_recordset($2) as given (key text, cells text)",
      [editId, asJson(batch)],
    );
  }
}
