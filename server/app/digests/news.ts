import { cellOf, coordinatesOf, valuesIn } from "../../formats/layer/values.ts";
import { validate } from "../../lib/validate.ts";
import { GeogleanError } from "../../model/errors.ts";
import { titleFieldAmong } from "../../model/layer/label.ts";
import type { LayerColumn } from "../../model/layer/layer-columns.ts";
import type { District } from "../../model/layer/layer-filter.ts";
import { partsOfView, type SavedMap, type Subscription } from "../../model/layer/saved-map.ts";
import type { Sql } from "../../store/db/database.ts";
import { featuresById } from "../../store/layers/features.ts";
import { indexOf } from "../../store/layers/layer-index.ts";
import { listSources } from "../../store/sources/sources.ts";
import { cursorOf } from "../changes/cursor.ts";
import type { Viewer } from "../layers/open-layer.ts";
import { visitorOf } from "../layers/open-layer.ts";
import { type ReadSelection, readSelection, selectionParams } from "../layers/query/selection.ts";
import { type Changed, changedSince, seenIn, type Told, type ToldByMarks } from "./told.ts";

export type Reader = Pick<Subscription, "areas" | "audience" | "granted">;

export interface Item {
  layer: string;
  id: string;
  title: string;
  address: string;
  /** What happened to a business of a merged view. */
  event?: string;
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
  /** Of every changed feature. */
  changedColumns: Told["waiting"];
}

export const MAX_ITEMS = 50;
/** These narrow every layer of a map. Any other filter is one layer's. */
const SHARED_FILTERS = ["q", "district", "polygon"];
const VALUES_SHOWN = 4;
const MAX_VALUE_LENGTH = 200;

/** What a map has for this reader that is not as they were told. With no `told`, all of it is new. */
export async function newsOf(sql: Sql, map: SavedMap, reader: Reader, told?: Told | ToldByMarks): Promise<News> {
  const news: News = {
    added: [],
    changed: [],
    counts: { added: 0, changed: 0, gone: 0 },
    districts: [],
    told: { cursors: [], at: new Date().toISOString(), seen: [], waiting: {} },
    changedColumns: {},
  };
  const seen = new Set(told && seenIn(told));
  const [sources, viewer] = [await listSources(sql), await viewerFor(sql, reader)];
  for (const selection of await selectionsOf(sql, map, reader)) {
    const { layer, filter } = selection;
    const volatile = sources.flatMap((source) => (source.layer === layer.name && source.settings.volatile) || []);
    const columns = selection.columns.filter(
      (column) => isTold(column, reader) && !volatile.includes(column.field ?? ""),
    );
    const index = await indexOf(sql, layer);
    const ids = index.idsOf(await index.rows(filter));
    const { columns: changed, events }: Changed = told
      ? await changedSince(viewer, selection, columns, told)
      : { columns: new Map() };
    const found = {
      added: ids.filter((id) => !seen.has(id)),
      changed: ids.filter((id) => seen.has(id) && changed.has(id)),
    };

    const valuesOf = valuesIn(layer, columns);
    for (const kind of ["added", "changed"] as const) {
      news.counts[kind] += found[kind].length;
      for (const feature of await featuresById(
        sql,
        layer,
        found[kind].slice(0, MAX_ITEMS - news[kind].length),
        "pin",
      )) {
        const texts = valuesOf(feature).map((value) => String(cellOf(value) ?? ""));
        const cells = columns.map((column, at): Cell => ({ column, text: texts[at] ?? "" }));
        const differing =
          kind === "changed" ? cells.filter(({ column }) => changed.get(feature.id)?.includes(column.key)) : undefined;
        news[kind].push({
          layer: layer.name,
          id: feature.id,
          pin: coordinatesOf(feature),
          event: events?.get(feature.id),
          ...describe(cells, differing),
        });
      }
    }
    for (const id of found.changed) news.changedColumns[id] = changed.get(id) ?? [];
    news.districts = filter.districts ?? [];
    news.told.seen = news.told.seen.concat(ids);
    if (layer.parts.length) news.told.cursors.push(await cursorOf(sql, { ...layer, near: undefined }));
  }
  for (const items of [news.added, news.changed])
    items.sort((a, b) => a.title.localeCompare(b.title, "en", { numeric: true }));
  const shown = new Set(news.told.seen);
  news.counts.gone = [...seen].filter((id) => !shown.has(id)).length;
  return news;
}

function viewerFor(sql: Sql, { audience }: Reader): Promise<Viewer> | Viewer {
  return audience === "public" ? visitorOf(sql) : { db: sql };
}

/** Each of the map's layers under its filters, in the reader's areas, as the reader may have it today. */
export async function selectionsOf(sql: Sql, map: SavedMap, reader: Reader): Promise<ReadSelection[]> {
  const [{ areas }, viewer] = [reader, await viewerFor(sql, reader)];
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
