import type { LayerFeature } from "../../model/layer/layer.ts";
import { tableNames } from "../../model/layer/layer-columns.ts";
import { ROWS, streamXml, tag, type XmlNode } from "../xml.ts";
import { cellOf, coordinatesOf, type LayerExport, valuesIn } from "./values.ts";

// Readers give these names to parts of a placemark, and would put our values in those.
const RESERVED = "id timestamp begin end altitudemode tessellate extrude visibility draworder icon".split(" ");

/** A placemark for each feature, named by its first field, with every column as typed data. */
export function writeKml({ layer, columns, batches }: LayerExport): AsyncGenerator<string> {
  const valuesOf = valuesIn(layer, columns);
  const keys = columns.map((column) => column.key);
  const names = ["id", ...tableNames(keys, RESERVED)];
  const types = ["string", ...columns.map((column) => (column.type === "number" ? "double" : "string"))];
  function placemark(feature: LayerFeature): XmlNode {
    const cells = [feature.id, ...valuesOf(feature).map(cellOf)];
    const data = cells.flatMap((cell, n) =>
      cell === null ? [] : [tag("SimpleData", { name: names[n] }, String(cell))],
    );
    const coordinates = coordinatesOf(feature);
    return tag("Placemark", {}, [
      tag("name", {}, String(cells[1] ?? "")),
      tag("ExtendedData", {}, [tag("SchemaData", { schemaUrl: "#columns" }, data)]),
      ...(coordinates ? [tag("Point", {}, [tag("coordinates", {}, String(coordinates))])] : []),
    ]);
  }
  async function* placemarks(): AsyncGenerator<XmlNode[]> {
    for await (const batch of batches) yield batch.map(placemark);
  }
  const title = tag("name", {}, layer.name);
  const fields = names.map((name, index) => tag("SimpleField", { name, type: types[index] }));
  const document = [
    title,
    tag("Schema", { name: layer.name, id: "columns" }, fields),
    tag("Folder", {}, [title, ROWS]),
  ];
  return streamXml(
    tag("kml", { xmlns: "http://www.opengis.net/kml/2.2" }, [tag("Document", {}, document)]),
    placemarks(),
  );
}
