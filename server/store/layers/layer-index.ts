import { LRUCache } from "lru-cache";
import type { WorldShape } from "../../formats/tiles/world-shape.ts";
import type { Layer } from "../../model/layer/layer.ts";
import type { LayerColumn } from "../../model/layer/layer-columns.ts";
import type { LayerFilter } from "../../model/layer/layer-filter.ts";
import { hasExtra, shapesGiven } from "../../model/layer/layer-shapes.ts";
import type { GeometryChoice } from "../../model/layer/shape.ts";
import type { Sql } from "../db/database.ts";
import { givesShapeSql } from "../features/shape-sql.ts";
import { splitFilter } from "./added-conditions.ts";
import { addedGetter } from "./added-values.ts";
import { columnSql, fieldSql } from "./column-sql.ts";
import { featuresSql } from "./features-sql.ts";
import { filterSql } from "./filter-sql.ts";
import { readOtherPins, readShapes } from "./read-shapes.ts";
import { type Cell, sortRows } from "./sort-rows.ts";
import { Spots } from "./spots.ts";

/** How many features the indexes of one server hold together. A larger layer is held alone. */
const MAX_FEATURES = 2_000_000;
/** So many corners of shapes take as much memory as a feature does. */
const CORNERS_PER_FEATURE = 3;
/** A published run does not change, so this only frees the memory of a layer that nobody looks at. */
const IDLE_MS = 30 * 60_000;
const KEPT_FILTERS = 16;
const KEPT_COLUMNS = 6;
/** A longer value is cut short, and ends in an ellipsis. */
const MAX_CELL_LENGTH = 300;
const WKB_POINT = { bytes: 21, lonAt: 5, latAt: 13 };

export interface IndexedShapes {
  shapes: WorldShape[];
  /** 1 for each row that is among them. Left out where none is. */
  isShaped?: Uint8Array;
}

const indexes = new WeakMap<Sql, LRUCache<string, Promise<LayerIndex>>>();

/** The index of a layer's runs, which is read on first use and then shared. */
export function indexOf(db: Sql, layer: Layer): Promise<LayerIndex> {
  const kept = indexes.get(db) ?? new LRUCache({ maxSize: MAX_FEATURES, max: 200, ttl: IDLE_MS, updateAgeOnGet: true });
  indexes.set(db, kept);
  const corners = shapesGiven(layer).reduce((sum, shapes) => sum + shapes.corners, 0);
  const size =
    layer.parts.reduce((sum, part) => sum + part.contents.features, 1) + Math.ceil(corners / CORNERS_PER_FEATURE);
  return remember(kept, featuresSql(layer), () => readIndex(db, layer), Math.min(size, MAX_FEATURES));
}

/**
 * Where a layer's features are, in memory, by row. A map asks for a dozen tiles, a count and a page of the table at
 * every move, and all of them then share one query for each filter and one for each column.
 */
export class LayerIndex {
  /** The pinned features come first. */
  readonly ids: string[];
  /** As long as there are pinned features. */
  readonly lons: Float64Array;
  readonly lats: Float64Array;
  readonly #sql: Sql;
  readonly #layer: Layer;
  #rowsById?: Map<string, number>;
  readonly #filters = new LRUCache<string, Promise<Uint8Array>>({ max: KEPT_FILTERS });
  readonly #columns = new LRUCache<string, Promise<Cell[]>>({ max: KEPT_COLUMNS });
  readonly #orders = new LRUCache<string, Promise<Uint32Array>>({ max: KEPT_COLUMNS });
  readonly #shapes = new LRUCache<string, Promise<IndexedShapes>>({ max: 2 });
  readonly #spots = new LRUCache<string, Promise<Spots>>({ max: 1 });

  constructor(sql: Sql, layer: Layer, ids: string[], lons: Float64Array, lats: Float64Array) {
    this.#sql = sql;
    this.#layer = layer;
    this.ids = ids;
    this.lons = lons;
    this.lats = lats;
  }

  rowOf(id: string): number | undefined {
    this.#rowsById ??= new Map(this.ids.map((other, row) => [other, row]));
    return this.#rowsById.get(id);
  }

  idsOf(rows: Iterable<number>): string[] {
    return Array.from(rows, (row) => this.ids[row] as string);
  }

  spots(): Promise<Spots> {
    return remember(this.#spots, "", async () => {
      const others = hasExtra(this.#layer, "others") ? await readOtherPins(this.#sql, this.#layer) : [];
      return new Spots(
        this,
        others.map(([id, lon, lat]) => [this.rowOf(id) as number, lon, lat]),
      );
    });
  }

