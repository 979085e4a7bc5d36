import { cellOf, valuesIn } from "../../formats/layer/values.ts";
import { MEGABYTE } from "../../lib/files.ts";
import type { Layer } from "../../model/layer/layer.ts";
import { columnsOf } from "../../model/layer/layer-columns.ts";
import { shapesGiven } from "../../model/layer/layer-shapes.ts";
import type { Sql } from "../../store/db/database.ts";
import { featuresById, streamFeatures } from "../../store/layers/features.ts";
import type { LayerIndex } from "../../store/layers/layer-index.ts";

type Cells = ReturnType<typeof cellOf>[];

/** Shapes are not clustered as pins are, so a tile may have thousands. From this many, the layer's values are held. */
const MANY_SHAPES = 500;
/** Of one layer's values, as text. A layer with more is asked for tile by tile. */
const MAX_HELD_BYTES = 64 * MEGABYTE;

const held = new WeakMap<LayerIndex, { columns: string; texts: Promise<string[] | undefined> }>();

/** Each row's value in every column. */
export async function cellsOfRows(sql: Sql, layer: Layer, index: LayerIndex, rows: number[]): Promise<Cells[]> {
  const columns = JSON.stringify(columnsOf(layer));
  if (held.get(index)?.columns !== columns) held.delete(index);
  if (rows.length >= MANY_SHAPES && shapesGiven(layer).length && !held.has(index)) {
    const reading = readAll(sql, layer, index);
    held.set(index, { columns, texts: reading });
    reading.catch(() => held.delete(index));
  }
  const texts = await held.get(index)?.texts;
  if (texts) return rows.map((row) => JSON.parse(texts[row] as string));
  const valuesOf = valuesIn(layer, columnsOf(layer));
  return (await featuresById(sql, layer, index.idsOf(rows), "pin")).map((feature) => valuesOf(feature).map(cellOf));
}

async function readAll(sql: Sql, layer: Layer, index: LayerIndex): Promise<string[] | undefined> {
  const valuesOf = valuesIn(layer, columnsOf(layer));
  const texts = new Array<string>(index.lons.length);
  let bytes = 0;
  for await (const batch of streamFeatures(sql, { layer, filter: { pinned: true, geometry: "pin" } })) {
    for (const feature of batch) {
      const text = JSON.stringify(valuesOf(feature).map(cellOf));
      texts[index.rowOf(feature.id) as number] = text;
      bytes += text.length;
    }
    if (bytes > MAX_HELD_BYTES) return undefined;
  }
  return texts;
}
