import { LRUCache } from "lru-cache";
import { remember } from "../../lib/collections.ts";
import { BY_HAND } from "../../model/layer/edit.ts";
import { type Layer, type LayerFeature, type LayerPart, locationsOf, pinOf } from "../../model/layer/layer.ts";
import type { LayerColumn, OwnKey } from "../../model/layer/layer-columns.ts";
import type { Form, PlainGeometry } from "../../model/layer/shape.ts";
import type { FieldValue } from "../../model/record.ts";
import { readingOf } from "../../model/source/run.ts";
import { asColumnValue, fitsColumn, readValue } from "../../values/read-value.ts";
import { textToType } from "../../values/type-field.ts";

/** What every writer is given. */
export interface LayerExport {
  layer: Layer;
  columns: LayerColumn[];
  /** It may be gone through more than once. */
  batches: AsyncIterable<LayerFeature[]>;
  /** Some features give a shape in place of their pin. */
  hasShapes: boolean;
  /** Those that its geometries may have. */
  forms: Form[];
  /** Tells the user of something that the format could not hold as it was. Call it before the first piece. */
  note(text: string): void;
  /** An EPSG code, such as `EPSG:2249`. Without one, positions are longitude and latitude. */
  crs?: string;
  /** What to ask for the changes since. */
  cursor?: string;
}

/** Dates and times are ISO text. */
export type Value = FieldValue | number | null;

type Getter = (feature: LayerFeature, part: LayerPart) => Value | undefined;

// About a centimetre.
const COORDINATE_SCALE = 1e7;
const KEPT_MEANINGS = 10_000;

const OWN_GETTERS: Record<OwnKey, Getter> = {
  geo_status: ({ geocoding }) => geocoding.status,
  geo_precision: ({ geocoding }) => ("location" in geocoding ? geocoding.location.precision : null),
  geo_score: ({ geocoding }) => geocoding.score,
  geo_address: ({ geocoding }) => ("location" in geocoding ? geocoding.location.address : null),
  geo_place_id: ({ geocoding }) => (geocoding.status === "matched" ? geocoding.location.placeId : null),
  geo_reason: ({ geocoding }) => geocoding.reason,
  geo_parcel: ({ geocoding }) => listed(locationsOf(geocoding).flatMap(({ parcel }) => parcel ?? [])),
  geo_others: ({ geocoding }) => listed(locationsOf(geocoding).flatMap(({ address }, at) => (at ? address : []))),
  geo_blur_m: ({ geocoding }) => locationsOf(geocoding)[0]?.blurMetres,
  src_name: ({ url, facts }, part) => facts?.sources ?? (url === BY_HAND.url ? BY_HAND.source : part.source),
  src_url: ({ url }) => url,
  src_first_seen: ({ firstSeenMs }) => new Date(firstSeenMs).toISOString(),
  src_last_seen: ({ lastSeenMs }) => new Date(lastSeenMs).toISOString(),
  src_status: ({ facts }) => facts?.status,
  src_dropped: ({ facts }) => facts?.dropped,
  src_conflicts: ({ facts }) => facts?.conflicts,
};

/** Gives a feature's value for every column, in order. */
export function valuesIn(layer: Layer, columns: LayerColumn[]): (feature: LayerFeature) => Value[] {
  const parts = new Map(layer.parts.map((part) => [part.runId, part]));
  const getters = columns.map(getterOf);
  return (feature) => {
    const part = parts.get(feature.runId) as LayerPart;
    return getters.map((get) => get(feature, part) ?? null);
  };
}

/** A value in one cell: a list of texts is joined, and nested records are JSON. */
export function cellOf(value: Value): string | number | null {
  if (value === null || typeof value !== "object") return value;
  return Array.isArray(value) && typeof value[0] !== "object" ? value.join("; ") : JSON.stringify(value);
}

export function coordinatesOf({ geocoding }: LayerFeature): number[] | undefined {
  return pinOf(geocoding)?.map((degrees) => Math.round(degrees * COORDINATE_SCALE) / COORDINATE_SCALE);
}

export function geometryOf(feature: LayerFeature): PlainGeometry | undefined {
  const coordinates = coordinatesOf(feature);
  return feature.shape ?? (coordinates && { type: "Point", coordinates });
}

function listed(texts: string[]): string | null {
  return texts.join("; ") || null;
}

function getterOf({ key, field, reads, isEnd, added }: LayerColumn): Getter {
  if (added) return (feature) => cellOf(feature.added?.[key] ?? null);
  if (field === undefined) return OWN_GETTERS[key as OwnKey];
  if (!reads) return ({ record }) => (Object.hasOwn(record, field) ? record[field] : null);
  const meanings = new LRUCache<string, [Value]>({ max: KEPT_MEANINGS });
  return ({ record }, { runId, contents }) => {
    const text = textToType(record, field);
    if (text === undefined) return null;
    return remember<string, [Value]>(meanings, `${runId} ${text}`, () => {
      const reading = readingOf(contents, field);
      const value = fitsColumn(reading, reads) ? readValue(text, reading)?.[isEnd ? "end" : "value"] : undefined;
      return [value === undefined ? null : asColumnValue(value, reads)];
    })[0];
  };
}
