import { remember } from "../../lib/collections.ts";
import { messageOf, UnavailableError } from "../../model/errors.ts";
import { grantOf } from "../../model/layer/grant.ts";
import type { Layer } from "../../model/layer/layer.ts";
import { fieldsOfLayer } from "../../model/layer/layer-columns.ts";
import type { Sql } from "../../store/db/database.ts";
import {
  endView,
  liveView,
  markFollowed,
  type Snapshot,
  snapshotBefore,
  snapshotById,
  snapshotOn,
  snapshotShownAt,
} from "../../store/merged/views.ts";
import { grantedFields, openLayer, type Viewer } from "../layers/open-layer.ts";
import { type Grounds, groundsOf } from "./grounds.ts";
import { mergedLayerOf, storeSnapshot } from "./store-snapshot.ts";

/** A layer that changes so often while it is being merged is left for a quieter moment. */
const MAX_ATTEMPTS = 3;

/** A map asks for a dozen tiles at once, and they all wait for one merge. */
const underWay = new WeakMap<Sql, Map<string, Promise<void>>>();

/** The layer as one row for each business or home, now or at a moment. It is merged when first asked for, and kept. */
export async function openMerged(viewer: Viewer, name: string, asOf?: Date): Promise<Layer> {
  const seen = await openLayer(viewer, name, asOf);
  return layerOf(seen, await snapshotFor(viewer, seen, asOf));
}

/**
 * What `openMerged` gave at a past moment. That differs from what it now gives for the moment once a source has been
 * removed, so this is for telling what has changed, and not for showing. Open the present first.
 */
export async function mergedAsShown(viewer: Viewer, name: string, at: Date): Promise<Layer> {
  const seen = await openLayer(viewer, name, at);
  const shown = await snapshotShownAt(viewer.db, name, audienceOf(viewer, name), at);
  const own = { ...seen, parts: seen.parts.filter(({ source }) => shown && Object.hasOwn(shown.observed, source)) };
  const wasShown = shown && (await groundsOf(viewer.db, own, at)).at <= shown.at;
  return layerOf(seen, wasShown ? shown : await snapshotFor(viewer, seen, at));
}

/** The same, by `merged.snapshotId`. Nothing if it is no longer kept, or was another grant's. */
export async function mergedBySnapshot(viewer: Viewer, seen: Layer, snapshotId: number): Promise<Layer | undefined> {
  const snapshot = await snapshotById(viewer.db, seen.name, audienceOf(viewer, seen.name), snapshotId);
  return snapshot && layerOf(seen, snapshot);
}

/** Brings a layer's merged view up to date, if it has one, so that nobody waits for it and its ids follow every run. */
export async function followMerged(db: Sql, name: string, warn: (message: string) => void): Promise<void> {
  if (!(await markFollowed(db, name))) return;
  await openMerged({ db }, name).catch((error) =>
    warn(`${name} will be merged when it is next asked for. ${messageOf(error)}`),
  );
}

async function snapshotFor(viewer: Viewer, seen: Layer, asOf?: Date): Promise<Snapshot> {
  const [{ db }, { name }, audience] = [viewer, seen, audienceOf(viewer, seen.name)];
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const grounds = await groundsOf(db, audience || attempt ? await openLayer({ db }, name, asOf) : seen, asOf);
    const stored = (): Promise<Snapshot | undefined> => snapshotOn(db, name, audience, grounds.key);
    const known = await stored();
    if (known && (asOf || known.isLatest)) return known;
    const own = remember(underWay, db, () => new Map());
    const key = JSON.stringify([name, audience, grounds.key]);
    await remember(own, key, () => merge(viewer, grounds, asOf, stored).finally(() => own.delete(key)));
    const made = await stored();
    if (made) return made;
  }
  throw new UnavailableError(`${name} kept changing while it was being merged. Try again.`);
}

async function merge(
  viewer: Viewer,
  grounds: Grounds,
  asOf: Date | undefined,
  stored: () => Promise<Snapshot | undefined>,
): Promise<void> {
  const [{ db }, { layer }] = [viewer, grounds];
  const audience = audienceOf(viewer, layer.name);
  const inUse = await liveView(db, layer.name, audience);
  const latest = await snapshotBefore(db, inUse.id);
  const then = latest && (await groundsOf(db, await openLayer({ db }, layer.name, latest.at), latest.at));
  // A source has gone, or has come with a past of its own.
  if (then && then.runs.join() !== latest.runs.join()) await endView(db, inUse.id);
  const view = await liveView(db, layer.name, audience);
  if (!audience) return storeSnapshot(db, { view, grounds, isPresent: !asOf }, stored);
  const fields = grantedFields(viewer, layer.name);
  const withheld = fieldsOfLayer(layer).flatMap(({ name }) => (fields.includes(name) ? [] : name));
  const outsider = { grant: grantOf(layer, fields, withheld), staff: await snapshotFor({ db }, layer, asOf) };
  return storeSnapshot(db, { view, grounds, isPresent: !asOf, outsider }, stored);
}

function audienceOf(viewer: Viewer, name: string): string {
  return viewer.onlyLayers ? JSON.stringify([...new Set(grantedFields(viewer, name))].sort()) : "";
}

function layerOf(seen: Layer, { contents, grounds: _, runs: __, isLatest: ___, ...merged }: Snapshot): Layer {
  return mergedLayerOf(seen, merged, contents);
}