  /** The lines and polygons that the rows give in place of their pins. */
  async shapes(choice?: GeometryChoice): Promise<IndexedShapes> {
    const given = givesShapeSql(this.#layer, choice);
    if (!given) return { shapes: [] };
    return remember(this.#shapes, given, async () => {
      const shapes = await readShapes(this.#sql, this.#layer, choice, (id) => this.rowOf(id) as number);
      const isShaped = new Uint8Array(this.ids.length);
      for (const { row } of shapes) isShaped[row] = 1;
      return { shapes, isShaped };
    });
  }

  /** 1 for each row that passes the filter. */
  passing(filter: LayerFilter): Promise<Uint8Array> {
    const { stored, tests } = splitFilter(filter);
    if (tests.length === 0) return this.#passingInStore(stored);
    return remember(this.#filters, JSON.stringify(filter), async () => {
      let passes = await this.#passingInStore(stored);
      for (const test of tests) {
        const cells = await this.cells(test.column);
        passes = passes.map((one, row) => Number(one && test.passes(cells[row] ?? null)));
      }
      return passes;
    });
  }

  #passingInStore(filter: LayerFilter): Promise<Uint8Array> {
    const { condition, params } = filterSql({ layer: this.#layer, filter });
    return remember(this.#filters, JSON.stringify([condition, params]), async () => {
      const passes = new Uint8Array(this.ids.length);
      if (condition === "true") return passes.fill(1);
      const [row] = await this.#sql.query<{ ids: string | null }>(
        `select string_agg(f.feature_id, ',') as ids from ${featuresSql(this.#layer)} f where ${condition}`,
        params,
      );
      for (const id of row?.ids?.split(",") ?? []) passes[this.rowOf(id) as number] = 1;
      return passes;
    });
  }

  /** Each row's value. Dates and times are milliseconds, with the town's own time taken as UTC. */
  cells(column: LayerColumn): Promise<Cell[]> {
    return remember(this.#columns, JSON.stringify(column), async () => {
      if (column.added) {
        const { ids, lons, lats } = this;
        const get = await addedGetter(this.#sql, column.added);
        return ids.map((id, row) =>
          get(id, row < lons.length ? [lons[row] as number, lats[row] as number] : undefined),
        );
      }
      const own = columnSql(column, this.#layer);
      const json = column.field === undefined || column.reads ? `to_json(${own})` : fieldSql(column.field);
      const number = column.type === "number" ? own : `extract(epoch from ${own})::float8 * 1000`;
      // JSON has no raw line break. One text for all the rows, because the embedded driver is slow for each one.
      const text = column.type === "text" ? `left(${json}::text, ${MAX_CELL_LENGTH})` : number;
      const [row] = await this.#sql.query<{ lines: string | null }>(
        `select string_agg(f.feature_id || ' ' || ${text}, E'\\n') as lines from ${featuresSql(this.#layer)} f`,
      );
      const cells: Cell[] = new Array(this.ids.length).fill(null);
      for (const line of row?.lines?.split("\n") ?? []) {
        const space = line.indexOf(" ");
        cells[this.rowOf(line.slice(0, space)) as number] = readCell(line.slice(space + 1));
      }
      return cells;
    });
  }

  /** The rows that pass the filter, by a column, or else by id with the pinned ones first. */
  async rows(filter: LayerFilter, sort?: { column: LayerColumn; descending: boolean }): Promise<Uint32Array> {
    const passes = await this.passing(filter);
    const order = await remember(this.#orders, JSON.stringify(sort ?? null), async () => {
      const cells = sort ? await this.cells(sort.column) : this.ids.map((_, row) => Number(row >= this.lons.length));
      return sortRows(cells, this.ids, sort?.descending ?? false);
    });
    return order.filter((row) => passes[row]);
  }
}

async function readIndex(sql: Sql, layer: Layer): Promise<LayerIndex> {
  const [row] = await sql.query<Record<"pinned" | "unpinned" | "points", string | null>>(
    `select string_agg(f.feature_id, ',') filter (where f.geom is not null) as pinned,
       string_agg(f.feature_id, ',') filter (where f.geom is null) as unpinned,
       encode(string_agg(ST_AsBinary(f.geom, 'NDR'), ''), 'base64') as points
     from ${featuresSql(layer)} f`,
  );
  const points = Buffer.from(row?.points ?? "", "base64");
  const degrees = (at: number): Float64Array =>
    new Float64Array(points.length / WKB_POINT.bytes).map((_, n) => points.readDoubleLE(n * WKB_POINT.bytes + at));
  const ids = (row?.pinned?.split(",") ?? []).concat(row?.unpinned?.split(",") ?? []);
  return new LayerIndex(sql, layer, ids, degrees(WKB_POINT.lonAt), degrees(WKB_POINT.latAt));
}

function readCell(json: string): Cell {
  if (json.length >= MAX_CELL_LENGTH) return `${json.replace(/^[["]+/, "")}…`;
  const value = JSON.parse(json);
  if (value === "" || value?.length === 0) return null;
  return value && typeof value === "object" && typeof value[0] !== "string" ? json : value;
}

/** Those who ask while a value is being read share the one reading. A failure is not kept. */
function remember<T>(
  kept: LRUCache<string, Promise<T>>,
  key: string,
  read: () => Promise<T>,
  size?: number,
): Promise<T> {
  const known = kept.get(key);
  if (known) return known;
  const reading = read();
  kept.set(key, reading, { size });
  reading.catch(() => kept.delete(key));
  return reading;
}
