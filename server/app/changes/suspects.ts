import { remember } from "../../lib/collections.ts";
import { digest } from "../../lib/digest.ts";
import type { Caption, Cause } from "../../model/layer/changes.ts";
import type { Layer, LayerPart } from "../../model/layer/layer.ts";
import { readingOf } from "../../model/source/run.ts";
import {
  addedByHand,
  editsBetween,
  type FoundCause,
  hidesByLastSeen,
  idsOfRun,
  joinedAt,
  type VolatileField,
  versionsBetween,
  volatileFields,
} from "../../store/changes/causes.ts";
import { departedFeatures } from "../../store/changes/departures.ts";
import { areasChangedAt } from "../../store/changes/past-runs.ts";
import type { Sql } from "../../store/db/database.ts";
import type { Pair } from "./pair.ts";

/** What is known of a feature that may differ, besides its two states. */
export interface Suspect {
  causes: Cause[];
  /** Its fields whose earlier values cannot be read again. */
  volatile?: VolatileField[];
  /** Set where it was of a source that has left the layer. */
  departed?: Caption;
}

export interface Suspects {
  byId: Map<string, Suspect>;
  /** What bears on every feature. */
  shared: Cause[];
}

/** The features that may differ between two states of a layer. Their number follows what happened, not the layer's size. */
export async function suspectsOf(sql: Sql, pair: Pair): Promise<Suspects> {
  const { earlier, present } = pair;
  const suspects: Suspects = { byId: new Map(), shared: [] };
  const suspect = (id: string): Suspect => remember(suspects.byId, id, () => ({ causes: [] }));
  const note = (causes: FoundCause[]): void => {
    for (const cause of causes) (cause.id ? suspect(cause.id).causes : suspects.shared).push(cause);
  };
  const kept = earlier.parts.filter(({ departure }) => !departure);
  const pairs = present.parts.map((now) => ({ now, before: kept.find(({ source }) => source === now.source) }));

  note(await editsBetween(sql, earlier.layer, present));
  note(await reshapings(sql, pair));
  for (const { departure, runId } of earlier.parts) {
    if (!departure) continue;
    const cause: Cause = { why: departure.wasMoved ? "source-moved" : "source-removed", at: departure.leftAt };
    for (const { id, ...departed } of await departedFeatures(sql, departure.id, runId, earlier.editedAt))
      Object.assign(suspect(id), { departed }).causes.push(cause);
  }
  const volatile: VolatileField[][] = [];
  for (const { now, before } of pairs) {
    if (before?.runId === now.runId) continue;
    note(before ? await versionsBetween(sql, before.runId, now.runId) : await arrivalOf(sql, now));
    if (!before) continue;
    volatile.push(await volatileFields(sql, before.runId, now.runId));
    const isReread = readingsOf(before) !== readingsOf(now) || [earlier.layer, present].some(hidesByLastSeen);
    if (isReread) note([{ id: null, why: "updated", at: now.publishedAt }]);
    for (const { id, field, isChanged } of volatile.at(-1) ?? [])
      if (isChanged || earlier.isReread) note([{ id, field, why: "volatile", at: now.publishedAt }]);
  }

  if (suspects.shared.length) {
    const runs = new Set([...kept, ...present.parts].map(({ runId }) => runId));
    for (const runId of runs) for (const id of await idsOfRun(sql, runId)) suspect(id);
  }
  // They are read as the first source's records are, and that may be another source now.
  if (present.edits) for (const { id } of await addedByHand(sql, present.name)) suspect(id);
  for (const field of volatile.flat()) {
    const found = suspects.byId.get(field.id);
    if (found) found.volatile = [...(found.volatile ?? []), field];
  }
  return suspects;
}

/** A source's first records are the source's arrival. Later ones came as any do. */
async function arrivalOf(sql: Sql, part: LayerPart): Promise<FoundCause[]> {
  const [versions, joined] = [await versionsBetween(sql, 0, part.runId), await joinedAt(sql, part.source)];
  const at = joined && joined > (versions[0]?.at ?? 0) ? joined : (versions[0]?.at ?? part.publishedAt);
  return versions.map((version) => (version.at <= at ? { ...version, why: "source-added", at } : version));
}

/** What changes every exported feature, whatever became of the feature itself. */
export async function reshapings(sql: Sql, { earlier, present, isReshaped }: Pair): Promise<FoundCause[]> {
  const setsOf = ({ areaSets = [] }: Layer): string => areaSets.map(({ id }) => id).join();
  const areasAt = setsOf(earlier.layer) === setsOf(present) ? null : await areasChangedAt(sql);
  if (areasAt) return [{ id: null, why: "areas", at: areasAt }];
  const times = [
    present.edits?.at,
    ...present.parts.map(({ publishedAt }) => publishedAt),
    ...earlier.parts.map(({ departure }) => departure?.leftAt),
  ];
  return isReshaped
    ? [{ id: null, why: "columns", at: new Date(Math.max(...times.map((time) => Number(time ?? 0)))) }]
    : [];
}

/** The same text may be another number or date under another reading. */
export function readingsOf({ contents }: LayerPart): string {
  return digest(contents.fields.flatMap(({ name, type }) => (type ? readingOf(contents, name) : [])));
}
