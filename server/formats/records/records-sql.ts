import { MAX_SQL_NAME_BYTES, sqlLiteral, sqlName } from "../../lib/sql-text.ts";
import { type DataRecord, type PageRecords, textsOf } from "../../model/record.ts";
import { type FieldShape, flatFields, itemsAt } from "./record-shape.ts";

/** The records, or one list in them. */
interface Table {
  name: string;
  /** The way to its items from an item of the table above. */
  path: string[];
  /** The column that says where a row comes from. */
  link: string;
  columns: { name: string; path: string[] }[];
  children: Table[];
  rows: number;
}

const ROOM_FOR_A_NUMBER = 4;
/** PostgreSQL keeps these for itself. */
const SYSTEM_COLUMNS = ["tableoid", "xmin", "cmin", "xmax", "cmax", "ctid"];

/** One transaction that makes a table `records`, and a table for each list, and fills them. */
export function writeRecordsSql(pages: PageRecords[], shape: FieldShape[]): string {
  const root = tableOf("records", [], "page", shape, new Set());
  const rows = pages.flatMap(({ page, records }) => records.map((record) => insert(root, page, record)));
  return `begin;\n${create(root, "text not null")}${rows.join("")}commit;\n`;
}

function tableOf(wanted: string, path: string[], link: string, shape: FieldShape[], tables: Set<string>): Table {
  const name = claim(wanted, tables);
  const taken = new Set(["id", link, ...SYSTEM_COLUMNS]);
  const fields = flatFields(shape);
  const columns = fields
    .filter(({ isList }) => !isList)
    .map((field) => ({ name: claim(field.path.join("_"), taken), path: field.path }));
  const children = fields
    .filter(({ isList }) => isList)
    .map((field) => tableOf([name, ...field.path].join("_"), field.path, "parent_id", field.fields, tables));
  return {
    name,
    path,
    link,
    columns: shape.length || !path.length ? columns : [{ name: "value", path: [] }],
    children,
    rows: 0,
  };
}

/** A name in lower case, short enough, and not yet taken. */
function claim(wanted: string, taken: Set<string>): string {
  const letters = [
    ...wanted
      .toLowerCase()
      .replace(/[\s\p{Cc}]+/gu, "_")
      .slice(0, MAX_SQL_NAME_BYTES),
  ];
  while (Buffer.byteLength(letters.join("")) > MAX_SQL_NAME_BYTES - ROOM_FOR_A_NUMBER) letters.pop();
  const stem = letters.join("") || "field";
  let name = stem;
  for (let n = 2; taken.has(name); n++) name = `${stem}_${n}`;
  taken.add(name);
  return name;
}

function create({ name, link, columns, children }: Table, linkType: string): string {
  const lines = [
    '"id" integer primary key',
    `${sqlName(link)} ${linkType}`,
    ...columns.map((column) => `${sqlName(column.name)} text`),
  ];
  const others = children.map((child) => create(child, `integer not null references ${sqlName(name)}`));
  return `create table ${sqlName(name)} (\n  ${lines.join(",\n  ")}\n);\n${others.join("")}`;
}

function insert(table: Table, link: string | number, item: string | DataRecord): string {
  const id = ++table.rows;
  const valuesAt = (path: string[]): (string | DataRecord)[] =>
    typeof item === "string" ? [item] : itemsAt(item, path);
  const cells = [id, link, ...table.columns.map(({ path }) => textsOf(valuesAt(path)[0])[0])];
  const others = table.children.flatMap((child) => valuesAt(child.path).map((each) => insert(child, id, each)));
  return `insert into ${sqlName(table.name)} values (${cells.map(sqlLiteral).join(", ")});\n${others.join("")}`;
}
