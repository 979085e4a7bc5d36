import { cellOf, valuesIn } from "../../formats/layer/values.ts";
import { digest } from "../../lib/digest.ts";
import { InputError } from "../../model/errors.ts";
import { describeWhy, type FeatureChange } from "../../model/layer/changes.ts";
import type { Layer } from "../../model/layer/layer.ts";
import type { LayerColumn } from "../../model/layer/layer-columns.ts";
import type { Selection } from "../../model/layer/layer-filter.ts";
import { cursorAmong } from "../../store/changes/cursors.ts";
import type { Sql } from "../../store/db/database.ts";
import { streamFeatures } from "../../store/layers/features.ts";
import { changesSince } from "../changes/changes-since.ts";
import type { Viewer } from "../layers/open-layer.ts";

/** Where a subscriber's last digest left them. */
export interface Told {
  /** One for each of the map's layers. */
  cursors: string[];
  /** When they were taken. */
  at: string;
  /** The features that passed the map's filters, which other layers and the town's areas also decide. */
  seen: string[];
  /** By feature, the columns that had changed when the map was saved again. */
  waiting: Record<string, string[]>;
}

/** What a subscription from before there were cursors holds, until its next digest: by id, a mark of each value. */
export interface ToldByMarks {
  columns: string[];
  features: Record<string, string[]>;
}

const MARK_LENGTH = 6;

export function seenIn(told: Told | ToldByMarks): string[] {
  return "features" in told ? Object.keys(told.features) : told.seen;
}

export interface Changed {
  /** By feature, those of the wanted columns that are not as the subscriber was told. */
  columns: Map<string, string[]>;
  /** Of a merged view: what happened to each business. */
  events?: Map<string, string>;
}

export async function changedSince(
  viewer: Viewer,
  selection: Selection,
  wanted: LayerColumn[],
  told: Told | ToldByMarks,
): Promise<Changed> {
  if ("features" in told) return { columns: await changedByMarks(viewer.db, selection, wanted, told) };
  const layer = { ...selection.layer, near: undefined };
  const cursor = await cursorAmong(viewer.db, layer.name, told.cursors);
  // A merged view's cursor ends with its grant, and the time then serves.
  const changes = cursor ? await firstHonoured(viewer, layer, [cursor, told.at]) : [];
  const changed = new Map(Object.entries(told.waiting));
  for (const { id, differences } of changes)
    changed.set(id, [...(changed.get(id) ?? []), ...differences.map(({ key }) => key)]);
  return {
    columns: new Map([...changed].filter(([, keys]) => wanted.some(({ key }) => keys.includes(key)))),
    events: layer.merged && new Map(changes.flatMap(({ id, why }) => (why ? [[id, describeWhy(why)]] : []))),
  };
}

/** With none, the subscriber is still told what came and went, and has a new cursor after that. */
async function firstHonoured(viewer: Viewer, layer: Layer, [since, ...others]: string[]): Promise<FeatureChange[]> {
  if (!since) return [];
  return changesSince(viewer, layer, since).then(
    ({ changes }) => changes,
    (error) => (error instanceof InputError ? firstHonoured(viewer, layer, others) : Promise.reject(error)),
  );
}

async function changedByMarks(
  sql: Sql,
  selection: Selection,
  all: LayerColumn[],
  told: ToldByMarks,
): Promise<Map<string, string[]>> {
  const columns = all.filter(({ key }) => told.columns.includes(key) && key !== "src_url");
  const valuesOf = valuesIn(selection.layer, columns);
  const changed = new Map<string, string[]>();
  for await (const batch of streamFeatures(sql, selection)) {
    for (const feature of batch) {
      const values = valuesOf(feature).map((value) => String(cellOf(value) ?? ""));
      const isKept = (key: string, at: number): boolean =>
        told.features[feature.id]?.includes(digest(key, values[at]).slice(0, MARK_LENGTH)) ?? true;
      const keys = columns.flatMap(({ key }, at) => (isKept(key, at) ? [] : key));
      if (keys.length) changed.set(feature.id, keys);
    }
  }
  return changed;
}
