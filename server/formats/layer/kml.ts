import type { Position } from "geojson";
import type { LayerFeature } from "../../model/layer/layer.ts";
import { tableNames } from "../../model/layer/layer-columns.ts";
import type { PlainGeometry } from "../../model/layer/shape.ts";
import { ROWS, streamXml, tag, type XmlNode } from "../xml.ts";
import { cellOf, geometryOf, type LayerExport, valuesIn } from "./values.ts";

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
    const geometry = geometryOf(feature);
    return tag("Placemark", {}, [
      tag("name", {}, String(cells[1] ?? "")),
      tag("ExtendedData", {}, [tag("SchemaData", { schemaUrl: "#columns" }, data)]),
      ...(geometry ? [geometryElement(geometry)] : []),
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

function geometryElement(geometry: PlainGeometry): XmlNode {
  const path = (name: string, positions: Position[]): XmlNode =>
    tag(name, {}, [tag("coordinates", {}, positions.join(" "))]);
  const boundary = (ring: Position[], at: number): XmlNode =>
    tag(at ? "innerBoundaryIs" : "outerBoundaryIs", {}, [path("LinearRing", ring)]);
  switch (geometry.type) {
    case "Point":
      return path("Point", [geometry.coordinates]);
    case "LineString":
      return path("LineString", geometry.coordinates);
    case "Polygon":
      return tag("Polygon", {}, geometry.coordinates.map(boundary));
    default: {
      const type = geometry.type.replace("Multi", "");
      const parts = geometry.coordinates.map((coordinates) => ({ type, coordinates }) as PlainGeometry);
      return tag("MultiGeometry", {}, parts.map(geometryElement));
    }
  }
}
