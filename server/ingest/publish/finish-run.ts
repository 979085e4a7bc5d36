import { messageOf, UnavailableError } from "../../model/errors.ts";
import type { Settings } from "../../model/settings.ts";
import { type Figures, isActive, type Run, type RunReport } from "../../model/source/run.ts";
import { isShared } from "../../store/access/layer-grants.ts";
import { raiseAlert } from "../../store/alerts/alerts.ts";
import type { Database, Sql } from "../../store/db/database.ts";
import { analyse } from "../../store/db/upkeep.ts";
import { dropOldVolatileValues } from "../../store/features/versions.ts";
import { refreshLayerViews } from "../../store/layers/layer-views.ts";
import { countInFailedDocuments } from "../../store/runs/archive.ts";
import { dropUnusedReadings } from "../../store/runs/document-readings.ts";
import { dropPartlyStaged, readProgress } from "../../store/runs/frontier.ts";
import { getRun, listRuns, lockSource, moveRun, normalReports } from "../../store/runs/runs.ts";
import { dropOldPages } from "../../store/runs/saved-pages.ts";
import { dropStaged, readStaged } from "../../store/runs/staged-records.ts";
import { getSource, saveExtraction } from "../../store/sources/sources.ts";
import { beginRun } from "../begin-run.ts";
import type { Context } from "../context.ts";
import { definitionOf, fieldsIn, layerOf, settingsInForce } from "../definition.ts";
import { isSame } from "../differences.ts";
import { isAddedColumn } from "../kinds/file.ts";
import { kindOf } from "../kinds/kinds.ts";
import { inPool } from "../threads.ts";
import { channelsOf, failedAlert, heldAlert } from "./alerts.ts";
import { doubtsAboutArchive } from "./archive/doubts.ts";
import { supersede } from "./archive/supersede.ts";
import { publishHeldPins } from "./follow-town/follow-town.ts";
import { withOneReference } from "./follow-town/one-reference.ts";
import { emptinessOf, type Fall, lossesIn, replacesAll, sharesFallenIn, shortfallIn, upheavalsIn } from "./gate.ts";
import { keyRuleOf } from "./identity.ts";
import { measureRun, noFigures } from "./measure-run.ts";
import { doubtsAboutRepair, type Mending, mend } from "./mend.ts";
import { doubtsAboutColumns } from "./new-columns.ts";
import { type Finishing, publishRun, type Workings } from "./publish.ts";
import { type Arrivals, recognise } from "./recognise/recognise.ts";
import type { Renames } from "./recognise/renames.ts";

const BASELINE_RUNS = 5;

const gateAndPublishInPool = inPool(import.meta.url, gateAndPublish, { doing: "Publishing", limitSeconds: 6 * 3600 });

/** Takes a run that has no page left to its end: failed, held or published. */
export async function finishRun(context: Context, runId: number): Promise<void> {
  const { db } = context;
  const run = await getRun(db, runId);
  if (!isActive(run.status) || (await readProgress(db, run.id)).pagesPending) return;
  try {
    await (run.trigger === "geocode" ? publishHeldPins(context, run) : gateAndPublishInPool(db, context.settings, run));
  } catch (error) {
    // The database will be back, and the run waits for it. Any other error would only come again.
    if (error instanceof UnavailableError) throw error;
    const reasons = [`The run could not be finished: ${messageOf(error)}`];
    await fail(context, await getRun(db, runId), { figures: noFigures(), complete: false, reasons, warnings: [] });
  }
  await refreshLayerViews(db, context.log);
  await dropStaged(db, run.sourceId);
  await dropOldVolatileValues(db, run.sourceId);
  await dropOldPages(db, run.sourceId, run.settings.keepPagesDays);
  await dropUnusedReadings(db);
}

async function gateAndPublish(db: Database, settings: Settings, begun: Run): Promise<void> {
  const context = { db, settings };
  const { records } = await readProgress(db, begun.id);
  await dropPartlyStaged(db, begun.id);
  await analyse(db, ["staged_records", "frontier"], records);
  const run = begun.status === "crawling" ? await withOneReference(context, begun) : begun;
  const definition = await definitionOf(db, run);
  const [fields, inForce] = [fieldsIn(definition), settingsInForce(definition)];
  const rule = keyRuleOf(inForce, fields);
  const source = await getSource(db, run.source);
  const last = source.publishedRunId ? await getRun(db, source.publishedRunId) : undefined;
  const arrivals: Arrivals = {
    rows: records,
    read: (range) => readStaged(db, run.id, range),
    rule,
    settings: inForce,
    isRetaught: !kindOf(run.settings).hasOwnFields && run.extractionId !== last?.extractionId,
  };
  const superseded = run.settings.archive ? await supersede(db, run, source, arrivals) : 0;
  const recognition = await recognise(db, source, arrivals);
  const job = { run, last, fields, rule, recognition, superseded };
  const passed = run.status === "publishing" ? run.report : await putToGate(context, job);
  if (passed) await publishRun(context, job, passed);
}

