import { asJson, type Sql } from "../db/database.ts";

/** The public layers, with those of `others` that exist. */
export async function publicLayers(sql: Sql, others: string[] = []): Promise<string[]> {
  const rows = await sql.query<{ layer: string }>(
    "select distinct layer from sources where layer in (select layer from public_layers) or layer = any($1) order by 1",
    [others],
  );
  return rows.map((row) => row.layer);
}

/** The public layers whose history is public too. */
export async function publicHistories(sql: Sql): Promise<string[]> {
  const rows = await sql.query<{ layer: string }>("select layer from public_layers where history order by 1");
  return rows.map((row) => row.layer);
}

/** The public fields of each public layer. */
export async function publicGrants(sql: Sql): Promise<Map<string, string[]>> {
  const rows = await sql.query<{ layer: string; fields: string[] }>("select layer, fields from public_layers");
  return new Map(rows.map(({ layer, fields }) => [layer, fields]));
}

export async function makePublic(sql: Sql, layer: string, history: boolean, fields: string[]): Promise<void> {
  await sql.query(
    `insert into public_layers (layer, history, fields) values ($1, $2, $3)
     on conflict (layer) do update set history = $2, fields = $3`,
    [layer, history, asJson(fields)],
  );
}

export async function makePrivate(sql: Sql, layer: string): Promise<void> {
  await sql.query("delete from public_layers where layer = $1", [layer]);
}
