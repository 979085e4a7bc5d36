import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { inventoryOf } from "../../analysis/inventory/inventory.ts";
import type { Ledger } from "../../analysis/inventory/lasting-ids.ts";
import { ANALYSING, inPool } from "../../ingest/threads.ts";
import { UnavailableError, UsageError } from "../../model/errors.ts";
import type { Grant, Layer, LayerPart } from "../../model/layer/layer.ts";
import { hasExtra, shapesGiven } from "../../model/layer/layer-shapes.ts";
import type { MergedView, Status } from "../../model/layer/merged.ts";
import type { Contents } from "../../model/source/run.ts";
import { listLinks } from "../../store/analysis/links.ts";
import { listLooks } from "../../store/analysis/looks.ts";
import type { Database, Sql } from "../../store/db/database.ts";
import { analyse } from "../../store/db/upkeep.ts";
import { recountedParts } from "../../store/layers/recount.ts";
import { storeOwnValues } from "../../store/layers/typed-values.ts";
import { countVersions, readCorrections, readVersions } from "../../store/merged/holdings.ts";
import { readLedger, writeRows } from "../../store/merged/rows.ts";
import {
  addSnapshot,
  endLease,
  forgetOldViews,
  formerSnapshot,
  LEASE_SECONDS,
  type Snapshot,
  saveFindings,
  snapshotAfter,
  snapshotBefore,
  takeLease,
  type View,
} from "../../store/merged/views.ts";
import { townZone } from "../../store/town/town-zone.ts";
import { DEFAULT_LOCALE } from "../../values/locale.ts";
import { countryOf } from "../analysis/layers.ts";
import type { Grounds } from "./grounds.ts";

export interface Merging {
  view: View;
  grounds: Grounds;
  /** No later snapshot may come before it. */
  isPresent: boolean;
  /** An outsider's rows take their ids from the staff's. */
  outsider?: { grant: Grant; staff: MergedView };
}

/** A layer is merged in memory, with all its history. */
const MAX_VERSIONS = 250_000;
const WAIT_MS = 200;

const writeInPool = inPool(import.meta.url, writeSnapshot, { ...ANALYSING, doing: "Merging the layer" });

/** Merges a layer and stores the result, unless `stored` finds that another thread or process has meanwhile. */
export async function storeSnapshot(
  sql: Sql,
  merging: Merging,
  stored: () => Promise<Snapshot | undefined>,
): Promise<void> {
  const [writer, { view }] = [randomUUID(), merging];
  const deadline = Date.now() + ANALYSING.limitSeconds * 1000;
  while (!(await takeLease(sql, view.id, writer))) {
    await setTimeout(WAIT_MS);
    if (await stored()) return;
    if (Date.now() > deadline) throw new UnavailableError("The layer is still being merged. Try again in a while.");
  }
  const renewing = setInterval(() => takeLease(sql, view.id, writer).catch(() => {}), (LEASE_SECONDS * 1000) / 3);
  try {
    if (!(await stored())) await writeInPool(sql as Database, merging, writer);
  } finally {
    clearInterval(renewing);
    await endLease(sql, view.id, writer);
  }
}

async function writeSnapshot(db: Database, merging: Merging, writer: string): Promise<void> {
  const { view, grounds, outsider } = merging;
  const { layer } = grounds;
  if ((await countVersions(db, layer)) > MAX_VERSIONS) {
    const most = MAX_VERSIONS.toLocaleString("en");
    throw new UsageError(`${layer.name} cannot be merged: its features have had over ${most} versions in all.`);
  }
  const { at, before, after } = await placeInTime(db, merging);
  const { versions, ...hidden } = await readVersions(db, layer);
  const forebears = outsider
    ? [outsider.staff]
    : before || after
      ? [before, after]
      : [await formerSnapshot(db, layer.name)];
  const ledgers: Ledger[] = [];
  for (const snapshot of forebears) if (snapshot) ledgers.push(await readLedger(db, snapshot));
  const { fields, rows, doubts, vacancies } = inventoryOf(
    {
      ...{
        layer,
        versions,
        ...hidden,
        ledgers,
        salt: view.salt,
        country: await countryOf(db),
        zone: await townZone(db),
      },
      looks: await listLooks(db, layer),
      links: await listLinks(db, { upTo: grounds.linkId }),
      corrections: await readCorrections(db, layer),
    },
    outsider?.grant,
  );

  const shapes = shapesGiven(layer, "shape").length
    ? { layer, versions: new Map(versions.map(({ id, fromRun }) => [id, fromRun])) }
    : undefined;
  if (!(await writeRows(db, { viewId: view.id, writer, at, until: after?.at, shapes }, rows))) return;
  await analyse(db, ["merged_rows"], rows.length);
  await storeOwnValues(
    db,
    fields,
    rows.map(({ record }) => record),
  );
  const count = (status: Status): number => rows.filter(({ facts }) => facts.status === status).length;
  const merged = {
    ...{ viewId: view.id, at, closed: count("closed"), disputed: count("disputed") },
    observed: Object.fromEntries(layer.parts.map(({ source, observedAt }) => [source, observedAt.toISOString()])),
  };
  const uncounted = mergedLayerOf(layer, { ...merged, snapshotId: 0 }, { ...sharedContents(layer), fields });
  const [{ contents }] = (await recountedParts(db, uncounted)) as [LayerPart];
  if (!after) await saveFindings(db, view.id, doubts, vacancies);
  await addSnapshot(db, writer, { ...merged, grounds: grounds.key, runs: grounds.runs, contents });
  await forgetOldViews(db);
}

/** The layer that readers get. Its edits and its grant are in its rows already. */
export function mergedLayerOf({ name, areaSets }: Layer, merged: MergedView, contents: Contents): Layer {
  const observedAt = new Date(Object.values(merged.observed).sort()[0] ?? merged.at);
  const part = { source: name, runId: 0, observedAt, publishedAt: merged.at, contents, locatedBy: ["address"] };
  return { name, areaSets, merged, parts: [part] };
}

/** Two snapshots never share a moment, though two things may happen within a millisecond. */
async function placeInTime(
  sql: Sql,
  { view, grounds, isPresent }: Merging,
): Promise<{ at: Date; before?: Snapshot; after?: Snapshot }> {
  const latest = isPresent ? await snapshotBefore(sql, view.id) : undefined;
  for (let ms = Math.max(Number(grounds.at), Number(latest?.at ?? 0)); ; ms++) {
    const [at, before] = [new Date(ms), await snapshotBefore(sql, view.id, new Date(ms))];
    if (Number(before?.at) !== ms) return { at, before, after: await snapshotAfter(sql, view.id, at) };
  }
}

function sharedContents(layer: Layer): Omit<Contents, "fields"> {
  const extras = (["parcel", "others", "blur"] as const).map((extra) => [extra, Number(hasExtra(layer, extra))]);
  const locale = layer.parts[0]?.contents.locale ?? DEFAULT_LOCALE;
  return { features: 0, pinned: 0, bounds: null, locale, extras: Object.fromEntries(extras) };
}
