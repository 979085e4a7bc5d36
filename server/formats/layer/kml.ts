import { tableNames } from "../../model/layer/layer-columns.ts";
import { escapeText } from "../records/records-xml.ts";
import { cellOf, coordinatesOf, type LayerExport, valuesIn } from "./values.ts";

// Readers give these names to parts of a placemark, and would put our values in those.
const RESERVED = "id timestamp begin end altitudemode tessellate extrude visibility draworder icon".split(" ");

/** A placemark for each feature, named by its first field, with every column as typed data. */
export async function* writeKml({ layer, columns, batches }: LayerExport): AsyncGenerator<string> {
  const valuesOf = valuesIn(layer, columns);
  const keys = columns.map((column) => column.key);
  const names = ["id", ...tableNames(keys, RESERVED)].map(escapeText);
  const types = ["string", ...columns.map((column) => (column.type === "number" ? "double" : "string"))];
  const title = `<name>${escapeText(layer.name)}</name>`;
  yield `<?xml version="1.0" encoding="UTF-8"?>
<kml xmlns="http://www.opengis.net/kml/2.2"><Document>${title}
<Schema name="${escapeText(layer.name)}" id="columns">
${names.map((name, index) => `  <SimpleField name="${name}" type="${types[index]}"/>`).join("\n")}
</Schema>
<Folder>${title}\n`;
  for await (const batch of batches) {
    const placemarks = batch.map((feature) => {
      const cells = [feature.id, ...valuesOf(feature).map(cellOf)].map((cell) =>
        cell === null ? undefined : escapeText(String(cell)),
      );
      const data = cells.map((cell, n) =>
        cell === undefined ? "" : `<SimpleData name="${names[n]}">${cell}</SimpleData>`,
      );
      const coordinates = coordinatesOf(feature);
      const point = coordinates ? `<Point><coordinates>${coordinates}</coordinates></Point>` : "";
      return `<Placemark><name>${cells[1] ?? ""}</name><ExtendedData><SchemaData schemaUrl="#columns">${data.join("")}</SchemaData></ExtendedData>${point}</Placemark>\n`;
    });
    yield placemarks.join("");
  }
  yield "</Folder></Document></kml>\n";
}
