import type { SourceSettings } from "../../model/source/source.ts";
import type { Sql } from "../db/database.ts";

type Credentials = Pick<SourceSettings, "start" | "headers" | "cookies" | "query" | "body">;

/** What a source sends with its requests, and then each other set that one of its runs sent. */
export async function credentialsUsed(sql: Sql, sourceId: number): Promise<Credentials[]> {
  const credentials = `json_build_object('start', settings -> 'start', 'headers', settings -> 'headers',
    'cookies', settings -> 'cookies', 'query', settings -> 'query', 'body', settings -> 'body')::text`;
  const rows = await sql.query<{ text: string }>(
    `select ${credentials} as text, 0 as age from sources where id = $1
     union select ${credentials}, 1 from runs where source_id = $1 order by age`,
    [sourceId],
  );
  return rows.map(({ text }) => JSON.parse(text));
}
