import { drawShapes } from "../../formats/tiles/draw-shapes.ts";
import { groupPins, MAX_TILE_FEATURES } from "../../formats/tiles/group-pins.ts";
import { encodeTile, type TileAddress, type TileFeature } from "../../formats/tiles/vector-tile.ts";
import type { Layer } from "../../model/layer/layer.ts";
import { BLUR_KEY, columnsOf, type LayerColumn } from "../../model/layer/layer-columns.ts";
import type { Selection } from "../../model/layer/layer-filter.ts";
import { hasExtra } from "../../model/layer/layer-shapes.ts";
import type { Grouping } from "../../model/layer/tiles.ts";
import type { Database, Sql } from "../../store/db/database.ts";
import { indexOf, type LayerIndex } from "../../store/layers/layer-index.ts";
import type { Cell } from "../../store/layers/sort-rows.ts";
import { cellsOfRows } from "./tile-properties.ts";

export interface TileRequest extends TileAddress {
  show: Grouping;
  /** Its value goes with each feature. */
  colour?: LayerColumn;
  /** A lone feature carries all its properties. */
  properties: boolean;
}

/** What is drawn once, and the features that it stands for. */
type Drawn = TileFeature & { rows: number[] };

/** A vector tile of a layer's shapes and pins. Clusters and heat maps are of pins alone. */
export async function layerTile(db: Database, { layer, filter }: Selection, request: TileRequest): Promise<Uint8Array> {
  const index = await indexOf(db, layer);
  const passes = await index.passing(filter);
  const { shapes, isShaped } = await index.shapes(request.show === "pins" ? filter.geometry : "pin");
  const drawn: Drawn[] = [
    ...drawShapes(shapes, passes, request).map((shape) =>
      Object.assign(shape, { tags: tagsOf(index, shape.rows, shape.rows.length > 1) }),
    ),
    ...(await drawPins(index, layer, isShaped ? passes.map((one, row) => (isShaped[row] ? 0 : one)) : passes, request)),
  ];
  const cells = request.colour && (await index.cells(request.colour));
  if (cells) for (const { rows, tags } of drawn) Object.assign(tags, sharedValue(rows, cells));
  if (request.properties) await addProperties(db, layer, index, drawn);
  return encodeTile(layer.name, drawn);
}

async function drawPins(index: LayerIndex, layer: Layer, passes: Uint8Array, request: TileRequest): Promise<Drawn[]> {
  const spots = await index.spots();
  const blurs = hasExtra(layer, "blur") ? await index.cells({ key: BLUR_KEY, type: "number" }) : undefined;
  return groupPins(spots, spots.passing(passes), request, request.show).map(({ x, y, stacked, rows: here }) => {
    const rows = spots.rowsAt(here);
    const blur = blurs && stacked ? rows.reduce((most, row) => Math.max(most, Number(blurs[row])), 0) : 0;
    const tags = tagsOf(index, rows, !stacked);
    if (blur) tags.pin_blur = blur;
    if (here[0] !== rows[0]) tags.pin_other = spots.numberOf(here[0]);
    return { type: 1, geometry: [[x, y]], tags, rows };
  });
}

function tagsOf({ ids }: LayerIndex, rows: number[], isCluster: boolean): Drawn["tags"] {
  return { pin_id: ids[rows[0] as number], pin_count: rows.length, pin_cluster: isCluster };
}

async function addProperties(sql: Sql, layer: Layer, index: LayerIndex, drawn: Drawn[]): Promise<void> {
  const lone = drawn.filter(({ rows }) => rows.length === 1);
  if (lone.length > 2 * MAX_TILE_FEATURES) return;
  const keys = columnsOf(layer).map(({ key }) => key);
  const all = await cellsOfRows(
    sql,
    layer,
    index,
    lone.map(({ rows }) => rows[0] as number),
  );
  for (const [at, { tags }] of lone.entries()) {
    for (const [n, key] of keys.entries()) if (!Object.hasOwn(tags, key)) tags[key] = all[at]?.[n];
  }
}

/** The median of numbers, or the text that all of a group have. */
function sharedValue(rows: number[], cells: Cell[]): { pin_value?: Cell; pin_mixed?: true } {
  const only = rows.length === 1 ? cells[rows[0] as number] : [];
  if (!Array.isArray(only)) return { pin_value: only };
  const values: Cell[] = [];
  for (const row of rows) {
    const cell = cells[row] ?? null;
    if (Array.isArray(cell)) values.push(...cell);
    else values.push(cell);
  }
  const numbers = Float64Array.from(values.filter((value) => typeof value === "number")).sort();
  if (numbers.length) return { pin_value: numbers[(numbers.length - 1) >> 1] };
  return values.every((value) => value === values[0]) ? { pin_value: values[0] } : { pin_mixed: true };
}
