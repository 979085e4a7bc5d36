import { type DataRecord, textsOf } from "../../model/record.ts";
import type { Change, Run, RunReport, Unseen } from "../../model/source/run.ts";
import { raiseAlert } from "../../store/alerts/alerts.ts";
import { BATCH_ROWS, type Sql } from "../../store/db/database.ts";
import { readingAhead } from "../../store/db/in-batches.ts";
import { analyse } from "../../store/db/upkeep.ts";
import { markFollowed, pinningOf } from "../../store/features/repin.ts";
import {
  dropUnpublished,
  estimateKnown,
  readKnown,
  type Sighting,
  writeBatch,
  writeKeys,
} from "../../store/features/versions.ts";
import { noteVolatileChanges, noteVolatileFields } from "../../store/features/volatile-changes.ts";
import { publishLayerView } from "../../store/layers/layer-views.ts";
import { listLayers } from "../../store/layers/layers.ts";
import { storeTypedValues, type UnreadValues } from "../../store/layers/typed-values.ts";
import { keepSuperseded } from "../../store/runs/archive.ts";
import { readProgress } from "../../store/runs/frontier.ts";
import { markPublished, normalReports } from "../../store/runs/runs.ts";
import { countMended, keyRanges, readStaged } from "../../store/runs/staged-records.ts";
import { getSource, type Source, setKeyRule } from "../../store/sources/sources.ts";
import { townZone } from "../../store/town/town-zone.ts";
import type { Context } from "../context.ts";
import { localeOf } from "../locale.ts";
import { changeRulesFor } from "./absence.ts";
import { channelsOf, repairedAlert, troubleAlerts } from "./alerts.ts";
import { watchArea } from "./area-watch.ts";
import { ContentsTally } from "./contents.ts";
import { DECLINE_RUNS } from "./decline.ts";
import { type ChangeRules, findChanges, MISSES_UNTIL_GONE } from "./find-changes.ts";
import type { KeyRule } from "./identity.ts";
import type { Recognition } from "./recognise/recognise.ts";
import { volatileChangesIn } from "./volatile.ts";

/** As much of a process's context as another thread can have. */
export type Workings = Pick<Context, "db" | "settings">;

export interface Finishing {
  run: Run;
  /** The run that is on the map. */
  last?: Run;
  fields: string[];
  rule: KeyRule;
  recognition: Recognition;
  /** How many of an archive's records give way to a later listing of their case. */
  superseded: number;
}

const WRITERS = 2;

/** Writes a run's versions in short batches, then shows them all at once. After a crash it starts over. */
export async function publishRun({ db, settings }: Workings, job: Finishing, report: RunReport): Promise<void> {
  const { run } = job;
  await dropUnpublished(db, run.sourceId);
  const source = await withNewKeys(db, await getSource(db, run.source), job);
  const rules = withRecognition(await changeRulesFor(db, run, source, job.rule), job, report);
  const watch = await watchArea(db, run, source);
  const tally = new ContentsTally(job.fields);
  const changes: Record<Change, number> = { added: 0, changed: 0, moved: 0, gone: 0 };
  const unseen: Unseen = { missed: 0, unread: 0, ...(run.settings.archive && { archived: 0 }) };

  const rows = Math.max((await readProgress(db, run.id)).records, await estimateKnown(db, source.id));
  const batches = readingAhead(keyRanges(rows), async (range) =>
    findChanges(await readStaged(db, run.id, range), await readKnown(db, source, range), rules),
  );
  let written = 0;
  async function writeBatches(): Promise<void> {
    for await (const outcomes of batches) {
      for (const outcome of outcomes) {
        if (outcome.shown) tally.add(outcome.shown);
        if (outcome.version && outcome.version.change !== "redrawn") changes[outcome.version.change]++;
        if (outcome.sighting?.lastSeen) countUnseen(unseen, outcome.sighting);
        watch?.consider(outcome);
      }
      const versions = outcomes.flatMap((outcome) => outcome.version ?? []);
      const sightings = outcomes.flatMap((outcome) => outcome.sighting ?? []);
      await writeBatch(db, run, versions, sightings);
      await noteVolatileChanges(
        db,
        run,
        outcomes.flatMap((outcome) => volatileChangesIn(outcome, rules.volatile)),
      );
      written += versions.length + sightings.length;
    }
  }
  // Keeping the indexes is most of the work, and a server can do that on several cores.
  await allEnded(Array.from({ length: db.kind === "postgres" ? WRITERS : 1 }, writeBatches));
  await noteVolatileFields(db, run, job.last);
  for (const range of job.superseded ? keyRanges(rows) : []) await keepSuperseded(db, run, range);
  await analyse(db, ["feature_versions", "sightings", "runs"], written);

  const earlier = (await listLayers(db)).flatMap((layer) => layer.parts).find((part) => part.source === source.name);
  const around = {
    locale: await localeOf(db, run.settings),
    isStated: Boolean(run.settings.locale),
    zone: await townZone(db),
    year: run.observedAt.getUTCFullYear(),
  };
  const contents = tally.contents(around, earlier?.contents.fields);
  const warnings = [
    ...report.warnings,
    ...(await storeTypedValues(db, run.id, contents)).map(describeUnread),
    ...(await countMended(db, run.id)).map(describeMended),
  ];
  const alerts = [
    watch?.alert(),
    run.trigger === "repair" && !run.approved ? repairedAlert(run) : undefined,
    ...troubleAlerts(run, report, await normalReports(db, source.id, DECLINE_RUNS)),
  ];
  await db.transaction(async (tx) => {
    await markPublished(tx, run, { ...report, warnings, changes, unseen }, contents);
    // A feature that was not seen keeps its pin, which may come from other files of the town than the run's do.
    const { referenceRevision } = run;
    const isMixed =
      Object.values(unseen).some(Boolean) && (await pinningOf(tx, source.id)).referenceRevision !== referenceRevision;
    await markFollowed(tx, source.id, isMixed ? null : referenceRevision);
    for (const alert of alerts) if (alert) await raiseAlert(tx, source.id, alert, channelsOf(run.settings, settings));
    if (db.kind === "postgres") await publishLayerView(tx, run.id);
  });
}

