import { remember } from "../../lib/collections.ts";
import { dayIn } from "../../lib/day-in.ts";
import { append } from "../../lib/group-by.ts";
import type { Link, ListingVersion, Look } from "../../model/analysis/listing.ts";
import { BY_HAND } from "../../model/layer/edit.ts";
import { grantedGeocoding, grantedRecord } from "../../model/layer/grant.ts";
import type { Grant, Layer } from "../../model/layer/layer.ts";
import type { Correction, Doubt, DoubtfulRow, LinedField, MergedRow, Vacancy } from "../../model/layer/merged.ts";
import { textsOf } from "../../model/record.ts";
import type { LayerField, Notations } from "../../model/source/run.ts";
import { type Business, followBusinesses } from "./follow.ts";
import { type Ledger, lastingIds } from "./lasting-ids.ts";
import { isRowNumber, liner, lineUp } from "./line-up.ts";
import { type Composing, mergedRow } from "./merged-row.ts";
import { type Liner, markClosures, type Stint, stintsOf, untilOf } from "./stints.ts";
import { typedColumns } from "./typed-columns.ts";
import { vacanciesOf } from "./vacancies.ts";

/** All that a layer's merged view is made from. */
export interface Holdings {
  layer: Pick<Layer, "parts" | "edits">;
  /** By feature, oldest first, and as edited. */
  versions: ListingVersion[];
  /** The same, for the features that their sources still have and an edit hides. */
  hidden: ListingVersion[];
  /** The features that were hidden as a merged row's, and so stand for their whole business. They are in `hidden` too. */
  hiddenRows: string[];
  looks: Look[];
  links: Link[];
  corrections: Correction[];
  ledgers: Ledger[];
  /** Keeps an id from telling anything of the name and address that it is made from. */
  salt: string;
  country: string;
  zone: string;
}

export interface Inventory {
  fields: LayerField[];
  /** With the closed ones. */
  rows: MergedRow[];
  doubts: Doubt[];
  vacancies: Vacancy[];
}

/** One row for each business or home. Under a grant it has the same rows, made from the granted fields alone. */
export function inventoryOf(holdings: Holdings, grant?: Grant): Inventory {
  const { layer, versions, looks, links } = holdings;
  const lined = linedFieldsOf(layer, looks);
  const line = linerOf(lined, layer);
  const rowNumbers = lined.filter(isRowNumber).map(({ column }) => column);
  const [stints, hidden] = [stintsOf(versions, holdings, line), stintsOf(holdings.hidden, holdings, line)];
  const concealed = hidden.length
    ? concealedAmong(
        followBusinesses([...stints, ...hidden], links, rowNumbers).businesses,
        hidden,
        new Set(holdings.hiddenRows),
      )
    : new Set<Stint>();
  const { businesses, doubts } = followBusinesses(
    stints.filter((stint) => !concealed.has(stint)),
    links,
    rowNumbers,
  );
  const ids = lastingIds(businesses, holdings.ledgers, holdings.salt);

  const shown = lined.filter((one) => isPresent(one, layer) && (grant?.fields.includes(one.field) ?? true));
  const { fields, plainerText } = typedColumns(shown, notationsOf(layer));
  const how = { ...composing(holdings, shown), columns: fields.map(({ name }) => name), plainerText };
  const rows = new Map(
    businesses.map((business) => {
      if (grant) for (const stint of business.stints) withhold(stint, grant, line);
      const row = mergedRow(ids.get(business) as string, business, how);
      return [business, grant ? forOutsiders(row) : row];
    }),
  );
  return {
    fields,
    rows: [...rows.values()],
    doubts: grant ? [] : doubtsAmong(rows, doubts),
    vacancies: grant
      ? []
      : vacanciesOf(
          rows,
          [...concealed].filter((stint) => !untilOf(stint)),
          how.dayOf,
        ),
  };
}

/** A source's present fields come first, and so keep their meanings from those that it has lost. */
export function linedFieldsOf({ parts, edits }: Holdings["layer"], looks: Look[] = []): LinedField[] {
  const own = edits?.columns ?? [];
  const sources = parts.map(({ source, contents, locatedBy }) => ({
    source,
    locatedBy,
    fields: contents.fields.flatMap(({ name }) => (own.includes(name) ? [] : name)),
  }));
  const present = lineUp(sources, edits?.linedUp ?? []);
  const known = new Set(present.map(({ source, field }) => `${source} ${field}`));
  // An old version is read as its source then was, so that a field's new name is no new tenant.
  const former = looks.flatMap(({ source, notations }) => {
    const fields = notations.fields.map(({ name }) => name);
    if (fields.every((field) => known.has(`${source} ${field}`))) return [];
    const lost = lineUp([{ source, fields, locatedBy: [] }], edits?.linedUp ?? []);
    return lost.filter(({ field }) => !known.has(`${source} ${field}`) && known.add(`${source} ${field}`));
  });
  const added = parts.flatMap(({ source }) => own.map((field) => ({ source, field, column: field, isChosen: false })));
  return [...present, ...former, ...added];
}

