import { isTag } from "domhandler";
import { maxBy } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import { freeName, isRecognised, nameFrom } from "../../model/layer/field-names.ts";
import type { DataRecord } from "../../model/record.ts";
import { ancestorsOf, elementsIn } from "../../page/dom.ts";
import type { Page } from "../../page/page.ts";
import { tidy } from "../../page/visible-text.ts";
import { mean, perObject, shareOf, unique } from "../collections.ts";
import { resolveLink } from "../rules/match.ts";
import { holds, type Scope } from "../rules/scope.ts";
import { type Column, textsIn } from "../structure/grid.ts";
import { kindAmong, kindOf } from "../structure/kinds.ts";
import { innerTablesOf } from "./inner-tables.ts";
import { nameInCode } from "./names.ts";
import { type Part, partsOf } from "./parts.ts";
import type { Row } from "./row.ts";
import { hasAddress, signIn, signsOn } from "./signs.ts";

/** A value, and the field that it belongs to: one for each name that is known, and otherwise one for each column. */
interface Value extends Part {
  field: string | Column;
}

const MAX_ADDRESS_LENGTH = 160;
const MAX_NAME_LENGTH = 150;
const MIN_SHARE_WORDY = 0.5;
/** How much likelier each of these makes a column to be the records' names. */
const TITLE = { heading: 1, mainHeading: 1, calledSo: 0.5, first: 0.5 };
const KIND_NAMES: Record<string, string | undefined> = {
  email: "email",
  url: "website",
  date: "date",
  time: "time",
  price: "price",
  phone: "phone",
};

/** Reads like parts of pages as records, and names their fields. */
export function shownRows(scopes: Scope[], isWholePages = false): Row[] {
  const tables = innerTablesOf(scopes);
  const parts = partsOf(scopes, isWholePages).map((own, n) =>
    own.filter((part) => !tables[n] || !holds(tables[n], part)),
  );
  const rows = parts.map((own, n) =>
    joinAddress(
      own.map((part) => ({ ...part, field: fieldOf(part, scopes[n] as Scope) })),
      (scopes[n] as Scope).page,
    ),
  );
  const names = namesOf(rows);
  const named = rows.map((values) => groupBy(values, ({ field }) => names.get(field) as string));
  const rowsHave = new Set(names.values());
  const lists = new Set(
    named.flatMap((fields) => [...fields].filter(([, values]) => values.length > 1).map(([name]) => name)),
  );
  return named.flatMap((fields, n) => {
    const scope = scopes[n] as Scope;
    const record: DataRecord = Object.fromEntries(
      [...fields].map(([name, values]) => [
        name,
        lists.has(name) ? values.map(({ text }) => tidy(text)) : tidy(values[0].text),
      ]),
    );
    const hints = [...fields].flatMap(([field, values]) => values.map(({ start }) => ({ field, start })));
    const hidden = { ...linkOf(fields.get("name")?.[0], scope.page), ...microdataIn(scope) };
    const table = tables[n];
    const nested = table && { [freeName(table.name, (name) => rowsHave.has(name))]: table.rows };
    const whole = { ...record, ...hidden, ...record, ...nested };
    return fields.size ? [{ page: scope.page, record: whole, hints: [...hints, ...(table?.hints ?? [])] }] : [];
  });
}

const kindOfColumn = perObject((column: Column) => kindAmong(textsIn(column)));

/** Lines that are only parted by breaks do not keep to their columns, so each is judged alone. */
function fieldOf(part: Part, { page }: Scope): Value["field"] {
  const { column, label, text, node } = part;
  const property =
    node &&
    [node, ...ancestorsOf(node).slice(0, 1)].filter(isTag).find(({ attribs }) => attribs.itemprop)?.attribs.itemprop;
  const captioned = nameFrom(property ?? label ?? "");
  const isMarked = property !== undefined || label !== column.label || /[:：]$/.test(label ?? "");
  if (captioned && (isMarked || isRecognised(captioned))) return captioned;
  if (captioned && !KIND_NAMES[kindOfColumn(column)]) return column;
  const kind =
    column.isWhole && kindOfColumn(column) !== "text" && kindOfColumn(column) !== "address"
      ? kindOfColumn(column)
      : kindOf(text);
  const isLoose = !column.isWhole || kindOfColumn(column) === kind;
  if (isLoose && /^(phone|email|url)$/.test(kind))
    return kind === "phone" && /fax/i.test(`${text} ${column.names[0]}`) ? "fax" : (KIND_NAMES[kind] as string);
  const isStreet = !column.isHeading && text.length <= MAX_ADDRESS_LENGTH && signIn(signsOn(page).street, part);
  return (isStreet && (isLoose || kindOfColumn(column) === "address")) || nameInCode(column.names) === "address"
    ? "address"
    : column;
}

