import type { Extra, LayerField } from "../source/run.ts";
import type { Layer } from "./layer.ts";
import { hasExtra } from "./layer-shapes.ts";
import { type Near, type NearestFeature, nearKeys } from "./near.ts";

/** `datetime` is in the town's own time, and `timestamp` is a moment in UTC. */
export type ColumnType = "text" | "number" | "date" | "datetime" | "timestamp";

/** One property of a layer's features. Every export, the table, the filter and the views have the same ones. */
export interface LayerColumn {
  key: string;
  type: ColumnType;
  /** The record's field that it comes from. Left out for geoglean's own columns. */
  field?: string;
  /** Set where it holds what the field's text means, not the text. */
  reads?: NonNullable<LayerField["type"]>;
  /** It holds the end of a range, and not its start. */
  isEnd?: boolean;
  /** Set where it is worked out from where the feature is, and not stored. */
  added?: { areaSet: number } | { near: Near; gives: keyof NearestFeature };
}

const OWN_COLUMNS = {
  geo_status: "text",
  geo_precision: "text",
  geo_score: "number",
  geo_address: "text",
  geo_place_id: "text",
  geo_reason: "text",
  geo_parcel: "text",
  geo_others: "text",
  geo_blur_m: "number",
  src_name: "text",
  src_url: "text",
  src_first_seen: "timestamp",
  src_last_seen: "timestamp",
  src_status: "text",
  src_dropped: "text",
  src_conflicts: "text",
} as const;

export type OwnKey = keyof typeof OWN_COLUMNS;

export const BLUR_KEY: OwnKey = "geo_blur_m";

/** A layer has one of these columns only while some feature has a value for it. */
const NEEDS: Partial<Record<string, Extra>> = { geo_parcel: "parcel", geo_others: "others", geo_blur_m: "blur" };

const ONLY_MERGED: string[] = ["src_status", "src_dropped", "src_conflicts"] satisfies OwnKey[];

export function columnsOf(layer: Layer): LayerColumn[] {
  const has = (key: string): boolean =>
    NEEDS[key] ? hasExtra(layer, NEEDS[key]) : !ONLY_MERGED.includes(key) || layer.merged !== undefined;
  const own = Object.entries(OWN_COLUMNS).filter(([key]) => has(key));
  const added = addedColumns(layer);
  const ownKeys = [...own.map(([key]) => key), ...added.map(({ key }) => key)];
  const isOwn = (name: string): boolean => ownKeys.includes(name);
  const fields = fieldsOfLayer(layer);
  const taken = new Set([...fields.map((field) => field.name), ...ownKeys]);
  function claim(key: string): string {
    if (taken.has(key)) return claim(`field_${key}`);
    taken.add(key);
    return key;
  }
  const recordColumns = fields.flatMap(({ name: field, type: reads, hasRanges }): LayerColumn[] => {
    const text: LayerColumn = { key: isOwn(field) ? claim(field) : field, type: "text", field };
    if (!reads) return [text];
    const type = reads === "money" ? "number" : reads === "time" ? "text" : reads;
    const value = { key: claim(`${text.key}_value`), type, field, reads } as const;
    return hasRanges ? [text, value, { ...value, key: claim(`${text.key}_end`), isEnd: true }] : [text, value];
  });
  return [...recordColumns, ...own.map(([key, type]) => ({ key, type })), ...added];
}

function addedColumns({ areaSets = [], near }: Layer): LayerColumn[] {
  const ofNearest = Object.entries(near ? nearKeys(near.unit) : {}) as [keyof NearestFeature, string][];
  return [
    ...areaSets.map(({ key, id }): LayerColumn => ({ key, type: "text", added: { areaSet: id } })),
    ...ofNearest.map(
      ([gives, key]): LayerColumn => ({
        key,
        type: gives === "metres" ? "number" : "text",
        added: near && { near, gives },
      }),
    ),
  ];
}

/** The fields of all the layer's sources, each once, with the first type that any source gives it. */
export function fieldsOfLayer(layer: Layer): LayerField[] {
  const fields = new Map<string, LayerField>();
  for (const field of layer.parts.flatMap((part) => part.contents.fields)) {
    const known = fields.get(field.name);
    fields.set(field.name, known?.type ? { ...known, hasRanges: known.hasRanges ?? field.hasRanges } : field);
  }
  return [...fields.values()];
}

/** The column to sort or take a range by: `price_value` for `price`. */
export function orderedTwinOf(column: LayerColumn, columns: LayerColumn[]): LayerColumn {
  return (!column.reads && columns.find((other) => other.reads && other.field === column.field)) || column;
}

/** The column to colour or sum up by. Times of day have no scale, and are listed as they are written. */
export function typedTwinOf(column: LayerColumn, columns: LayerColumn[]): LayerColumn {
  const twin = orderedTwinOf(column, columns);
  return twin.type === "text" ? column : twin;
}

/** Names for a table, which ignores letter case, may limit their length, and has `reserved` columns of its own. */
export function tableNames(keys: string[], reserved: string[], maxBytes = Number.POSITIVE_INFINITY): string[] {
  const taken = new Set(reserved);
  return keys.map((key) => {
    const stem = reserved.includes(key.toLowerCase()) || !key ? `field_${key}` : key;
    let name = shorten(stem, maxBytes);
    for (let n = 2; taken.has(name.toLowerCase()); n++) name = `${shorten(stem, maxBytes - `_${n}`.length)}_${n}`;
    taken.add(name.toLowerCase());
    return name;
  });
}

/** The whole characters that fit in so many bytes of UTF-8. */
export function shorten(text: string, maxBytes: number): string {
  if (text.length * 3 <= maxBytes) return text;
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(maxBytes)).read);
}
