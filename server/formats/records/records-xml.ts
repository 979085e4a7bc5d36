import { type Element, isTag } from "domhandler";
import { textContent } from "domutils";
import { XMLValidator } from "fast-xml-parser";
import { UsageError } from "../../model/errors.ts";
import type { DataRecord, FieldValue, PageRecords } from "../../model/record.ts";
import { parseXml } from "../../page/dom.ts";

/** What XML 1.0 cannot hold, what parsers rewrite, and the start of anything that looks like an escape. */
const UNSAFE_IN_TEXT = /[^\t\n\x20-\u{D7FF}\u{E000}-\u{FFFD}\u{10000}-\u{10FFFF}]|_(?=x[\dA-F]{4})/gu;
/** Only letters that every edition of XML allows are kept: Latin, Greek, Cyrillic, kana, Han and Hangul. */
const LETTERS = "A-Za-zÀ-ÖØ-öø-ıĴ-ľŁ-ňŊ-žΑ-ΡΣ-ώА-яぁ-んァ-ヶ一-龥가-힣";
const UNSAFE_IN_NAME = new RegExp(`^[^${LETTERS}_]|^[Xx](?=[Mm][Ll])|[^${LETTERS}\\d_.-]|_(?=x[\\dA-F]{4})`, "g");
const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "\n": "&#10;",
  "\t": "&#9;",
};
const EMPTY_NAME = "_x_";

/** One `<page>` for each page, one `<record>` for each record, and an element named after each field. */
export function writeRecordsXml(pages: PageRecords[]): string {
  const lines = ['<?xml version="1.0" encoding="UTF-8"?>', "<pages>"];

  function write(name: string, value: FieldValue, indent: string): void {
    if (typeof value === "string") {
      lines.push(`${indent}<${name}>${escapeText(value)}</${name}>`);
      return;
    }
    const children = Array.isArray(value)
      ? value.map((item) => ["item", item] as const)
      : Object.entries(value).map(([field, child]) => [xmlName(field), child] as const);
    const kind = Array.isArray(value) ? ' kind="list"' : children.length ? "" : ' kind="object"';
    lines.push(`${indent}<${name}${kind}>`);
    for (const [childName, child] of children) write(childName, child, `${indent}  `);
    lines.push(`${indent}</${name}>`);
  }

  for (const { page, records } of pages) {
    lines.push(`  <page url="${escapeText(page)}">`);
    for (const record of records) write("record", record, "    ");
    lines.push("  </page>");
  }
  return `${lines.join("\n")}\n</pages>\n`;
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

/** A character that a name cannot have is written `_x0020_`, as SQL/XML and spreadsheets do. */
export function xmlName(field: string): string {
  if (field === EMPTY_NAME) return `${escapeUnit("_")}x_`;
  return field.replace(UNSAFE_IN_NAME, escapeUnit) || EMPTY_NAME;
}

export function readObject(element: Element): DataRecord {
  const fields = element.children.filter(isTag);
  return Object.fromEntries(
    fields.map((field) => [field.name === EMPTY_NAME ? "" : unescapeText(field.name), readValue(field)]),
  );
}

function readValue(element: Element): FieldValue {
  const { kind } = element.attribs;
  if (kind === "list") return element.children.filter(isTag).map(readValue) as FieldValue;
  return kind === "object" || element.children.some(isTag) ? readObject(element) : unescapeText(textContent(element));
}

export function escapeText(text: string): string {
  return text.replace(UNSAFE_IN_TEXT, escapeUnit).replace(/[&<>"\n\t]/g, (character) => ENTITIES[character] as string);
}

function escapeUnit(unit: string): string {
  return `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;
}

export function unescapeText(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}
