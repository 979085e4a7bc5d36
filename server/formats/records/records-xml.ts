import { type Element, isTag } from "domhandler";
import { textContent } from "domutils";
import { XMLValidator } from "fast-xml-parser";
import { UsageError } from "../../model/errors.ts";
import type { DataRecord, FieldValue, PageRecords } from "../../model/record.ts";
import { parseXml } from "../../page/dom.ts";
import { fieldOfXmlName, tag, unescapeText, writeXmlDocument, type XmlNode, xmlName } from "../xml.ts";

/** One `<page>` for each page, one `<record>` for each record, and an element named after each field. */
export function writeRecordsXml(pages: PageRecords[]): string {
  const recordsOf = (records: DataRecord[]): XmlNode[] => records.map((record) => valueElement("record", record));
  return writeXmlDocument(
    tag(
      "pages",
      {},
      pages.map(({ page, records }) => tag("page", { url: page }, recordsOf(records))),
    ),
  );
}

export function valueElement(name: string, value: FieldValue): XmlNode {
  if (typeof value === "string") return tag(name, {}, value);
  if (Array.isArray(value))
    return tag(
      name,
      { kind: "list" },
      value.map((item) => valueElement("item", item)),
    );
  const fields = Object.entries(value).map(([field, child]) => valueElement(xmlName(field), child));
  return tag(name, { kind: fields.length ? undefined : "object" }, fields);
}

export function readRecordsXml(xml: string): PageRecords[] {
  const check = XMLValidator.validate(xml);
  if (check !== true) throw new UsageError(`The XML is not well formed at line ${check.err.line}: ${check.err.msg}`);
  const root = parseXml(xml, "The XML");
  if (root?.name !== "pages")
    throw new UsageError('The XML does not hold records: its root must be <pages>, as "geoglean extract" writes it.');
  return root.children.filter(isTag).map((page) => ({
    page: unescapeText(page.attribs.url ?? ""),
    records: page.children.filter(isTag).map(readObject),
  }));
}

export function readObject(element: Element): DataRecord {
  const fields = element.children.filter(isTag);
  return Object.fromEntries(fields.map((field) => [fieldOfXmlName(field.name), readValue(field)]));
}

function readValue(element: Element): FieldValue {
  const { kind } = element.attribs;
  if (kind === "list") return element.children.filter(isTag).map(readValue) as FieldValue;
  return kind === "object" || element.children.some(isTag) ? readObject(element) : unescapeText(textContent(element));
}
