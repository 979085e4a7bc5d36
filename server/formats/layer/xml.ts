import type { ColumnType, LayerColumn } from "../../model/layer/layer-columns.ts";
import { valueElement } from "../records/records-xml.ts";
import { MANY, XS } from "../records/records-xsd.ts";
import { ROWS, streamXml, tag, writeXmlDocument, type XmlNode, xmlName, xs } from "../xml.ts";
import { WKT, wktsOf } from "./positions.ts";
import { projectPins } from "./projections.ts";
import { coordinatesOf, type LayerExport, type Value, valuesIn } from "./values.ts";

const XSD_TYPES: Record<ColumnType, string> = {
  text: "xs:string",
  number: "xs:double",
  date: "xs:date",
  datetime: "xs:dateTime",
  timestamp: "xs:dateTime",
};

/** An element for each column of each feature. Lists and nested records keep their shape, as in `extract`. */
export function writeXml({ layer, columns, batches, crs }: LayerExport): AsyncGenerator<string> {
  const valuesOf = valuesIn(layer, columns);
  const names = columns.map((column) => xmlName(column.key));
  async function* features(): AsyncGenerator<XmlNode[]> {
    for await (const batch of batches) {
      const pins = batch.map(coordinatesOf);
      const positions = crs ? await projectPins(pins, crs) : pins;
      const shapes = await wktsOf(
        batch.map(({ shape }) => shape),
        crs,
      );
      yield batch.map((feature, n) => {
        const [x, y] = positions[n] ?? [];
        const elements = valuesOf(feature).map((value, index) => element(names[index] as string, value));
        return tag("feature", { id: feature.id, x, y, [WKT]: shapes[n] }, elements);
      });
    }
  }
  const attributes = {
    name: layer.name,
    crs: crs ?? "OGC:CRS84",
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:noNamespaceSchemaLocation": `${encodeURIComponent(layer.name)}.xsd`,
  };
  return streamXml(tag("layer", attributes, [ROWS]), features());
}

/** The schema that a layer's XML is valid against. */
export function writeXsd(columns: LayerColumn[]): string {
  const required = (name: string): XmlNode => xs("attribute", { name, type: "xs:string", use: "required" });
  const axes = ["x", "y"].map((name) => xs("attribute", { name, type: "xs:double" }));
  const elements = columns.map(({ key, type, field, reads }) => {
    const typeName = field !== undefined && !reads ? "field" : XSD_TYPES[type];
    return xs("element", { name: xmlName(key), type: typeName, nillable: "true" });
  });
  const features = xs("sequence", {}, xs("element", { name: "feature", type: "feature", ...MANY }));
  const field = [
    xs("annotation", {}, tag("xs:documentation", {}, "Text, a list of items, or a nested record.")),
    xs("sequence", {}, xs("any", { processContents: "skip", ...MANY })),
    xs("attribute", { name: "kind", type: "xs:string" }),
  ];
  const types = [
    xs("element", { name: "layer" }, xs("complexType", {}, features, required("name"), required("crs"))),
    xs(
      "complexType",
      { name: "feature" },
      xs("sequence", {}, ...elements),
      required("id"),
      ...axes,
      xs("attribute", { name: WKT, type: "xs:string" }),
    ),
    xs("complexType", { name: "field", mixed: "true" }, ...field),
  ];
  return writeXmlDocument(xs("schema", XS, ...types));
}

function element(name: string, value: Value): XmlNode {
  if (value === null) return tag(name, { "xsi:nil": "true" });
  return valueElement(name, typeof value === "object" ? value : String(value));
}
