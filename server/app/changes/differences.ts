import { isDeepStrictEqual } from "node:util";
import { cellOf, coordinatesOf, geometryOf, type Value, valuesIn } from "../../formats/layer/values.ts";
import { remember } from "../../lib/collections.ts";
import type { Caption, FeatureChange } from "../../model/layer/changes.ts";
import { titleFieldAmong } from "../../model/layer/label.ts";
import type { Layer, LayerFeature } from "../../model/layer/layer.ts";
import { columnsOf, type LayerColumn } from "../../model/layer/layer-columns.ts";

export interface Difference {
  column: LayerColumn;
  before: Value;
  after: Value;
}

/** How two states of a feature differ, as they are exported. */
export interface Differences {
  /** In the columns that both have. */
  values: Difference[];
  isPinMoved: boolean;
  isRedrawn: boolean;
}

// About ten centimetres.
const SAME_DEGREES = 1e-6;
const MAX_TEXT = 200;

/** Every crawl moves `src_last_seen` on, so that is no difference. */
export function comparer(earlier: Layer, present: Layer): (before: LayerFeature, now: LayerFeature) => Differences {
  const old = new Map(columnsOf(earlier).map((column) => [column.key, column]));
  const columns = columnsOf(present).filter(({ key }) => old.has(key) && key !== "src_last_seen");
  const [valuesThen, valuesNow] = [
    valuesIn(
      earlier,
      columns.map(({ key }) => old.get(key) as LayerColumn),
    ),
    valuesIn(present, columns),
  ];
  return (before, now) => {
    const [a, b] = [valuesThen(before), valuesNow(now)];
    const [[lon, lat] = [], [newLon, newLat] = []] = [coordinatesOf(before), coordinatesOf(now)];
    const degrees = Math.hypot(Number(lon) - Number(newLon), Number(lat) - Number(newLat));
    return {
      values: columns.flatMap((column, at) =>
        a[at] === b[at] || isDeepStrictEqual(a[at], b[at])
          ? []
          : { column, before: a[at] ?? null, after: b[at] ?? null },
      ),
      isPinMoved: Number.isNaN(degrees) ? lon !== newLon : degrees > SAME_DEGREES,
      isRedrawn: !isDeepStrictEqual(geometryOf(before), geometryOf(now)),
    };
  };
}

/** Those that a person would look for: in what the record says, and in the address of its pin. */
export function toldDifferences(values: Difference[], withOld: boolean): FeatureChange["differences"] {
  return values
    .filter(({ column }) => isSaid(column) || column.key === "geo_address")
    .map(({ column, before, after }) => ({
      key: column.key,
      before: withOld ? textOf(before) : undefined,
      after: textOf(after),
    }));
}

/** Whether a column holds a record's own words, and nothing that geoglean works out. */
export function isSaid({ field, reads }: LayerColumn): boolean {
  return field !== undefined && !reads;
}

/** Each of a layer's sources may call the name something else. */
export function captioner(layer: Layer): (feature: LayerFeature) => Caption {
  const fields = columnsOf(layer).flatMap((column) => (isSaid(column) ? (column.field as string) : []));
  const titles = new Map<string, string>();
  return ({ record, geocoding, query }) => {
    const filled = fields.filter((field) => Object.hasOwn(record, field) && record[field]);
    const title = remember(titles, filled.join(), () => titleFieldAmong(filled) ?? "");
    const address = geocoding.status === "matched" ? geocoding.location.address : "";
    return { name: textOf(record[title] ?? null), address: textOf(address || query) };
  };
}

function textOf(value: Value): string | null {
  const text = String(cellOf(value) ?? "");
  return text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text || null;
}
