import { remember } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import { freeName } from "../../model/layer/field-names.ts";
import { type FieldRole, roleOf } from "../../model/layer/field-roles.ts";
import { type LinedField, MEANINGS } from "../../model/layer/merged.ts";
import { type DataRecord, type FieldValue, textsOf } from "../../model/record.ts";
import { isAnothers, keyOfName, readColumnName } from "../../model/town/column-names.ts";

export interface SourceFields {
  source: string;
  fields: string[];
  /** Those that are geocoded, in their order. */
  locatedBy: string[];
}

const BY_ROLE: Partial<Record<FieldRole, string>> = {
  ...{ tradeName: "name", name: "name", title: "title", phone: "phone", licence: "licence", status: "status" },
  ...{ expires: "expires", bedrooms: "bedrooms", bathrooms: "bathrooms", floorArea: "floor_area", rent: "rent" },
  price: "price",
};
const OWN = "(business|company|licen[cs]e|location|site|premises|physical|full|street)";
const dated = (words: string): string => `${OWN}?((date|dt)(of)?(${words})|(${words})(date|dt|on))`;
/** Each is tried on a field's name in lower case, with only its letters and digits. */
const BY_NAME = Object.entries({
  address: `${OWN}*(addr(ess)?(line)?1?|street|location|endereco|direccion|adresse|anschrift)`,
  legal_name: "(legal(entity|business)?|corporat(e|ion)|entity|licensee)(name)?|razaosocial|razonsocial|raisonsociale",
  email: `${OWN}?e?mail(address)?|courriel`,
  website: `${OWN}?(web(site|page)?(url|address)?|homepage|www)`,
  category: `(business)?(categor(y|ia|ie)|sector|industry)|type|businesstype|typeofbusiness`,
  opened_on: `${dated("open(ed|ing)?|start|established")}|opened|established`,
  closed_on: `${dated("clos(ed|ing|ure|e)|ceased|outofbusiness")}|(business|location)enddate|(is)?closed`,
  latitude: "lat(itude)?",
  longitude: "lon(gitude)?|lng|long",
}).map(([column, names]) => ({ column, pattern: new RegExp(`^(${names})$`) }));
/** A source's own numbers for its rows mean nothing to another. */
const ROW_NUMBER = /^((object|f|g|o|u|uu|row|record|listing)?id|no|nr)$/;
const HOUSE_NUMBER = /^\d\S*$/;

/** Gives every field of every source its column in the merged view. `chosen` is what people have said, oldest first. */
export function lineUp(sources: SourceFields[], chosen: Omit<LinedField, "isChosen">[]): LinedField[] {
  const spellings = new Map(MEANINGS.map((column) => [keyOfName(column), column]));
  const spelt = (name: string): string => remember(spellings, keyOfName(name) || name, () => name);
  const hasNames = sources.some(({ fields }) => fields.some((field) => meaningOf(field) === "name"));
  return sources.flatMap((own) => {
    const { source, fields, locatedBy } = own;
    const said = new Map(chosen.flatMap((one) => (one.source === source ? [[one.field, spelt(one.column)]] : [])));
    const free = fields.filter((field) => !said.has(field));
    const taken = new Set(said.values());
    const guessed = new Map<string, string>();
    for (const [field, meaning] of guesses({ ...own, fields: free }, hasNames)) {
      const isPart = meaning === "address" && locatedBy.includes(field);
      if (guessed.has(field) || (taken.has(meaning) && !isPart)) continue;
      guessed.set(field, meaning);
      taken.add(meaning);
    }
    const ownColumn = (field: string): string => {
      const name = ROW_NUMBER.test(keyOfName(field)) ? `${source}_${field}` : field;
      const column = freeName(spelt(name), (wanted) => taken.has(wanted));
      taken.add(column);
      return column;
    };
    const inOrder = [...locatedBy.filter((field) => fields.includes(field)), ...fields];
    return [...new Set(inOrder)].map((field) => ({
      source,
      field,
      column: said.get(field) ?? guessed.get(field) ?? ownColumn(field),
      isChosen: said.has(field),
    }));
  });
}

/** Gives a function that renames a source's record. The parts of an address are joined, and other namesakes listed. */
export function liner(lined: LinedField[]): (source: string, record: DataRecord) => DataRecord {
  const bySource = new Map(
    [...groupBy(lined, ({ source }) => source)].map(([source, own]) => [
      source,
      [...groupBy(own, (one) => one.column)],
    ]),
  );
  return (source, record) => {
    const cells: [string, FieldValue][] = [];
    for (const [column, fields] of bySource.get(source) ?? []) {
      const values = fields.flatMap(({ field }) =>
        Object.hasOwn(record, field) && record[field]?.length !== 0 ? [record[field] as FieldValue] : [],
      );
      if (values.length) cells.push([column, values.length > 1 ? together(column, values) : (values[0] as FieldValue)]);
    }
    return Object.fromEntries(cells);
  };
}

/** In the order in which they may claim a meaning. A source's second phone keeps its own name. */
function guesses({ fields, locatedBy }: SourceFields, hasNames: boolean): [field: string, meaning: string][] {
  const located = locatedBy.filter((field) => fields.includes(field));
  const meant = fields.flatMap((field): [string, string][] => {
    const meaning = meaningOf(field);
    return meaning ? [[field, meaning]] : [];
  });
  const ofRole = (role: FieldRole, meaning: string): [string, string][] =>
    fields.flatMap((field) => (roleOf(field) === role ? [[field, meaning]] : []));
  const isOfHomes = meant.some(([, meaning]) => meaning === "bedrooms" || meaning === "rent");
  const isNamed = meant.some(([, meaning]) => meaning === "name");
  return [
    ...ofRole("tradeName", "name"),
    ...(hasNames && !isNamed && !isOfHomes ? ofRole("title", "name") : []),
    ...located.map((field): [string, string] => [field, meaningOf(field) ?? "address"]),
    // A chain's branch may close while the business goes on.
    ...meant.filter(([field, meaning]) => meaning.endsWith("_on") && keyOfName(field).startsWith("location")),
    ...meant,
    // Beside a trade name, a plain name is the company's.
    ...(ofRole("tradeName", "name").length ? ofRole("name", "legal_name") : []),
  ];
}

function meaningOf(field: string): string | undefined {
  const [key, role, tail] = [keyOfName(field), roleOf(field), readColumnName(field)];
  const isTail = tail?.isOwn && !tail.isLoose && !isAnothers(key) && tail.meaning !== "district";
  return (
    (role && BY_ROLE[role]) ??
    BY_NAME.find(({ pattern }) => pattern.test(key))?.column ??
    (isTail ? tail.meaning : undefined)
  );
}

function together(column: string, values: FieldValue[]): FieldValue {
  const texts = [...new Set(values.flatMap(textsOf))];
  if (column === "address")
    return texts.reduce((whole, part) => whole + (HOUSE_NUMBER.test(whole) ? " " : ", ") + part);
  return texts.length > 1 ? texts : (texts[0] ?? "");
}

/** Whether a column holds a source's own numbers for its rows. */
export function isRowNumber({ field }: LinedField): boolean {
  return ROW_NUMBER.test(keyOfName(field));
}
