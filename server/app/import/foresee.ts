import type { Located } from "../../geocode/prose/from-mentions.ts";
import { unmatched } from "../../geocode/score/decide.ts";
import { locateRow, type RowLocating } from "../../ingest/kinds/file.ts";
import { type ImportPlan, settingsOf } from "../../ingest/kinds/table/plan-import.ts";
import { keyHashOf, keyRuleOf } from "../../ingest/publish/identity.ts";
import { pairByValues } from "../../ingest/publish/recognise/pair-by-values.ts";
import { type Profile, profiler } from "../../ingest/publish/recognise/profile.ts";
import { recognise } from "../../ingest/publish/recognise/recognise.ts";
import { type Renames, renamesIn } from "../../ingest/publish/recognise/renames.ts";
import { neededGazetteer } from "../../ingest/stored-gazetteer.ts";
import { besideGazetteer } from "../../ingest/threads.ts";
import { firstIndexWhere } from "../../lib/collections.ts";
import type { DataRecord } from "../../model/record.ts";
import type { Turnover } from "../../model/source/run.ts";
import type { Sql } from "../../store/db/database.ts";
import { publishedRecords } from "../../store/features/versions.ts";
import type { StagedRecord } from "../../store/runs/staged-records.ts";
import type { Source } from "../../store/sources/sources.ts";

const SAMPLE_RECORDS = 500;

export const locateRows = besideGazetteer(import.meta.url, locateEach);

/** What a file calls the columns of the source's last one. */
export async function renamedColumns(sql: Sql, source: Source, records: DataRecord[]): Promise<Renames> {
  const old = await publishedRecords(sql, source.id, [], SAMPLE_RECORDS);
  const pairs = pairByValues(withProfiles(old), withProfiles(records));
  return renamesIn([...pairs].map(([then, now]) => [then.record, now.record]));
}

/** How a file's rows stand to the source's features, as its run would find. */
export async function foreseeTurnover(sql: Sql, source: Source, plan: ImportPlan): Promise<Turnover> {
  const settings = { ...source.settings, ...settingsOf(plan) };
  const rule = keyRuleOf(settings, plan.fields);
  const rows = plan.records
    .map((record, id) => ({ id, record, keyHash: keyHashOf(record, "", rule) }))
    .sort((a, b) => Number(a.keyHash > b.keyHash) - Number(a.keyHash < b.keyHash));
  const { turnover } = await recognise(sql, source, {
    rows: rows.length,
    async read(range): Promise<StagedRecord[]> {
      const some = rows.slice(...range.map((edge) => firstIndexWhere(rows, ({ keyHash }) => keyHash >= edge)));
      const located = await locateRows(
        sql,
        some.map(({ record }) => record),
        { columns: plan.columns, addressFields: plan.addressFields, blurMetres: settings.blurMetres },
      );
      return some.map((row, at) => ({ ...row, ...(located[at] as Located) }));
    },
    rule,
    settings,
    isRetaught: false,
  });
  return turnover;
}

async function locateEach(sql: Sql, records: DataRecord[], how: RowLocating): Promise<Located[]> {
  const gazetteer = await neededGazetteer(sql);
  return records.map((record) => locateRow(gazetteer, record, how));
}

function withProfiles(records: DataRecord[]): { record: DataRecord; profile: Profile }[] {
  const profileOf = profiler(records.slice(0, SAMPLE_RECORDS));
  const unlocated = { keyHash: "", query: "", geocoding: unmatched("no-address") };
  return records.map((record) => ({ record, profile: profileOf({ ...unlocated, record }) }));
}
