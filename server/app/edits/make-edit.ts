import { randomBytes } from "node:crypto";
import type { Context } from "../../ingest/context.ts";
import { faultIn } from "../../lib/validate.ts";
import { NotFoundError, UsageError } from "../../model/errors.ts";
import { type Edit, type EditChange, RESERVED_NAME } from "../../model/layer/edit.ts";
import type { Layer } from "../../model/layer/layer.ts";
import { columnsOf, fieldsOfLayer } from "../../model/layer/layer-columns.ts";
import { changingLayers, withdrawField } from "../../store/access/layer-grants.ts";
import {
  getEdit,
  insertEdit,
  listEdits,
  madeTogetherWith,
  markMadeTogether,
  markUndone,
  type NewEdit,
  sourceRecordOf,
} from "../../store/edits/edits.ts";
import { featuresById } from "../../store/layers/features.ts";
import { refreshLayerViews } from "../../store/layers/layer-views.ts";
import { storeEditedValues } from "../../store/layers/typed-values.ts";
import { foldText } from "../../store/layers/word-pattern.ts";
import { editsOfRow } from "../inventory/edits-of-row.ts";
import { layerToEdit } from "../layers/open-layer.ts";
import { findColumn } from "../layers/query/conditions.ts";
import { readSelection } from "../layers/query/selection.ts";
import { placeAdded, placeCorrected } from "./place-edited.ts";

type Change<Kind> = Extract<EditChange, { kind: Kind }>;

const MAX_OWN_COLUMNS = 50;
const MAX_RULES = 100;
const ID_BYTES = 10;

/** Lays an edit over a layer. Every reader has it at once, and no crawl takes it away. */
export async function makeEdit(context: Context, name: string, change: EditChange, actor: string): Promise<Edit> {
  const { db } = context;
  const layer = await layerToEdit(db, name);
  if (!layer.parts.length) throw new UsageError(`${name} has no features yet. Crawl it, or import its file, first.`);
  const ofRow = await editsOfRow(db, layer, change);
  const edits: NewEdit[] = [];
  for (const one of ofRow ?? [change]) edits.push("change" in one ? one : await prepare(context, layer, one));
  const id = await changingLayers(db, async (tx) => {
    // It may have been renamed or removed meanwhile.
    await layerToEdit(tx, name);
    if (change.kind === "column") await withdrawField(tx, name, change.name);
    const made: number[] = [];
    for (const edit of edits) made.push(await insertEdit(tx, name, edit, actor));
    if (ofRow) await markMadeTogether(tx, made);
    for (const { runId, contents } of layer.parts) await storeEditedValues(tx, runId, contents, made[0]);
    return made[0] as number;
  });
  await refreshLayerViews(db, context.log);
  return getEdit(db, name, id);
}

export async function undoEdit(context: Context, name: string, id: number, actor: string): Promise<Edit> {
  const { db } = context;
  await layerToEdit(db, name);
  await changingLayers(db, async (tx) => {
    for (const one of await madeTogetherWith(tx, id)) {
      const { featureId, hasPlaced, change } = await getEdit(tx, name, one);
      const asked = { feature: featureId ?? "", only: "standing", limit: Number.MAX_SAFE_INTEGER } as const;
      const later = hasPlaced && change.kind === "value" ? (await listEdits(tx, name, asked)).edits : [];
      if (later.some((edit) => edit.hasPlaced && edit.id > one))
        throw new UsageError("A later correction of this record's address rests on this one. Undo that first.");
      await markUndone(tx, one, actor);
    }
  });
  await refreshLayerViews(db, context.log);
  return getEdit(db, name, id);
}

function prepare(context: Context, layer: Layer, change: EditChange): Promise<NewEdit> | NewEdit {
  switch (change.kind) {
    case "value":
      return correction(context, layer, change);
    case "merge": {
      const field = fieldIn(layer, change.field);
      return { change: { ...change, field }, field, value: change.into };
    }
    case "hide":
      return hiding(context, layer, change);
    case "hide-where":
      return rule(context, layer, change);
    case "add":
      return addition(context, layer, change);
    case "column":
      return column(layer, change);
    case "line-up":
      return lining(layer, change);
  }
}

