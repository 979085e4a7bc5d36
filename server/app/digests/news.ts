import { cellOf, coordinatesOf, valuesIn } from "../../formats/layer/values.ts";
import { digest } from "../../lib/digest.ts";
import { validate } from "../../lib/validate.ts";
import { GeogleanError } from "../../model/errors.ts";
import { titleFieldAmong } from "../../model/layer/label.ts";
import type { LayerColumn } from "../../model/layer/layer-columns.ts";
import type { District } from "../../model/layer/layer-filter.ts";
import { partsOfView, type SavedMap, type Subscription } from "../../model/layer/saved-map.ts";
import type { Sql } from "../../store/db/database.ts";
import { streamFeatures } from "../../store/layers/features.ts";
import { listSources } from "../../store/sources/sources.ts";
import type { Viewer } from "../layers/open-layer.ts";
import { visitorOf } from "../layers/open-layer.ts";
import { type ReadSelection, readSelection, selectionParams } from "../layers/query/selection.ts";

export type Reader = Pick<Subscription, "areas" | "audience" | "granted">;

/** The features as a digest left them. */
export interface Told {
  /** A value in any other column is no change: the column is new. */
  columns: string[];
  /** By id, a short digest of each value with its column. */
  features: Record<string, string[]>;
}

export interface Item {
  layer: string;
  id: string;
  title: string;
  address: string;
  /** Of a new feature, its first few values. Of a changed one, those that changed. */
  values: [column: string, text: string][];
  pin?: number[];
  /** The page that it was read from. */
  url?: string;
}

export interface News {
  added: Item[];
  changed: Item[];
  /** Those lists are cut short. */
  counts: Record<"added" | "changed" | "gone", number>;
  districts: District[];
  told: Told;
}

export const MAX_ITEMS = 50;
/** These narrow every layer of a map. Any other filter is one layer's. */
const SHARED_FILTERS = ["q", "district", "polygon"];
const VALUES_SHOWN = 4;
const MAX_VALUE_LENGTH = 200;
const MARK_LENGTH = 6;

/** What a map has for this reader that is not as they were told. With no `told`, all of it is new. */
export async function newsOf(sql: Sql, map: SavedMap, reader: Reader, told?: Told): Promise<News> {
  const news: News = {
    added: [],
    changed: [],
    counts: { added: 0, changed: 0, gone: 0 },
    districts: [],
    told: { columns: [], features: {} },
  };
  const sources = await listSources(sql);
  for (const selection of await selectionsOf(sql, map, reader)) {
    const { layer, filter } = selection;
    const volatile = sources.flatMap((source) => (source.layer === layer.name && source.settings.volatile) || []);
    const columns = selection.columns.filter(
      (column) => isTold(column, reader) && !volatile.includes(column.field ?? ""),
    );
    const valuesOf = valuesIn(layer, columns);
    news.districts = filter.districts ?? [];
    news.told.columns.push(...columns.map(({ key }) => key));
    for await (const batch of streamFeatures(sql, selection)) {
      for (const feature of batch) {
        const texts = valuesOf(feature).map((value) => String(cellOf(value) ?? ""));
        const cells = columns.map((column, at): Cell => ({ column, text: texts[at] ?? "" }));
        const marks = cells.filter(isCompared).map(markOf);
        const before = told?.features[feature.id];
        news.told.features[feature.id] = marks;
        const isChanged = (cell: Cell): boolean =>
          isCompared(cell) && Boolean(told?.columns.includes(cell.column.key)) && !before?.includes(markOf(cell));
        const changed = before && cells.filter(isChanged);
        if (changed?.length === 0) continue;
        const kind = changed ? "changed" : "added";
        if (news.counts[kind]++ >= MAX_ITEMS) continue;
        news[kind].push({
          layer: layer.name,
          id: feature.id,
          pin: coordinatesOf(feature),
          ...describe(cells, changed),
        });
      }
    }
  }
  for (const items of [news.added, news.changed])
    items.sort((a, b) => a.title.localeCompare(b.title, "en", { numeric: true }));
  news.counts.gone = Object.keys(told?.features ?? {}).filter((id) => !news.told.features[id]).length;
  return news;
}

/** Each of the map's layers under its filters, in the reader's areas, as the reader may have it today. */
export async function selectionsOf(sql: Sql, map: SavedMap, { areas, audience }: Reader): Promise<ReadSelection[]> {
  const viewer: Viewer = audience === "public" ? await visitorOf(sql) : { db: sql };
  const closed = map.layers.find((layer) => viewer.onlyLayers?.includes(layer) === false);
  if (closed) throw new GeogleanError(`The layer ${closed} is not public.`);
  if (!map.layers.length) throw new GeogleanError("The map's layers have been removed.");
  const { query } = partsOfView(map.view);
  const selections: ReadSelection[] = [];
  for (const layer of map.layers) {
    const given = Object.keys(selectionParams.shape).flatMap((name) => {
      const values = query.getAll(SHARED_FILTERS.includes(name) ? name : `${name}.${layer}`).filter(Boolean);
      return values.length ? [[name, values.length > 1 ? values : values[0]]] : [];
    });
    const params = { ...Object.fromEntries(given), layer, asOf: undefined, ...(areas.length && { district: areas }) };
    selections.push(await readSelection(viewer, validate(selectionParams, params, "The map")));
  }
  return selections;
}

interface Cell {
  column: LayerColumn;
  text: string;
}

/** A value as it is written, the address, and the link. */
function isTold({ key, field, reads }: LayerColumn, { audience, granted }: Reader): boolean {
  if (field === undefined) return key === "geo_address" || key === "src_url";
  return !reads && (audience !== "granted" || granted.includes(field));
}

/** A record that moves to another page of its list has not changed. */
function isCompared({ column }: Cell): boolean {
  return column.key !== "src_url";
}

function markOf({ column, text }: Cell): string {
  return digest(column.key, text).slice(0, MARK_LENGTH);
}

function describe(cells: Cell[], changed: Cell[] | undefined): Pick<Item, "title" | "address" | "values" | "url"> {
  const textOf = (key: string): string | undefined => cells.find(({ column }) => column.key === key)?.text;
  const own = cells.filter(({ column, text }) => column.field !== undefined && text);
  const titleKey = titleFieldAmong(own.map(({ column }) => column.key));
  const title = own.find(({ column }) => column.key === titleKey);
  const address = textOf("geo_address") ?? "";
  const isNews = (cell: Cell): boolean =>
    cell !== title && !(address && cell.text.startsWith(address.split(" ", 2).join(" ")));
  const short = (text: string): string =>
    text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text;
  return {
    title: short(title?.text ?? (address || "Untitled")),
    address,
    values: (changed ?? own.filter(isNews).slice(0, VALUES_SHOWN)).map(({ column, text }) => [
      column.key === "geo_address" ? "address" : column.key,
      short(text) || "none",
    ]),
    url: /^https?:/.test(textOf("src_url") ?? "") ? textOf("src_url") : undefined,
  };
}