/** As `Promise.all`, but after a failure none of them is still writing. */
async function allEnded(works: Promise<void>[]): Promise<void> {
  await Promise.allSettled(works);
  await Promise.all(works);
}

function countUnseen(unseen: Unseen, { misses }: Sighting): void {
  if (unseen.archived === undefined) unseen[misses ? "missed" : "unread"]++;
  else unseen.archived++;
}

/** Files the features that were recognised by their values under their new keys, so that they keep their ids. */
async function withNewKeys(sql: Sql, source: Source, { rule, recognition: { rekeyed } }: Finishing): Promise<Source> {
  const keyRule = JSON.stringify(rule);
  if (source.keyRule === keyRule && !rekeyed.length) return source;
  // New ids must not repeat those that earlier keys gave.
  const keyEpoch = source.publishedRunId ? source.keyEpoch + 1 : 0;
  await setKeyRule(sql, source.id, source.keyRule === keyRule ? keyRule : null, keyEpoch);
  for (let start = 0; start < rekeyed.length; start += BATCH_ROWS) {
    await writeKeys(sql, source.id, rekeyed.slice(start, start + BATCH_ROWS));
  }
  await setKeyRule(sql, source.id, keyRule, keyEpoch);
  return { ...source, keyRule, keyEpoch };
}

/** Where a person has agreed that new records take the place of their lookalikes, the map never shows both. */
function withRecognition(how: ChangeRules, { run, recognition }: Finishing, { complete }: RunReport): ChangeRules {
  const isReplaced = (id: string): boolean => run.approved && complete && recognition.lookalikes.has(id);
  return {
    ...how,
    matched: recognition.matched,
    missesOf: (feature) => (isReplaced(feature.id) ? MISSES_UNTIL_GONE : how.missesOf(feature)),
  };
}

function describeUnread({ reading: { name, type, per }, count, example }: UnreadValues): string {
  const kind =
    type === "number" || type === "money"
      ? `one ${per ? `price per ${per}` : "number"}`
      : `one ${type === "time" ? "time" : "date"}`;
  const values = count === 1 ? "1 value" : `${count.toLocaleString("en")} values`;
  return `${values} of "${name}", such as "${example.slice(0, 60)}", cannot be read as ${kind}. Filters by range leave them out.`;
}

function describeMended({ isFlat, count, example }: { isFlat: boolean; count: number; example: DataRecord }): string {
  const what = isFlat ? "that enclose no area, and are shown as pins" : "whose rings cross, and were mended";
  return `Polygons ${what}: ${count.toLocaleString("en")}, such as "${textsOf(example)[0]?.slice(0, 60)}".`;
}
