import { MAX_SQL_NAME_BYTES, sqlLiteral, sqlName } from "../lib/sql-text.ts";
import { UsageError } from "../model/errors.ts";
import { flatten, type Instance, newInstance } from "./instance.ts";
import type { ValueType } from "./language/syntax.ts";
import { type CompiledOntology, type Field, flatMembers, type Member, nameOf } from "./ontology.ts";

type Cell = string | number | undefined;

interface Column {
  name: string;
  type: string;
  cell(row: Instance): Cell;
}

/** The record, a repeating group, an n-ary relationship set, or a field with several values. */
interface Table {
  name: string;
  member: Member;
  columns: Column[];
  children: Table[];
}

const SQL_TYPES: Record<ValueType, string> = {
  number: "numeric",
  money: "numeric",
  date: "date",
  time: "time",
  phone: "text",
};

/** The `create table` statements for an ontology's records. */
export function sqlSchema(ontology: CompiledOntology): string {
  const create = (table: Table, parent?: Table): string[] => {
    const link = parent
      ? `${sqlName(`${parent.name}_id`)} integer not null references ${sqlName(parent.name)}`
      : '"page" text not null';
    const columns = [
      '"id" integer primary key',
      link,
      ...table.columns.map(({ name, type }) => `${sqlName(name)} ${type}`),
    ];
    checkNames(["id", parent ? `${parent.name}_id` : "page", ...table.columns.map(({ name }) => name)]);
    const statement = `create table ${sqlName(table.name)} (\n  ${columns.join(",\n  ")}\n);\n`;
    return [statement, ...table.children.flatMap((child) => create(child, table))];
  };
  const root = tableOf(ontology, ontology.record);
  const names = (table: Table): string[] => [table.name, ...table.children.flatMap(names)];
  checkNames(names(root));
  return create(root).join("");
}

/** Gives a function from a record to its `insert` statements. Ids run on from one call to the next. */
export function sqlInserter(ontology: CompiledOntology): (page: string, record: Instance) => string {
  const root = tableOf(ontology, ontology.record);
  const lastIds = new Map<Table, number>();
  function insert(table: Table, link: Cell, instance: Instance): string {
    const row = flatten(instance);
    const id = (lastIds.get(table) ?? 0) + 1;
    lastIds.set(table, id);
    const cells = [id, link, ...table.columns.map((column) => column.cell(row))];
    const inserts = table.children.flatMap((child) => rowsOf(child.member, row).map((each) => insert(child, id, each)));
    return `insert into ${sqlName(table.name)} values (${cells.map(sqlLiteral).join(", ")});\n${inserts.join("")}`;
  }
  return (page, record) => insert(root, page, record);
}

function tableOf(ontology: CompiledOntology, member: Member, parentName?: string): Table {
  const own = snakeCase(nameOf(member));
  const name = member.kind === "field" ? `${parentName}_${own}` : own;
  const members = member.kind === "field" ? [] : flatMembers(member);
  const singles =
    member.kind === "field"
      ? [member]
      : members.filter((each): each is Field => each.kind === "field" && each.max === 1);
  const children = members
    .filter((each) => each.kind !== "field" || each.max > 1)
    .map((each) => tableOf(ontology, each, name));
  return { name, member, columns: singles.flatMap((field) => columnsOf(ontology, field)), children };
}

/** The text as written, then its typed value and what was inferred, where the ontology provides for them. */
function columnsOf({ derivations }: CompiledOntology, field: Field): Column[] {
  const { maxLength, type } = field.frame;
  const name = snakeCase(field.frame.name);
  const kinds = derivations.filter(({ target }) => target === field).map(({ how }) => how.kind);
  // A shared constant was measured against another frame's length.
  const textType = maxLength && !kinds.includes("same") ? `varchar(${maxLength})` : "text";
  const columns: Column[] = [{ name, type: textType, cell: (row) => row.values.get(field)?.[0]?.text }];
  if (type) {
    const cell = (row: Instance): Cell =>
      row.values
        .get(field)
        ?.slice(0, 1)
        .find(({ typed }) => typed?.type === type)?.typed?.value;
    columns.push({ name: `${name}_typed`, type: SQL_TYPES[type], cell });
  }
  if (kinds.some((kind) => kind !== "same")) {
    const inferredType = kinds.includes("text") ? "text" : kinds.includes("date") ? "date" : "integer";
    columns.push({ name: `${name}_inferred`, type: inferredType, cell: (row) => row.inferred.get(field) });
  }
  return columns;
}

function rowsOf(member: Member, parent: Instance): Instance[] {
  if (member.kind !== "field") return parent.children.filter(({ of }) => of === member);
  const rows = (parent.values.get(member) ?? []).map((value) => ({
    ...newInstance(parent.of, value),
    values: new Map([[member, [value]]]),
  }));
  const [first = newInstance(parent.of, parent.span), ...others] = rows;
  return rows.length || parent.inferred.has(member) ? [{ ...first, inferred: parent.inferred }, ...others] : [];
}

/** PostgreSQL cuts long names short. */
function checkNames(names: string[]): void {
  const cut = names.map((name) => Buffer.from(name).subarray(0, MAX_SQL_NAME_BYTES).toString());
  const repeated = cut.find((name, at) => cut.indexOf(name) !== at);
  if (repeated)
    throw new UsageError(`Two things would be named "${repeated}" in SQL. Rename an object set in the ontology.`);
}

function snakeCase(name: string): string {
  return name.toLowerCase().replaceAll(" ", "_");
}
