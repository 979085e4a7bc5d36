import { type DataRecord, textsOf } from "../../model/record.ts";
import { type Contents, type LayerField, type Notations, type Reading, readingOf } from "../../model/source/run.ts";
import { readingKey, readValue } from "../../values/read-value.ts";
import { textToType } from "../../values/type-field.ts";
import { asJson, BATCH_ROWS, type Database, type Sql } from "../db/database.ts";
import { analyse } from "../db/upkeep.ts";
import { editedTexts } from "../edits/edits.ts";
import { textToTypeSql } from "./column-sql.ts";
import { scanRun } from "./features.ts";
import { refreshLayerViews } from "./layer-views.ts";

/** The values of a typed field that have a digit, and still mean nothing. */
export interface UnreadValues {
  reading: Reading;
  count: number;
  example: string;
}

/** A time of day is kept as a time on this day. */
const ANY_DAY = "2000-01-01";

/** Stores what the texts in a run's typed fields mean, so that SQL reads them as exports do. Call it before the run is shown. */
export async function storeTypedValues(db: Database, runId: number, contents: Contents): Promise<UnreadValues[]> {
  const tallies = readingsIn(contents).map((reading) => ({ reading, count: 0, example: "" }));
  if (!tallies.length) return [];
  const texts = `json_agg(array(select ${textToTypeSql("field")} from unnest($1::text[]) as field))`;
  for await (const rows of scanRun<(string | null)[]>(db, runId, texts, [tallies.map(({ reading }) => reading.name)])) {
    for (const [at, tally] of tallies.entries()) {
      const unread = await storeMeanings(
        db,
        rows.flatMap((row) => row[at] ?? []),
        tally.reading,
      );
      tally.count += unread.length;
      tally.example ||= unread[0] ?? "";
    }
  }
  await storeEditedValues(db, runId, contents);
  await analyse(db, ["typed_values"], contents.features);
  return tallies.filter(({ count }) => count);
}

/** The same for the texts that edits, from one on, have put in those fields. */
export async function storeEditedValues(sql: Sql, runId: number, contents: Contents, fromEdit?: number): Promise<void> {
  for (const reading of readingsIn(contents)) {
    const texts = await editedTexts(sql, runId, reading.name, fromEdit);
    if (texts.length) await storeMeanings(sql, texts, reading);
  }
}

/** And for records that no run has: the cells that a join brings, or a merged view's rows. */
export async function storeOwnValues(sql: Sql, fields: LayerField[], rows: DataRecord[]): Promise<void> {
  for (const { locale, ...field } of fields) {
    if (!field.type || !locale) continue;
    const reading = { ...field, locale };
    const texts = [...new Set(rows.flatMap((cells) => textToType(cells, field.name) ?? textsOf(cells[field.name])))];
    for (let start = 0; start < texts.length; start += BATCH_ROWS)
      await storeMeanings(sql, texts.slice(start, start + BATCH_ROWS), reading);
  }
}

/** After a migration that changes how values are read: reads every stored version's again. It can be cut short safely. */
export async function retypeStoredValues(db: Database, warn: (message: string) => void): Promise<void> {
  if (!(await db.query("select 1 from settings where name = 'untypedValues'")).length) return;
  const runs = await db.query<Notations & { sourceId: number }>(
    `select distinct source_id as "sourceId", (contents -> 'fields')::jsonb as fields, contents ->> 'locale' as locale
     from runs where contents is not null`,
  );
  const fields = runs.flatMap((run) => readingsIn(run).map((reading) => ({ reading, sourceId: run.sourceId })));
  for (const { reading, sourceId } of new Map(fields.map((field) => [JSON.stringify(field), field])).values()) {
    const [found] = await db.query<{ texts: string[] | null }>(
      `select json_agg(distinct ${textToTypeSql("$2::text")}) as texts from (
         select record from feature_versions where source_id = $1
         union all select record from sightings where run_id in (select id from runs where source_id = $1)) f`,
      [sourceId, reading.name],
    );
    const texts = found?.texts?.filter(Boolean) ?? [];
    for (let start = 0; start < texts.length; start += BATCH_ROWS) {
      await storeMeanings(db, texts.slice(start, start + BATCH_ROWS), reading);
    }
  }
  await analyse(db, ["typed_values"]);
  await refreshLayerViews(db, warn);
  await db.query("delete from settings where name = 'untypedValues'");
}

function readingsIn(notations: Notations): Reading[] {
  return notations.fields.filter(({ type }) => type).map(({ name }) => readingOf(notations, name));
}

/** Gives the texts that have a digit and no meaning. */
async function storeMeanings(db: Sql, texts: string[], reading: Reading): Promise<string[]> {
  const timeOf = (value?: string): string | undefined =>
    value && reading.type === "time" ? `${ANY_DAY}T${value}` : value;
  // In one order, so that two runs that add the same texts do not deadlock.
  const meanings = [...new Set(texts)].sort().flatMap((text) => {
    const { value, end } = readValue(text, reading) ?? {};
    if (value === undefined) return [];
    return typeof value === "number" ? { text, number: value } : { text, time: timeOf(value), end: timeOf(end) };
  });
  await db.query(
    `insert into typed_values (text, reading, number, time, end_time)
     select text, $2, number, time, "end"
     from json_to_recordset($1) as m (text text, number float8, time timestamp, "end" timestamp) on conflict do nothing`,
    [asJson(meanings), readingKey(reading)],
  );
  const read = new Set(meanings.map(({ text }) => text));
  return texts.filter((text) => !read.has(text) && /\d/.test(text));
}
