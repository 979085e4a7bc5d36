import { writeXmlDocument, type XmlNode, xmlName, xs } from "../xml.ts";
import type { FieldShape } from "./record-shape.ts";

export const XS = { "xmlns:xs": "http://www.w3.org/2001/XMLSchema" };
export const MANY = { minOccurs: 0, maxOccurs: "unbounded" };
const KIND = xs("attribute", { name: "kind", type: "xs:string" });

type Occurs = Partial<typeof MANY>;

/** The schema of what `writeRecordsXml` writes. Any field may be missing, and they may come in any order. */
export function writeRecordsXsd(shape: FieldShape[]): string {
  const record = element("record", MANY, objectType(shape));
  const url = xs("attribute", { name: "url", type: "xs:string", use: "required" });
  const page = element("page", MANY, [xs("sequence", {}, record), url]);
  return writeXmlDocument(xs("schema", XS, element("pages", {}, [xs("sequence", {}, page)])));
}

function objectType(shape: FieldShape[]): XmlNode[] {
  const fields = shape.map((field) => {
    const [name, occurs] = [xmlName(field.name), { minOccurs: 0 }];
    return field.isList
      ? element(name, occurs, [xs("sequence", {}, single("item", MANY, field)), KIND])
      : single(name, occurs, field);
  });
  return [xs("all", {}, ...fields), KIND];
}

function single(name: string, occurs: Occurs, { fields }: FieldShape): XmlNode {
  return fields.length
    ? element(name, occurs, objectType(fields))
    : xs("element", { name, type: "xs:string", ...occurs });
}

function element(name: string, occurs: Occurs, content: XmlNode[]): XmlNode {
  return xs("element", { name, ...occurs }, xs("complexType", {}, ...content));
}
