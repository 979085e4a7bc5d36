import XMLBuilder from "fast-xml-builder";

export type XmlNode = Record<string, unknown>;
type Attributes = Record<string, string | number | undefined>;

/** Stands where `streamXml` puts its rows. */
export const ROWS: XmlNode = { "#comment": [{ "#text": "rows" }] };

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';
/** What XML 1.0 cannot hold, what parsers rewrite, and the start of anything that looks like an escape. */
const UNSAFE_IN_TEXT = /[^\t\n\x20-\u{D7FF}\u{E000}-\u{FFFD}\u{10000}-\u{10FFFF}]|_(?=x[\dA-F]{4})/gu;
/** Only letters that every edition of XML allows are kept: Latin, Greek, Cyrillic, kana, Han and Hangul. */
const LETTERS = "A-Za-zÀ-ÖØ-öø-ıĴ-ľŁ-ňŊ-žΑ-ΡΣ-ώА-яぁ-んァ-ヶ一-龥가-힣";
const UNSAFE_IN_NAME = new RegExp(`^[^${LETTERS}_]|^[Xx](?=[Mm][Ll])|[^${LETTERS}\\d_.-]|_(?=x[\\dA-F]{4})`, "g");
const EMPTY_NAME = "_x_";

const entity = (character: string, val: string): object => ({ regex: new RegExp(character, "g"), val });
const OPTIONS = {
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  format: true,
  commentPropName: "#comment",
  suppressEmptyNode: true,
  suppressBooleanAttributes: false,
  // A parser turns a bare line break or tab in an attribute into a space.
  entities: [
    entity("&", "&amp;"),
    entity("<", "&lt;"),
    entity(">", "&gt;"),
    entity('"', "&quot;"),
    entity("\n", "&#10;"),
    entity("\t", "&#9;"),
  ],
};
const builder = new XMLBuilder(OPTIONS);

/** An element. An attribute with no value is left out. */
export function tag(name: string, attributes: Attributes = {}, content: string | XmlNode[] = []): XmlNode {
  const node: XmlNode = { [name]: typeof content === "string" ? [{ "#text": escapeUnsafe(content) }] : content };
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  if (given.length) node[":@"] = Object.fromEntries(given.map(([key, value]) => [key, escapeUnsafe(String(value))]));
  return node;
}

/** An element of an XML Schema. Its attributes hold names that `xmlName` has escaped already. */
export function xs(name: string, attributes: Attributes, ...content: XmlNode[]): XmlNode {
  return { [`xs:${name}`]: content, ":@": attributes };
}

export function writeXmlDocument(root: XmlNode): string {
  return `${DECLARATION}\n${builder.build([root]).trim()}\n`;
}

/** A document of any length, in pieces. `root` holds `ROWS` where the rows go. */
export async function* streamXml(root: XmlNode, rows: AsyncIterable<XmlNode[]>): AsyncGenerator<string> {
  const [head = "", indent = "", tail = ""] = writeXmlDocument(root).split(/(\n *)<!--rows-->/);
  yield head;
  for await (const batch of rows) yield batch.length ? `\n${builder.build(batch).trim()}`.replaceAll("\n", indent) : "";
  yield tail;
}

/** A character that a name cannot have is written `_x0020_`, as SQL/XML and spreadsheets do. */
export function xmlName(field: string): string {
  if (field === EMPTY_NAME) return `${escapeUnit("_")}x_`;
  return field.replace(UNSAFE_IN_NAME, escapeUnit) || EMPTY_NAME;
}

export function fieldOfXmlName(name: string): string {
  return name === EMPTY_NAME ? "" : unescapeText(name);
}

export function unescapeText(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

function escapeUnsafe(text: string): string {
  return text.replace(UNSAFE_IN_TEXT, escapeUnit);
}

function escapeUnit(unit: string): string {
  return `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;
}
