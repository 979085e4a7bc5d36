import type { ColumnType, LayerColumn } from "../../model/layer/layer-columns.ts";
import { escapeText, xmlName } from "../records/records-xml.ts";
import { projectPins } from "./projections.ts";
import { coordinatesOf, type LayerExport, type Value, valuesIn } from "./values.ts";

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';
const XSD_TYPES: Record<ColumnType, string> = {
  text: "xs:string",
  number: "xs:double",
  date: "xs:date",
  datetime: "xs:dateTime",
  timestamp: "xs:dateTime",
};

/** An element for each column of each feature. Lists and nested records keep their shape, as in `extract`. */
export async function* writeXml({ layer, columns, batches, crs }: LayerExport): AsyncGenerator<string> {
  const valuesOf = valuesIn(layer, columns);
  const names = columns.map((column) => xmlName(column.key));
  yield `${DECLARATION}
<layer name="${escapeText(layer.name)}" crs="${crs ?? "OGC:CRS84"}" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:noNamespaceSchemaLocation="${encodeURIComponent(layer.name)}.xsd">\n`;
  for await (const batch of batches) {
    const pins = batch.map(coordinatesOf);
    const positions = crs ? await projectPins(pins, crs) : pins;
    const features = batch.map((feature, n) => {
      const [x, y] = positions[n] ?? [];
      const elements = valuesOf(feature).map((value, index) => `    ${element(names[index] as string, value)}\n`);
      return `  <feature id="${feature.id}"${x === undefined ? "" : ` x="${x}" y="${y}"`}>\n${elements.join("")}  </feature>\n`;
    });
    yield features.join("");
  }
  yield "</layer>\n";
}

/** The schema that a layer's XML is valid against. */
export function writeXsd(columns: LayerColumn[]): string {
  const elements = columns.map(({ key, type, field, reads }) => {
    const typeName = field !== undefined && !reads ? "field" : XSD_TYPES[type];
    return `      <xs:element name="${xmlName(key)}" type="${typeName}" nillable="true"/>`;
  });
  return `${DECLARATION}
<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
  <xs:element name="layer">
    <xs:complexType>
      <xs:sequence>
        <xs:element name="feature" type="feature" minOccurs="0" maxOccurs="unbounded"/>
      </xs:sequence>
      <xs:attribute name="name" type="xs:string" use="required"/>
      <xs:attribute name="crs" type="xs:string" use="required"/>
    </xs:complexType>
  </xs:element>
  <xs:complexType name="feature">
    <xs:sequence>
${elements.join("\n")}
    </xs:sequence>
    <xs:attribute name="id" type="xs:string" use="required"/>
    <xs:attribute name="x" type="xs:double"/>
    <xs:attribute name="y" type="xs:double"/>
  </xs:complexType>
  <xs:complexType name="field" mixed="true">
    <xs:annotation><xs:documentation>Text, a list of items, or a nested record.</xs:documentation></xs:annotation>
    <xs:sequence>
      <xs:any processContents="skip" minOccurs="0" maxOccurs="unbounded"/>
    </xs:sequence>
    <xs:attribute name="kind" fixed="list"/>
  </xs:complexType>
</xs:schema>
`;
}

function element(name: string, value: Value): string {
  if (value === null) return `<${name} xsi:nil="true"/>`;
  if (typeof value !== "object") return `<${name}>${escapeText(String(value))}</${name}>`;
  if (Array.isArray(value))
    return `<${name} kind="list">${value.map((item) => element("item", item)).join("")}</${name}>`;
  const children = Object.entries(value).map(([field, child]) => element(xmlName(field), child));
  return `<${name}>${children.join("")}</${name}>`;
}
