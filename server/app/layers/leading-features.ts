import { geometryOf, valuesIn } from "../../formats/layer/values.ts";
import type { Layer, LayerFeature } from "../../model/layer/layer.ts";
import { columnsOf, type LayerColumn } from "../../model/layer/layer-columns.ts";
import { formOf, type GeometryChoice } from "../../model/layer/shape.ts";
import type { Sql } from "../../store/db/database.ts";
import { featuresById } from "../../store/layers/features.ts";
import { indexOf, type LayerIndex } from "../../store/layers/layer-index.ts";
import { idsHaving } from "../../store/layers/rare-fields.ts";

/** ArcGIS's web client reads so many features, and drops each column that is null in them all. */
const READ_BY_ARCGIS = 5;
/** All but rare columns have a value among so many. */
const SAMPLED = 200;
const SAMPLED_PER_RARE_COLUMN = 10;
/** It says why a feature has no pin, so it is not worth a search among those that have one. */
const SELDOM_PINNED = "geo_reason";

export interface Leaders {
  /** None, where the usual order shows every column already. */
  ids: string[];
  /** The columns that have values, and have none in the first features all the same. */
  unshown: string[];
}

interface Candidate {
  id: string;
  keys: string[];
}

const chosen = new WeakMap<LayerIndex, Map<string, Promise<Leaders>>>();

/**
 * The pinned features to put first, so that a client which learns a layer's columns from them learns as many as it can.
 * They are chosen from what this reader may see, so their order tells nothing of a private field.
 */
export async function leadingFeatures(sql: Sql, layer: Layer, geometry?: GeometryChoice): Promise<Leaders> {
  const index = await indexOf(sql, layer);
  const kept = chosen.get(index) ?? new Map<string, Promise<Leaders>>();
  const key = JSON.stringify([columnsOf(layer), geometry]);
  const leaders = kept.get(key) ?? choose(sql, layer, index, geometry);
  chosen.set(index, kept.set(key, leaders));
  leaders.catch(() => kept.delete(key));
  return leaders;
}

async function choose(sql: Sql, layer: Layer, index: LayerIndex, geometry?: GeometryChoice): Promise<Leaders> {
  const columns = columnsOf(layer);
  const valuesOf = valuesIn(layer, columns);
  const keysOf = (feature: LayerFeature): string[] =>
    valuesOf(feature).flatMap((value, at) => (value === null ? [] : (columns[at]?.key ?? [])));
  const pinned = (await index.rows({})).subarray(0, index.lons.length);
  const features = await featuresById(sql, layer, index.idsOf(pinned.subarray(0, SAMPLED)), geometry);
  function unseen(): LayerColumn[] {
    const seen = new Set([SELDOM_PINNED, ...features.flatMap(keysOf)]);
    return pinned.length > SAMPLED ? columns.filter(({ key }) => !seen.has(key)) : [];
  }
  const unseenFields = (): string[] => unseen().flatMap(({ field, reads }) => (reads ? [] : (field ?? [])));

  const withRareFields = await idsHaving(sql, layer, unseenFields(), SAMPLED_PER_RARE_COLUMN);
  features.push(...(await featuresById(sql, layer, withRareFields, geometry)));
  // What is worked out from a field or a pin takes a pass of its own, unless no feature has that field.
  const empty = new Set<string | undefined>(unseenFields());
  for (const column of unseen().filter(({ field }) => !empty.has(field))) {
    const rows = await index.rows({ pinned: true, conditions: [{ column, operator: "!=", value: null }] });
    features.push(
      ...(await featuresById(sql, layer, index.idsOf(rows.subarray(0, SAMPLED_PER_RARE_COLUMN)), geometry)),
    );
  }

  // The client takes its type of geometry from the first feature, and learns nothing from one of another type.
  const forms = features.map((feature) => formOf(geometryOf(feature) ?? { type: "Point" }));
  const candidates = features.map((feature, at) => ({
    id: feature.id,
    keys: forms[at] === forms[0] ? keysOf(feature) : [],
  }));
  const wanted = [...new Set(candidates.flatMap(({ keys }) => keys))];
  if (!lackedBy(candidates.slice(0, READ_BY_ARCGIS), wanted).length) return { ids: [], unshown: [] };
  const leaders = fullest(candidates, wanted);
  return { ids: leaders.map(({ id }) => id), unshown: lackedBy(leaders, wanted) };
}

/** Each in turn is the one that shows the most of what is still lacking. */
function fullest(candidates: Candidate[], wanted: string[]): Candidate[] {
  const leaders: Candidate[] = [];
  for (let lacking = wanted; lacking.length && leaders.length < READ_BY_ARCGIS; lacking = lackedBy(leaders, wanted)) {
    const gains = candidates.map(({ keys }) => keys.filter((key) => lacking.includes(key)).length);
    leaders.push(candidates[gains.indexOf(Math.max(...gains))] as Candidate);
  }
  return leaders;
}

function lackedBy(features: Candidate[], keys: string[]): string[] {
  const shown = new Set(features.flatMap((feature) => feature.keys));
  return keys.filter((key) => !shown.has(key));
}
