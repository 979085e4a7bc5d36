import PQueue from "p-queue";
import { messageOf, UnavailableError, UsageError } from "../../../model/errors.ts";
import type { Figures, FoundRecord, Run, Turnover } from "../../../model/source/run.ts";
import { raiseAlert } from "../../../store/alerts/alerts.ts";
import type { Sql } from "../../../store/db/database.ts";
import { readSetting } from "../../../store/db/settings.ts";
import {
  discardHeldPins,
  insertRepin,
  markFollowed,
  type Pinning,
  pinningOf,
  sourcesBehind,
} from "../../../store/features/repin.ts";
import { featuresByPage, stageSample } from "../../../store/runs/records-by-page.ts";
import { getRun, lockSource } from "../../../store/runs/runs.ts";
import { dropStaged } from "../../../store/runs/staged-records.ts";
import { getSource } from "../../../store/sources/sources.ts";
import type { Context } from "../../context.ts";
import { openReader } from "../../crawl/reader.ts";
import { channelsOf, failedAlert, heldAlert } from "../alerts.ts";
import { sharesFallenIn, upheavalsIn } from "../gate.ts";
import { countMove, noTurnover } from "../recognise/turnover.ts";
import { locateAgain } from "./locate-again.ts";
import { publishPins } from "./publish-pins.ts";
import { afterRepin, type Repin, repinOf } from "./repin.ts";

/** What the town's files, as they now stand, make of a source's features. */
interface Repinning {
  after: Pinning;
  pins: Repin[];
  /** Some of the records that change, for a person to look at. */
  sample: Omit<FoundRecord, "keyHash">[];
}

const SAMPLE_RECORDS = 100;

/** A request and a job often set out to follow the same change, and the second then finds it done. */
const following = new PQueue({ concurrency: 1 });

/**
 * Geocodes the published features again after a change to the town's files, through the gate. Nothing is fetched, and
 * the source is never busy with it: if a crawl gets in first, the work is dropped and done again after that.
 */
export async function followTown(context: Context, sourceId?: number): Promise<void> {
  const { db } = context;
  for (const { id } of await sourcesBehind(db, "town", sourceId)) {
    await following.add(async () => {
      const [source] = await sourcesBehind(db, "town", id);
      if (!source) return;
      await followSource(context, source).catch((error) => {
        if (error instanceof UnavailableError) throw error;
        return fail(context, source, `It could not be geocoded with the town's new files: ${messageOf(error)}`);
      });
      await dropStaged(db, id);
    });
  }
}

/** Publishes the pins that a person has approved. */
export async function publishHeldPins(context: Context, run: Run): Promise<void> {
  const { after, pins } = await repin(context, await pinningOf(context.db, run.sourceId));
  if (after.referenceRevision !== run.referenceRevision) {
    throw new UsageError("The town's files have changed since it was held, and the layer follows those.");
  }
  await publishPins(context.db, {
    after: { ...after, report: { ...after.report, reasons: run.report?.reasons ?? [] } },
    pins,
    trigger: "geocode",
    runId: run.id,
    isCurrent: async (tx) => (await getRun(tx, run.id)).status === "publishing",
  });
}

async function followSource(context: Context, source: Pinning): Promise<void> {
  const { db, settings: installation } = context;
  const { settings } = await getSource(db, (await getRun(db, source.runId)).source);
  const { after, pins, sample } = await repin(context, source);
  const { features: records, pinned: matched } = source.contents;
  const [before, now]: [Figures, Figures] = [{ records, matched, filled: {} }, after.report.figures];
  const falls = sharesFallenIn(now, [before], [], settings.gate).map(({ reason }) => reason);
  const reasons = [...falls, ...upheavalsIn(now, [], settings.gate)];
  const isCurrent = async (tx: Sql): Promise<boolean> =>
    (await sourcesBehind(tx, "town", source.id))[0]?.runId === source.runId &&
    after.referenceRevision === (await readSetting(tx, "referenceRevision"));
  if (pins.length && !reasons.length)
    return void (await publishPins(db, { after, pins, trigger: "geocode", isCurrent }));

  await db.transaction(async (tx) => {
    await lockSource(tx, source.id);
    if (!(await isCurrent(tx))) return;
    await discardHeldPins(tx, source.id);
    if (!pins.length) return markFollowed(tx, source.id, after.referenceRevision);
    const report = { ...after.report, reasons, changes: undefined };
    const held = await getRun(tx, await insertRepin(tx, { ...after, report }, "geocode", "held"));
    await stageSample(tx, held.id, sample);
    await raiseAlert(tx, source.id, heldAlert(held, report), channelsOf(settings, installation));
  });
}

/** The fault would only come again, so it is recorded as a run, and these files are not tried a second time. */
function fail({ db, settings }: Context, source: Pinning, reason: string): Promise<void> {
  return db.transaction(async (tx) => {
    const referenceRevision = (await readSetting(tx, "referenceRevision")) ?? null;
    const report = { figures: source.report.figures, complete: false, reasons: [reason], warnings: [] };
    const run = await getRun(tx, await insertRepin(tx, { ...source, referenceRevision, report }, "geocode", "failed"));
    await raiseAlert(tx, source.id, failedAlert(run, report), channelsOf(run.settings, settings));
  });
}

async function repin(context: Context, source: Pinning): Promise<Repinning> {
  const { db } = context;
  const referenceRevision = (await readSetting(db, "referenceRevision")) ?? null;
  const run = await getRun(db, source.runId);
  const reader = await openReader(context, run);
  const [pins, sample, turnover]: [Repin[], Repinning["sample"], Turnover] = [[], [], noTurnover()];
  for await (const features of featuresByPage(db, source.id, run.id)) {
    for (const [feature, { keyHash: _, ...now }] of await locateAgain(db, run, reader, features)) {
      const changed = repinOf(feature, now);
      pins.push(...changed);
      countMove(turnover, feature.geocoding, now.geocoding);
      if (changed.some(({ change }) => change !== "redrawn") && sample.length < SAMPLE_RECORDS)
        sample.push({ record: feature.record, ...now });
    }
  }
  const after = afterRepin({ ...source, referenceRevision }, pins);
  return {
    after: { ...after, report: { ...after.report, figures: { ...after.report.figures, turnover } } },
    pins,
    sample,
  };
}
