import type { Change, Run, RunReport } from "../model/run.ts";
import { raiseAlert } from "../store/alerts.ts";
import type { Sql } from "../store/database.ts";
import { readProgress } from "../store/frontier.ts";
import { refreshLayerViews } from "../store/layer-views.ts";
import { listLayers } from "../store/layers.ts";
import type { Lease } from "../store/leases.ts";
import { markPublished } from "../store/runs.ts";
import { getSource, type Source, setKeyRule } from "../store/sources.ts";
import { keyRanges, readStaged } from "../store/staged-records.ts";
import { storeTypedValues } from "../store/typed-values.ts";
import { analyse } from "../store/upkeep.ts";
import { countKnown, dropUnpublished, readKnown, writeBatch, writeKeys } from "../store/versions.ts";
import { comparisonFor } from "./absence.ts";
import { channelsOf, repairedAlert } from "./alerts.ts";
import { watchArea } from "./area-watch.ts";
import { compare } from "./compare.ts";
import { ContentsTally } from "./contents.ts";
import type { Context } from "./context.ts";
import { type KeyRule, keyHashOf } from "./identity.ts";
import { localeOf } from "./locale.ts";

export interface Finishing {
  run: Run;
  fields: string[];
  rule: KeyRule;
  lease: Lease;
}

/** Writes a run's versions in short batches, then shows them all at once. After a crash it starts over. */
export async function publishRun({ db, settings, log }: Context, job: Finishing, report: RunReport): Promise<void> {
  const { run, lease } = job;
  const underLease = (work: (tx: Sql) => Promise<void>): Promise<void> =>
    db.transaction((tx) => lease.confirm(tx).then(() => work(tx)));
  await underLease((tx) => dropUnpublished(tx, run.sourceId));
  const source = await withCurrentKeys(db, await getSource(db, run.source), job.rule);
  const comparison = await comparisonFor(db, run, source, job.rule);
  const watch = await watchArea(db, run, source);
  const tally = new ContentsTally(job.fields);
  const changes: Record<Change, number> = { added: 0, changed: 0, moved: 0, gone: 0 };

  const rows = Math.max((await readProgress(db, run.id)).records, await countKnown(db, source.id));
  for (const range of keyRanges(rows)) {
    const outcomes = compare(await readStaged(db, run.id, range), await readKnown(db, source, range), comparison);
    for (const outcome of outcomes) {
      if (outcome.shown) tally.add(outcome.shown);
      if (outcome.version) changes[outcome.version.change]++;
      watch?.consider(outcome);
    }
    const versions = outcomes.flatMap((outcome) => outcome.version ?? []);
    const sightings = outcomes.flatMap((outcome) => outcome.sighting ?? []);
    await underLease((tx) => writeBatch(tx, run, versions, sightings));
  }
  await analyse(db, ["feature_versions", "sightings", "runs"]);

  const earlier = (await listLayers(db)).flatMap((layer) => layer.parts).find((part) => part.source === source.name);
  const contents = tally.contents(
    await localeOf(db, run.settings),
    Boolean(run.settings.locale),
    earlier?.contents.fields,
  );
  await storeTypedValues(db, run.id, contents);
  const alerts = [watch?.alert(), run.trigger === "repair" && !run.approved ? repairedAlert(run) : undefined];
  await underLease(async (tx) => {
    await markPublished(tx, run, { ...report, changes }, contents);
    for (const alert of alerts) if (alert) await raiseAlert(tx, source.id, alert, channelsOf(run.settings, settings));
  });
  await refreshLayerViews(db, log);
}

/** When the key's fields change, the published features are keyed afresh, so that they keep their ids. */
async function withCurrentKeys(sql: Sql, source: Source, rule: KeyRule): Promise<Source> {
  const keyRule = JSON.stringify(rule);
  if (source.keyRule === keyRule) return source;
  await setKeyRule(sql, source.id, null, source.keyEpoch);
  for (const range of keyRanges(await countKnown(sql, source.id))) {
    const known = await readKnown(sql, source, range);
    await writeKeys(
      sql,
      source.id,
      known.map((f) => ({ ...f, keyHash: keyHashOf(f.record, f.query, rule) })),
    );
  }
  // New ids must not repeat those that earlier keys gave.
  const keyEpoch = source.publishedRunId ? source.keyEpoch + 1 : 0;
  await setKeyRule(sql, source.id, keyRule, keyEpoch);
  return { ...source, keyRule, keyEpoch };
}