/** The lines of an address are one value, down to its postcode. */
function joinAddress(values: Value[], page: Page): Value[] {
  const joined: Value[] = [];
  for (const [n, value] of values.entries()) {
    const last = joined.at(-1);
    const isOpen = (other: Value | undefined): boolean =>
      other !== undefined &&
      (other.field === "address" ||
        (typeof other.field !== "string" && !other.label?.endsWith(":") && !KIND_NAMES[kindOf(other.text)]));
    const isPlace = (other: Value | undefined): boolean => isOpen(other) && hasAddress(page, other as Value);
    const isLine =
      last?.field === "address" &&
      isOpen(value) &&
      value.end - last.start <= MAX_ADDRESS_LENGTH &&
      !/[\p{L}\p{N}]/u.test(page.visible.text.slice(last.end, value.start));
    const isSameBlock = !value.column.isWhole && value.node?.parent === last?.node?.parent;
    if (
      last &&
      isLine &&
      (isPlace(value) || isSameBlock || (isPlace(values[n + 1]) && !signIn(signsOn(page).postcode, last)))
    ) {
      joined[joined.length - 1] = { ...last, end: value.end, text: page.visible.text.slice(last.start, value.end) };
    } else joined.push(value);
  }
  return joined;
}

/** Columns that would have one name, and never stand in one record, are one field in records of two builds. */
function namesOf(rows: Value[][]): Map<Value["field"], string> {
  const uses = groupBy(
    rows.flatMap((values, row) => values.map((value) => ({ ...value, row }))),
    ({ field }) => field,
  );
  const names = new Map<Value["field"], string>();
  const rowsWith = new Map<string, Set<number>>();
  const title = uses.has("name")
    ? undefined
    : titleAmong([...uses.values()].filter(([{ field }]) => typeof field !== "string"));
  const fields = [...uses.keys()];
  for (const field of unique([
    ...fields.filter((each) => typeof each === "string"),
    ...(title ? [title] : []),
    ...fields,
  ])) {
    const own = uses.get(field)?.map(({ row }) => row) ?? [];
    const wanted = typeof field === "string" ? field : field === title ? "name" : columnName(field);
    const name = freeName(wanted, (taken) => own.some((row) => rowsWith.get(taken)?.has(row)));
    names.set(field, name);
    rowsWith.set(name, new Set([...(rowsWith.get(name) ?? []), ...own]));
  }
  return names;
}

function columnName(column: Column): string {
  const kind = kindOfColumn(column);
  return (
    nameFrom(column.label ?? "") ?? KIND_NAMES[kind] ?? nameInCode(column.names) ?? (column.isHeading ? "name" : kind)
  );
}

/** The words that differ from record to record, best in a heading, and otherwise early. */
function titleAmong(columns: Value[][]): Value["field"] | undefined {
  const wordy = columns.filter((values) => {
    const { column } = values[0] as Value;
    return (
      /^(text|address)$/.test(kindOfColumn(column)) &&
      mean(values.map(({ text }) => text.length)) <= MAX_NAME_LENGTH &&
      (column.isHeading || !column.label) &&
      shareOf(values, ({ text }) => /\p{L}{2}/u.test(text)) > MIN_SHARE_WORDY
    );
  });
  return maxBy(wordy, (values) => {
    const { column, node } = values[0] as Value;
    const isFirstHeading = node && [node, ...ancestorsOf(node)].some((each) => isTag(each) && each.name === "h1");
    const isCalledSo = /name|title/i.test(column.names.join());
    const weight =
      1 +
      TITLE.heading * +column.isHeading +
      (isFirstHeading ? TITLE.mainHeading : 0) +
      TITLE.calledSo * +isCalledSo +
      TITLE.first / (1 + wordy.indexOf(values));
    return unique(values.map(({ text }) => text)).length * weight;
  })?.[0]?.field;
}

function linkOf(title: Value | undefined, page: Page): DataRecord {
  const node = title?.node;
  const href = node && [node, ...ancestorsOf(node)].filter(isTag).find(({ name }) => name === "a")?.attribs.href;
  return href && !/^(#|javascript:|mailto:|tel:)/i.test(href.trim()) ? { url: resolveLink(tidy(href), page) } : {};
}

/** Microdata keeps what is not for reading, such as coordinates, in `<meta>`. */
function microdataIn({ root }: Scope): DataRecord {
  const entries = elementsIn(root).flatMap(({ name: tag, attribs: { itemprop = "", content = "" } }) => {
    const name = tag === "meta" && tidy(content) ? nameFrom(itemprop) : undefined;
    return name && isRecognised(name) ? [[name, tidy(content)]] : [];
  });
  return Object.fromEntries(entries);
}
