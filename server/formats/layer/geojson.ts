import type { Layer, LayerFeature } from "../../model/layer/layer.ts";
import type { LayerColumn } from "../../model/layer/layer-columns.ts";
import { coordinatesOf, type LayerExport, type Value, valuesIn } from "./values.ts";

/** RFC 7946 GeoJSON, in pieces, with one feature to a line. */
export async function* writeGeoJson(
  { layer, columns, batches, cursor }: Pick<LayerExport, "layer" | "columns" | "batches" | "cursor">,
  shape?: (value: Value) => Value,
): AsyncGenerator<string> {
  const write = featureWriter(layer, columns, shape);
  let separator = "\n";
  yield `${JSON.stringify({ type: "FeatureCollection", name: layer.name, cursor }).slice(0, -1)},"features":[`;
  for await (const batch of batches) {
    yield separator + batch.map(write).join(",\n");
    separator = ",\n";
  }
  yield "\n]}\n";
}

/** Writes features that all have the same keys, since a GIS takes its columns from the first few. */
export function featureWriter(
  layer: Layer,
  columns: LayerColumn[],
  shape: (value: Value) => Value = (value) => value,
): (feature: LayerFeature) => string {
  const valuesOf = valuesIn(layer, columns);
  const keys = columns.map((column) => `${JSON.stringify(column.key)}:`);
  return (feature) => {
    const coordinates = coordinatesOf(feature);
    const pin = coordinates ? `{"type":"Point","coordinates":[${coordinates}]}` : "null";
    const geometry = feature.shape ? JSON.stringify(feature.shape) : pin;
    const properties = valuesOf(feature).map((value, index) => keys[index] + jsonOf(shape(value)));
    return `{"type":"Feature","id":"${feature.id}","geometry":${geometry},"properties":{${properties}}}`;
  };
}

/** A GIS that first meets `1500` makes an integer column, and loses a later `1500.5`. */
function jsonOf(value: Value): string {
  return Number.isSafeInteger(value) ? `${value}.0` : JSON.stringify(value);
}