async function correction(context: Context, layer: Layer, change: Change<"value">): Promise<NewEdit> {
  const field = fieldIn(layer, change.field);
  const [feature] = await featuresById(context.db, layer, [change.feature], undefined);
  if (!feature) throw noSuchFeature(layer, change.feature);
  const source = await sourceRecordOf(context.db, feature.runId, feature.id);
  const isOwn = layer.edits?.columns.includes(field);
  return {
    change: { ...change, field },
    ...{ featureId: feature.id, field, value: change.value, sourceId: source?.sourceId },
    sourceValue: source && Object.hasOwn(source.record, field) ? source.record[field] : undefined,
    placed: isOwn ? undefined : await placeCorrected(context, feature, field, change.value),
  };
}

async function hiding({ db }: Context, layer: Layer, change: Change<"hide">): Promise<NewEdit> {
  const [feature] = await featuresById(db, layer, [change.feature], "pin");
  if (!feature) throw noSuchFeature(layer, change.feature);
  return { change, featureId: feature.id, sourceId: (await sourceRecordOf(db, feature.runId, feature.id))?.sourceId };
}

async function rule({ db }: Context, layer: Layer, change: Change<"hide-where">): Promise<NewEdit> {
  const { conditions = [] } = (await readSelection({ db }, { layer: layer.name, where: change.where })).filter;
  const other = conditions.find(({ column }) => column.field === undefined && !column.key.startsWith("geo_"));
  if (other)
    throw faultIn(
      "where",
      `Records are hidden by their own fields or by how they were located, and not by "${other.column.key}".`,
    );
  const { edits } = await listEdits(db, layer.name, { only: "standing", kind: "hide-where", limit: MAX_RULES });
  if (edits.length >= MAX_RULES) throw new UsageError(`A layer has ${MAX_RULES} rules at most. Undo one first.`);
  return { change, conditions };
}

async function addition(context: Context, layer: Layer, change: Change<"add">): Promise<NewEdit> {
  const given = new Map(Object.entries(change.values).map(([name, value]) => [fieldIn(layer, name), value]));
  const values = Object.fromEntries(
    fieldsOfLayer(layer).flatMap(({ name }) => (given.get(name) ? [[name, given.get(name) as string]] : [])),
  );
  if (!Object.keys(values).length) throw faultIn("values", "Give the record at least one value.");
  const placed = await placeAdded(context, layer, values, change.address);
  return { change: { ...change, values }, featureId: randomBytes(ID_BYTES).toString("hex"), placed };
}

function column(layer: Layer, change: Change<"column">): NewEdit {
  if (columnsOf(layer).some(({ key }) => foldText(key) === foldText(change.name)))
    throw faultIn("name", `${layer.name} has a column "${change.name}" already. Choose another name.`);
  if (RESERVED_NAME.test(change.name))
    throw faultIn("name", "geoglean keeps such names for its own columns. Choose another.");
  if (
    (layer.edits?.columns.length ?? 0) - (layer.edits?.joins.flatMap(({ columns }) => columns).length ?? 0) >=
    MAX_OWN_COLUMNS
  )
    throw faultIn("name", `A layer has ${MAX_OWN_COLUMNS} columns of your own at most.`);
  return { change, field: change.name };
}

function lining(layer: Layer, change: Change<"line-up">): NewEdit {
  const part = layer.parts.find(({ source }) => source === change.source);
  const sources = layer.parts.map(({ source }) => source).join(", ");
  if (!part) throw faultIn("source", `${layer.name} has no source "${change.source}". Its sources are: ${sources}.`);
  const field = fieldIn({ ...layer, parts: [part] }, change.field);
  if ([field, change.column].some((name) => layer.edits?.columns.includes(name)))
    throw faultIn("field", "A column of your own is the same for every source, and needs no lining up.");
  if (RESERVED_NAME.test(change.column))
    throw faultIn("column", "geoglean keeps such names for its own columns. Choose another.");
  return { change: { ...change, field } };
}

function fieldIn(layer: Layer, name: string): string {
  const { key, field, reads } = findColumn(
    name,
    columnsOf(layer).filter((one) => one.field !== undefined),
  );
  if (reads) throw faultIn("field", `"${key}" is read from "${field}". Edit that.`);
  return field ?? key;
}

function noSuchFeature({ name }: Layer, id: string): NotFoundError {
  return new NotFoundError(`${name} has no feature with the id ${id}. It may be hidden, or gone from its site.`);
}