/** Gives the run's report if it is to be published. */
async function putToGate(context: Workings, job: Finishing): Promise<RunReport | undefined> {
  const { db } = context;
  const { run, rule, recognition } = job;
  const measured = await measureRun(db, run, rule, job.superseded);
  if (measured.reasons.length) {
    await fail(context, run, measured);
    return undefined;
  }
  const { renames, turnover } = recognition;
  const figures = { ...measured.figures, turnover: job.last && turnover };
  const renamed = [...renames].map(([from, to]) => `The field "${from}" is now "${to}".`);
  const report = {
    ...measured,
    figures,
    warnings: [...measured.warnings, ...(kindOf(run.settings).hasOwnFields ? renamed : [])],
  };
  const recent = (await normalReports(db, run.sourceId, BASELINE_RUNS)).map((one) => one.figures);
  const lastTwo = (await listRuns(db, run.sourceId, 2, ["published"])).flatMap((one) => one.report?.figures ?? []);
  const { gate } = run.settings;
  const falls = await fallsOf(
    db,
    job,
    figures,
    recent.map((old) => withFieldsRenamed(old, renames)),
  );
  const reasons = [
    ...falls.map(({ reason }) => reason),
    ...upheavalsIn(figures, lastTwo, gate),
    ...lossesIn([...(await fieldsAllowedFor(db, job)), ...Object.keys(figures.filled)], recent[0], renames, gate),
    ...(await doubtsAboutColumns(db, run, figures)),
    ...(await doubtsAboutFile(db, job, lastTwo)),
    ...(run.trigger === "repair" ? await doubtsAboutRepair(db, run, figures) : []),
  ];
  if (!reasons.length) return (await moveRun(db, run.id, "crawling", "publishing", report)) ? report : undefined;
  const records = falls.some(({ of }) => of === "records");
  // A repair would turn a wrapper that a person has just taught back into the one that they replaced.
  const isJustTaught = run.trigger !== "repair" && run.extractionId !== job.last?.extractionId;
  const mending = isJustTaught
    ? {}
    : await mend(db, run, { records, fields: falls.flatMap(({ field }) => field ?? []) });
  await hold(context, run, { ...report, reasons }, mending);
  return undefined;
}

async function fallsOf(sql: Sql, job: Finishing, figures: Figures, recent: Figures[]): Promise<Fall[]> {
  const { run, last, fields } = job;
  const { gate, archive } = run.settings;
  const falls = [...emptinessOf(figures, recent, gate), ...sharesFallenIn(figures, recent, fields, gate)];
  if (archive) return falls.length ? falls : doubtsAboutArchive(sql, job, recent);
  const unread = last ? await countInFailedDocuments(sql, run.id, last.id) : 0;
  const archived = last?.settings.archive ? (figures.turnover?.missing ?? 0) : 0;
  const reason = `The source is no longer an archive, so the ${archived} of its records that the site has dropped would leave the map.`;
  return [...(archived ? [{ of: "archive" as const, reason }] : shortfallIn(figures, recent, gate, unread)), ...falls];
}

/** Outsiders would be served the wrong file at once. A layer whose last two files were each wholly new is left to. */
async function doubtsAboutFile(
  sql: Sql,
  { run, last, fields, recognition }: Finishing,
  lastTwo: Figures[],
): Promise<string[]> {
  const { imported, gate } = run.settings;
  const before = last?.settings.imported;
  const isUsual = lastTwo.filter(({ turnover }) => replacesAll(turnover, gate)).length === 2;
  if (!imported || !before || isUsual || !replacesAll(recognition.turnover, gate)) return [];
  const isOtherFile = imported.file !== before.file || !isSame(fields, fieldsIn(await definitionOf(sql, last)));
  if (!isOtherFile || !(await isShared(sql, layerOf(run.settings)))) return [];
  return [`${imported.file} has none of the records of ${before.file}, and visitors or a token can read this layer.`];
}

/** The run's own fields, and those that it may lack: any that a person took out, or that geoglean itself had added. */
async function fieldsAllowedFor(sql: Sql, { run, last, fields }: Finishing): Promise<string[]> {
  const had = Object.keys(last?.report?.figures.filled ?? {});
  if (!last || !(kindOf(run.settings).hasOwnFields || run.trigger === "repair")) return [...fields, ...had];
  const taught = run.trigger === "repair" ? await getSource(sql, run.source) : last;
  const expected = fieldsIn(await definitionOf(sql, taught)).filter((field) => !isAddedColumn(last.settings, field));
  return [...fields, ...had.filter((field) => !expected.includes(field))];
}

function withFieldsRenamed(figures: Figures, renames: Renames): Figures {
  const filled = Object.entries(figures.filled).map(([field, count]) => [renames.get(field) ?? field, count]);
  return { ...figures, filled: Object.fromEntries(filled) };
}

/** With a repair to try, the run that tries it is the one to raise an alert. */
function hold({ db, settings }: Workings, run: Run, held: RunReport, mending: Mending): Promise<void> {
  const { refusal, extraction } = mending;
  const report = refusal ? { ...held, warnings: [...held.warnings, refusal] } : held;
  return db.transaction(async (tx) => {
    await lockSource(tx, run.sourceId);
    if (!(await moveRun(tx, run.id, "crawling", "held", report))) return;
    if (!extraction) return raiseAlert(tx, run.sourceId, heldAlert(run, report), channelsOf(run.settings, settings));
    const extractionId = await saveExtraction(tx, run.sourceId, extraction, "repaired");
    await beginRun(tx, { sourceId: run.sourceId, trigger: "repair", basisRunId: run.id, extractionId });
  });
}

function fail({ db, settings }: Workings, run: Run, report: RunReport): Promise<void> {
  return db.transaction(async (tx) => {
    if (!isActive(run.status) || !(await moveRun(tx, run.id, run.status, "failed", report))) return;
    await raiseAlert(tx, run.sourceId, failedAlert(run, report), channelsOf(run.settings, settings));
  });
}
