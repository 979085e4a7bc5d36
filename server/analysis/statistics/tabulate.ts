import { wordsOf } from "../../address/tokens.ts";
import { remember } from "../../lib/collections.ts";
import { append, groupBy } from "../../lib/group-by.ts";
import { faultIn } from "../../lib/validate.ts";
import { placeIdOf } from "../../model/analysis/listing.ts";
import {
  type Figure,
  type LeftOut,
  OTHER_ROWS,
  type Outlier,
  type Statistics,
} from "../../model/analysis/statistics.ts";
import { pinOf } from "../../model/layer/layer.ts";
import { areaFinder } from "../../model/town/area-finder.ts";
import type { AreaSet } from "../../model/town/areas.ts";
import { type Basis, onBasis } from "../../values/terms.ts";
import type { Sighted } from "./months.ts";
import type { Observation } from "./observe.ts";
import { outliersAmong } from "./outliers.ts";
import { quartilesOf } from "./quartiles.ts";
import { groupIn, writtenIn } from "./read-values.ts";

export interface Tabulation {
  field: string;
  basis: Basis;
  areaSet?: AreaSet;
  groupBy?: string;
  minCount: number;
  keepOutliers: boolean;
}

type Row = Pick<Figure, "row" | "area">;
type Omission = Pick<LeftOut, "cause" | "why"> & Partial<Pick<Outlier, "value" | "fences">>;

interface Entry {
  /** Those that count it, besides the whole layer's. */
  rows: Row[];
  month: string;
  group: string | null;
  listing: Sighted;
  value: number;
  omission?: Omission;
}

const MAX_GROUPS = 50;
const ROW_ORDER = ["all", "area", "outside", "unlocated"];
const byName = new Intl.Collator("en", { numeric: true }).compare;

/** Count and quartiles for each area, month and group that has any unit, and for all areas and all groups together. */
export function tabulate(
  observations: Observation[],
  how: Tabulation,
): Pick<Statistics, "areas" | "groups" | "figures" | "outliers" | "leftOut"> & { isOverlapping: boolean } {
  const read = entriesOf(observations, how);
  const groups = [...new Set(read.flatMap(({ group }) => group ?? []))].sort(
    (a, b) => Number(!a) - Number(!b) || byName(a, b),
  );
  if (groups.length > MAX_GROUPS) {
    throw faultIn(
      "groupBy",
      `"${how.groupBy}" has ${groups.length} values. Group by a field that has at most ${MAX_GROUPS}.`,
    );
  }
  const months = [...groupBy(read, ({ month }) => month).values()].map((all) => (how.keepOutliers ? all : judged(all)));
  const rank = ({ group }: Figure): number => (group === null ? -1 : groups.indexOf(group));
  const figures = months
    .flatMap((entries) => figuresOf(entries, how))
    .sort(
      (a, b) =>
        byName(a.month, b.month) ||
        ROW_ORDER.indexOf(a.row) - ROW_ORDER.indexOf(b.row) ||
        byName(a.area, b.area) ||
        rank(a) - rank(b),
    );
  const leftOut = months
    .flat()
    .filter(({ omission }) => omission)
    .sort((a, b) => byName(a.month, b.month) || b.value - a.value || byName(a.listing.id, b.listing.id))
    .map((entry) => leftOutOf(entry, how.field));
  return {
    areas: [...new Set(how.areaSet?.areas.map(({ name }) => name))].sort(byName),
    groups,
    figures,
    outliers: leftOut.filter((one): one is Outlier => one.cause === "outlier"),
    leftOut,
    isOverlapping: read.some(({ rows }) => rows.length > 1),
  };
}

function entriesOf(observations: Observation[], { areaSet, basis, groupBy: field }: Tabulation): Entry[] {
  const areasAt = areaSet && areaFinder(areaSet);
  const known = new Map<string, Row[]>();
  const spellings = new Map<string, string>();
  const rowsAt = (pin: [number, number]): Row[] => {
    const rows = areasAt?.(pin).map((area): Row => ({ row: "area", area }));
    return rows?.length === 0 ? [otherRow("outside")] : (rows ?? []);
  };
  return observations.map(({ month, listing, notations, amount }) => {
    const pin = pinOf(listing.geocoding);
    const written = field === undefined ? null : groupIn(listing.record, field, notations);
    const group =
      written && remember(spellings, wordsOf(written).join(" ") + written.replace(/[^-+<>]/g, ""), () => written);
    const rows = pin ? remember(known, pin.join(), () => rowsAt(pin)) : [otherRow("unlocated")];
    const entry = { rows, month, group, listing, value: 0 };
    if (!amount) return { ...entry, omission: { cause: "noValue", why: "it gives no one number" } };
    const read = onBasis(amount, basis);
    if ("value" in read) return { ...entry, value: read.value };
    return { ...entry, omission: { cause: "otherTerms", why: `it is priced ${read.otherTerms}` } };
  });
}

/** One month's entries, with the outliers marked. */
function judged(entries: Entry[]): Entry[] {
  const outliers = outliersAmong(
    entries.filter(({ omission }) => !omission),
    ({ rows, listing }) => [
      ...rows.flatMap(({ row, area }) => (row === "area" ? `area ${area}` : [])),
      ...[placeIdOf(listing.geocoding) ?? []].flat(),
    ],
  );
  return entries.map((entry) => {
    const fences = outliers.get(entry)?.map((fence) => Number(fence.toFixed(2))) as Outlier["fences"] | undefined;
    if (!fences) return entry;
    return {
      ...entry,
      omission: { cause: "outlier", why: `it is outside ${fences.join(" to ")}`, value: entry.value, fences },
    };
  });
}

function figuresOf(ofMonth: Entry[], how: Tabulation): Figure[] {
  const byRow = new Map<string, { row: Row; entry: Entry }[]>();
  for (const entry of ofMonth) {
    for (const row of [otherRow("all"), ...entry.rows]) append(byRow, `${row.row} ${row.area}`, { row, entry });
  }
  return [...byRow.values()].flatMap((counted) => {
    const {
      row: { area, row },
      entry: { month },
    } = counted[0] as (typeof counted)[number];
    const entries = counted.map(({ entry }) => entry);
    const byGroup = how.groupBy ? groupBy(entries, ({ group }) => group) : [];
    return [[null, entries] as const, ...byGroup].map(([group, members]) => ({
      area,
      row,
      month,
      group,
      ...summaryOf(members, how.minCount),
    }));
  });
}

function summaryOf(entries: readonly Entry[], minCount: number): Omit<Figure, keyof Row | "month" | "group"> {
  const values = entries.flatMap(({ value, omission }) => (omission ? [] : value));
  const leftOut = { outlier: 0, otherTerms: 0, noValue: 0 };
  for (const { omission } of entries) if (omission) leftOut[omission.cause]++;
  const hidden = values.length < minCount;
  const [q1 = null, median = null, q3 = null] = hidden ? [] : quartilesOf(values);
  return { count: values.length, leftOut, hidden, q1, median, q3 };
}

function leftOutOf({ listing, rows, month, group, omission }: Entry, field: string): LeftOut {
  const { id, source, url, query: address, geocoding, record } = listing;
  const area = rows.map((row) => row.area).join("; ") || OTHER_ROWS.all;
  const placeId = placeIdOf(geocoding) ?? null;
  return {
    id,
    source,
    url,
    address,
    placeId,
    month,
    area,
    group,
    written: writtenIn(record, field),
    ...(omission as Omission),
  };
}

function otherRow(row: keyof typeof OTHER_ROWS): Row {
  return { row, area: OTHER_ROWS[row] };
}
