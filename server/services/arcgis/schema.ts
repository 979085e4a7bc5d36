import type { Loose } from "../service.ts";
import type { SqlColumn } from "../sql-where.ts";

/** What it takes to read a layer's attributes. */
export interface Schema {
  columns: SqlColumn[];
  objectId?: string;
  globalId?: string;
  /** The column whose value picks a subtype, and for each subtype the names of its own coded values, by column. */
  typeColumn?: string;
  subtypes?: Record<string, Record<string, Record<string, string>>>;
}

const DAY_MS = 86_400_000;
const NOT_VALUES = /Geometry|Blob|Raster/;

/** From a layer's description, or from the less that a query's reply says. */
export function schemaOf(json: Loose): Schema {
  const fields: Loose[] = (json.fields ?? []).filter(({ type }: Loose) => !NOT_VALUES.test(type));
  const named = (name?: string): string | undefined =>
    fields.find((field) => field.name.toLowerCase() === name?.toLowerCase())?.name;
  const ofType = (type: string): string | undefined =>
    fields.find((field) => field.type === `esriFieldType${type}`)?.name;
  const types: Loose[] = json.subtypes ?? json.types ?? [];
  const typeColumn = named(json.subtypeField || json.typeIdField || undefined);
  const ownNames = ({ domains }: Loose): object =>
    Object.fromEntries(
      Object.entries(domains ?? {}).map(([column, domain]) => [column, namesOf((domain as Loose)?.codedValues)]),
    );
  return {
    columns: fields.map(({ name, alias, type, domain }) => ({
      name,
      label: alias,
      type: /Date(Only)?$/.test(type) ? "date" : /Integer|Double|Single|OID/.test(type) ? "number" : "text",
      names: namesOf(domain?.codedValues ?? (name === typeColumn ? types : undefined)),
    })),
    objectId: ofType("OID") ?? json.objectIdField ?? json.objectIdFieldName,
    globalId: ofType("GlobalID"),
    typeColumn,
    subtypes: Object.fromEntries(types.map((type) => [type.code ?? type.id, ownNames(type)])),
  };
}

/** Coded values by their names, and dates as ISO text. */
export function valuesOf(
  attributes: Record<string, unknown>,
  { columns, typeColumn, subtypes }: Schema,
): Record<string, unknown> {
  const subtype = typeColumn ? subtypes?.[String(attributes[typeColumn])] : undefined;
  const values = { ...attributes };
  for (const { name, type, names } of columns) {
    const value = values[name];
    if (value === null || value === undefined) continue;
    const known = subtype?.[name] ?? names;
    if (known && Object.hasOwn(known, String(value))) values[name] = known[String(value)];
    else if (type === "date" && typeof value === "number") values[name] = dateOf(value);
  }
  return values;
}

function namesOf(coded?: Loose[]): Record<string, string> | undefined {
  return coded?.length ? Object.fromEntries(coded.map(({ code, id, name }) => [code ?? id, String(name)])) : undefined;
}

/** A day with no time is stored as its midnight in UTC. Shown in the town's zone, that would be the day before. */
function dateOf(ms: number): string {
  const iso = new Date(ms).toJSON() ?? String(ms);
  return ms % DAY_MS ? iso.replace(/\.\d+Z/, "Z") : iso.slice(0, 10);
}
