import type { FieldShape } from "./record-shape.ts";
import { xmlName } from "./records-xml.ts";

const KIND = '<xs:attribute name="kind" type="xs:string"/>';
const MANY = ' minOccurs="0" maxOccurs="unbounded"';

/** The schema of what `writeRecordsXml` writes. Any field may be missing, and they may come in any order. */
export function writeRecordsXsd(shape: FieldShape[]): string {
  const record = element("record", MANY, objectType(shape));
  const page = element("page", MANY, [
    ...within("sequence", record),
    '<xs:attribute name="url" type="xs:string" use="required"/>',
  ]);
  const schema = within(
    "schema",
    element("pages", "", within("sequence", page)),
    ' xmlns:xs="http://www.w3.org/2001/XMLSchema"',
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n${schema.join("\n")}\n`;
}

function objectType(shape: FieldShape[]): string[] {
  const fields = shape.flatMap((field) => {
    const [name, occurs] = [xmlName(field.name), ' minOccurs="0"'];
    return field.isList
      ? element(name, occurs, [...within("sequence", single("item", MANY, field)), KIND])
      : single(name, occurs, field);
  });
  return [...within("all", fields), KIND];
}

function single(name: string, occurs: string, { fields }: FieldShape): string[] {
  return fields.length
    ? element(name, occurs, objectType(fields))
    : [`<xs:element name="${name}" type="xs:string"${occurs}/>`];
}

function element(name: string, occurs: string, content: string[]): string[] {
  return within("element", within("complexType", content), ` name="${name}"${occurs}`);
}

function within(tag: string, lines: string[], attributes = ""): string[] {
  return [`<xs:${tag}${attributes}>`, ...lines.map((line) => `  ${line}`), `</xs:${tag}>`];
}