/** The stints of each business that was hidden whole, or that only hidden listings still have, and so would seem closed. */
function concealedAmong(businesses: Business[], hidden: Stint[], asRows: Set<string>): Set<Stint> {
  const isHidden = new Set(hidden);
  const isConcealed = ({ stints }: Business): boolean =>
    stints.some(({ feature, next }) => asRows.has(feature) && !next) ||
    (stints.every((stint) => isHidden.has(stint) || stint.last.listing.until) &&
      stints.some((stint) => !untilOf(stint)));
  return new Set(businesses.filter(isConcealed).flatMap(({ stints }) => stints));
}

function isPresent({ source, field }: LinedField, { parts, edits }: Holdings["layer"]): boolean {
  const has = parts.find((part) => part.source === source)?.contents.fields.some(({ name }) => name === field);
  return Boolean(has || edits?.columns.includes(field));
}

/** A correction, or a record added by hand, may use a field that only another of the layer's sources has. */
function linerOf(lined: LinedField[], { parts, edits }: Holdings["layer"]): Liner {
  const borrowed = (edits ? parts : []).flatMap(({ source }) => {
    const own = new Set(lined.flatMap((one) => (one.source === source ? one.field : [])));
    return lined.flatMap((one) => (!own.has(one.field) && own.add(one.field) ? { ...one, source } : []));
  });
  return liner([...lined, ...borrowed]);
}

function notationsOf({ parts }: Holdings["layer"]): Map<string, Notations> {
  return new Map(parts.map(({ source, contents }) => [source, contents]));
}

function composing(
  { layer, corrections, zone }: Holdings,
  lined: LinedField[],
): Omit<Composing, "columns" | "plainerText"> {
  const corrected = new Map<string, string[]>();
  for (const { feature, source, field } of corrections) {
    const fitting = lined.filter((one) => one.field === field);
    const column = (fitting.find((one) => one.source === source) ?? fitting[0])?.column;
    if (column) append(corrected, feature, column);
  }
  const days = new Map<string, string>();
  return {
    corrected,
    ownColumns: layer.edits?.columns ?? [],
    placed: new Set(corrections.flatMap(({ feature, hasPlaced }) => (hasPlaced ? feature : []))),
    dayOf: (time) => remember(days, time, () => dayIn(zone, time)),
  };
}

/** A status that is private closes nothing, since that would tell of it. */
function withhold(stint: Stint, grant: Grant, line: Liner): void {
  for (const { listing } of stint.versions) {
    const record = line(listing.source, grantedRecord(listing.own, grant.fields));
    Object.assign(listing, {
      record,
      query: "",
      geocoding: grantedGeocoding(listing.geocoding, grant),
      url: grant.hidesLinks && listing.url !== BY_HAND.url ? "" : listing.url,
    });
  }
  markClosures(stint);
}

/** Who used to list a business is history, and why listings are one may rest on what is private. */
function forOutsiders(row: MergedRow): MergedRow {
  return { ...row, facts: { ...row.facts, dropped: undefined }, story: { ...row.story, ties: [] } };
}

function doubtsAmong(rows: Map<Business, MergedRow>, ties: Business["ties"]): Doubt[] {
  const rowOf = new Map([...rows].flatMap(([{ stints }, row]) => stints.map(({ id }) => [id, row])));
  const told = ({ id, record, query, facts }: MergedRow): DoubtfulRow => ({
    id,
    name: textsOf(record.name)[0] ?? "",
    address: textsOf(record.address)[0] ?? query,
    status: facts.status,
  });
  const doubts = new Map<string, Doubt>();
  for (const { features, evidence } of ties) {
    const pair = features.map((id) => told(rowOf.get(id) as MergedRow)) as Doubt["rows"];
    const key = pair
      .map(({ id }) => id)
      .sort()
      .join();
    if (!doubts.has(key) && pair.some(({ status }) => status !== "closed")) doubts.set(key, { rows: pair, evidence });
  }
  return [...doubts.values()];
}
