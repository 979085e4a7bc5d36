import { maxBy } from "../../lib/collections.ts";
import { groupBy } from "../../lib/group-by.ts";
import { freeName, isRecognised, nameFrom } from "../../model/layer/field-names.ts";
import { type DataRecord, textsOf } from "../../model/record.ts";
import type { Page } from "../../page/page.ts";
import { shareOf, spread, sum, unique } from "../collections.ts";
import { lettersOf } from "../learning/similarity.ts";
import { fillOf, textsIn } from "../structure/grid.ts";
import { type JsonColumn, type JsonGrid, jsonGridsOf } from "../structure/json-grids.ts";
import { kindAmong } from "../structure/kinds.ts";
import type { Row } from "./row.ts";

/** schema.org types that describe the page, or a part of some other thing. */
const NOT_A_SUBJECT =
  /^(Web\w+|\w*Page|\w*List|ListItem|\w*Action|EntryPoint|SiteNavigationElement|WP\w+|\w+Object|PostalAddress|Geo\w+|\w*Rating|Review|\w*Specification|ContactPoint|Brand|Question|Answer|\w+Value|Country|City|Language)$/;
const NOT_DATA = /^(@|__)|^(image|logo|photo|thumbnail\w*|sameAs|potentialAction|mainEntityOfPage|publisher)$/;
const MIN_FIELDS = 2;
const MIN_SHARE_PAIRED = 0.6;
const MAX_SAMPLED = 20;
/** How many times likelier objects are to be the records for having each of these. */
const WORTH = { address: 3, name: 2 };

export function isSubject(type: string | undefined): boolean {
  return type !== undefined && !NOT_A_SUBJECT.test(type.replace(/^.*[/:]/, ""));
}

/** The things that the pages' JSON-LD describes. */
export function schemaRows(pages: Page[]): Row[] {
  return bestRows(
    jsonGridsOf(pages).filter(
      ({ path, type }) => path.startsWith("$.ld") && isSubject(type) && !/\.(publisher|author|brand)\b/.test(path),
    ),
  );
}

/** The likeliest records of JSON responses, or of the data in pages' scripts. */
export function dataRows(pages: Page[]): Row[] {
  return bestRows(jsonGridsOf(pages));
}

export function hasPlace({ record }: Row): boolean {
  return ["address", "street", "postcode"].some((name) => record[name]);
}

/** Adds what JSON says of each record that the page shows, if it speaks of most of them. What is shown wins. */
export function withJson(shown: Row[], hidden: Row[]): Row[] | undefined {
  const byName = groupBy(hidden, ({ page, record }) => `${page.url} ${lettersOf(textsOf(record.name).join())}`);
  const partners = shown.map(({ page, record }) => {
    const found = textsOf(record)
      .map((text) => byName.get(`${page.url} ${lettersOf(text)}`))
      .find((same) => same?.[0].record.name);
    return found?.length === 1 ? found[0].record : undefined;
  });
  if (shareOf(partners, Boolean) < MIN_SHARE_PAIRED) return undefined;
  return shown.map((row, n) => {
    const isSaid = (name: string): boolean =>
      name in row.record ||
      (/^(street|town|region|postcode)$/.test(name) && /\d/.test(textsOf(row.record.address).join()));
    const added = Object.entries(partners[n] ?? {}).filter(([name]) => isRecognised(name) && !isSaid(name));
    return { ...row, record: { ...row.record, ...Object.fromEntries(added) } };
  });
}

function bestRows(grids: JsonGrid[]): Row[] {
  const best = maxBy(
    grids
      .map((grid) => ({ ...grid, columns: grid.columns.filter(isData) }))
      .filter(({ columns }) => columns.length >= MIN_FIELDS),
    worthOf,
  );
  if (!best) return [];
  const names: string[] = [];
  for (const column of best.columns) names.push(freeName(nameOf(column), (name) => names.includes(name)));
  return best.pages.flatMap((page, row) => {
    const entries = best.columns.flatMap(({ cells, isList }, n) => {
      const texts = cells[row]?.map(({ text }) => text) ?? [];
      return texts.length ? [[names[n], isList ? texts : texts[0]]] : [];
    });
    const record: DataRecord = Object.fromEntries(entries);
    return entries.length ? [{ page, record, hints: [] }] : [];
  });
}

function isData({ names }: JsonColumn): boolean {
  return !names.some((key) => NOT_DATA.test(key));
}

/** `location.name` is not the record's name, but `address.postalCode` is its postcode. */
function nameOf({ names: [key = "", parent] }: JsonColumn): string {
  const own = nameFrom(key) ?? "value";
  const isOwners =
    parent !== undefined &&
    !/^(item|properties|attributes|fields)$/.test(parent) &&
    (/^(name|url)$/.test(own) || !isRecognised(own));
  return isOwners ? `${nameFrom(parent) ?? "item"}_${own}` : own;
}

function worthOf({ pages, columns }: JsonGrid): number {
  const variety = (column: JsonColumn): number =>
    unique(spread(textsIn(column), MAX_SAMPLED)).length / Math.min(pages.length, MAX_SAMPLED);
  const filled = sum(columns.map((column) => fillOf(column) * Math.min(variety(column), 1)));
  const isPlace = columns.some(
    (column) => /^(address|street|postcode)$/.test(nameOf(column)) || kindAmong(textsIn(column)) === "address",
  );
  const isNamed = columns.some((column) => /^(name|title)$/.test(nameOf(column)));
  return pages.length * Math.sqrt(filled) * (isPlace ? WORTH.address : 1) * (isNamed ? WORTH.name : 1);
}
