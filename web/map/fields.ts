import type { FeatureView, LayerSummary } from "../../server/contract/layers.ts";
import { labelOf, titleFieldAmong } from "../../server/model/layer/label.ts";
import { type ColumnType, type OwnKey, typedTwinOf } from "../../server/model/layer/layer-columns.ts";
import { nearKeys } from "../../server/model/layer/near.ts";
import type { Unit } from "../../server/model/town/distance.ts";
import { dateAndTime, textOf, townZone } from "../parts/wording.ts";

/** A column as an analyst sees it: a price and what it means as a number are one field. */
export interface Field {
  key: string;
  /** The column that holds what its text means. */
  typedKey: string;
  label: string;
  type: ColumnType;
  isMoney: boolean;
  /** It comes from the page, not from geoglean. */
  isOwn: boolean;
  textIn(feature: FeatureView): string;
}

const EXACT_DIGITS = 13;

const ADDED: Partial<Record<OwnKey, [label: string, textIn: Field["textIn"]]>> = {
  geo_address: ["Matched address", ({ geocoding }) => ("location" in geocoding ? geocoding.location.address : "")],
  geo_status: ["Match status", ({ geocoding }) => geocoding.status],
  geo_precision: ["Pin precision", ({ geocoding }) => ("location" in geocoding ? geocoding.location.precision : "")],
  geo_score: ["Match score", ({ geocoding }) => geocoding.score.toFixed(2)],
  src_name: ["Source", ({ source }) => source],
  src_first_seen: ["First seen", ({ firstSeen }) => dateAndTime(firstSeen)],
  src_last_seen: ["Last seen", ({ lastSeen }) => dateAndTime(lastSeen)],
  src_status: ["Open or disputed", ({ facts }) => facts?.status ?? ""],
  src_dropped: ["No longer in", ({ facts }) => facts?.dropped ?? ""],
  src_conflicts: ["Disagreements", ({ facts }) => facts?.conflicts ?? ""],
};

/** Starts a column of the nearest feature, a condition on one, or a sort by one. */
export const NEAR_KEY = /^-?near_(name|ft|m|id)\b/;

/** With a unit, the layer is read as near another. */
export function fieldsOf({ columns, fields }: LayerSummary, nearUnit?: Unit): Field[] {
  const own = columns.flatMap((column): Field[] => {
    const { key, field, reads } = column;
    if (field === undefined || reads) return [];
    const twin = typedTwinOf(column, columns);
    const isMoney = fields.some(({ name, type }) => name === field && type === "money");
    const textIn = ({ record }: FeatureView): string => (Object.hasOwn(record, field) ? textOf(record[field]) : "");
    return [{ key, typedKey: twin.key, label: labelOf(field), type: twin.type, isMoney, isOwn: true, textIn }];
  });
  const added = Object.entries(ADDED).flatMap(([key, [label, textIn]]): Field[] => {
    const type = columns.find((column) => column.key === key)?.type;
    return type ? [{ key, typedKey: key, label, type, isMoney: false, isOwn: false, textIn }] : [];
  });
  const areas = columns.flatMap(({ key, added }) => (added ? placeField(key, labelOf(key.replace("area_", ""))) : []));
  const near = nearUnit
    ? [
        placeField(nearKeys(nearUnit).name, "Nearest"),
        placeField(nearKeys(nearUnit).metres, `Distance (${nearUnit})`, "number"),
      ]
    : [];
  const [title, ...rest] = own;
  // What was asked for stands beside the name, where the table shows it with no scrolling.
  return [...(title ? [title] : []), ...near, ...rest, ...areas, ...added];
}

function placeField(key: string, label: string, type: ColumnType = "text"): Field {
  const textIn = ({ added }: FeatureView): string =>
    [added?.[key] ?? []]
      .flat()
      .map((value) => value.toLocaleString("en", { maximumFractionDigits: 0 }))
      .join("; ");
  return { key, typedKey: key, label, type, isMoney: false, isOwn: false, textIn };
}

/** Its name, or else the first of the page's own fields that it has. */
export function titleOf(fields: Field[], feature: FeatureView): string {
  const filled = fields.filter((field) => field.isOwn && field.textIn(feature));
  const key = titleFieldAmong(filled.map((field) => field.key));
  return filled.find((field) => field.key === key)?.textIn(feature) ?? "Untitled";
}

export function isTime({ type }: Field): boolean {
  return type !== "text" && type !== "number";
}

/** A number, or a day as its midnight in UTC, for a filter or a slider. */
export function describeNumber(field: Field, value: number): string {
  return isTime(field) ? dayOf(value) : digitsOf(field, value, { maximumSignificantDigits: EXACT_DIGITS });
}

/** For a legend: words for a column's values, as short as will still tell these ones apart. */
export function describeApart(field: Field, values: number[]): (value: number) => string {
  const day = (value: number): string => dayOf(onTownClock(field, value));
  const minute = (value: number): string =>
    `${day(value)}, ${new Date(onTownClock(field, value)).toISOString().slice(11, 16)}`;
  const rounded =
    (more: number) =>
    (value: number): string =>
      digitsOf(field, value, {
        maximumFractionDigits: 2 + more,
        maximumSignificantDigits: 2 + more,
        roundingPriority: "morePrecision",
      });
  const ways = isTime(field) ? [day, minute] : Array.from({ length: EXACT_DIGITS }, (_, more) => rounded(more));
  const tells = ways.map((way) => new Set(values.map(way)).size);
  return ways[tells.indexOf(Math.max(...tells))] as (value: number) => string;
}

/** A moment as the town's clocks read it, which is how the other kinds of date are kept: in UTC's milliseconds. */
export function onTownClock({ type }: Field, value: number): number {
  if (type !== "timestamp") return value;
  return Date.parse(`${new Date(value).toLocaleString("sv", { timeZone: townZone() }).replace(" ", "T")}Z`);
}

function dayOf(value: number): string {
  return new Date(value).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
}

function digitsOf({ isMoney }: Field, value: number, rounding: Intl.NumberFormatOptions): string {
  // A year has no comma.
  return value.toLocaleString("en", { ...rounding, useGrouping: isMoney || "min2" });
}

/** For a Mantine `Select`. */
export function fieldChoices(fields: Field[]): { group: string; items: { value: string; label: string }[] }[] {
  const itemsOf = (isOwn: boolean): { value: string; label: string }[] =>
    fields.filter((field) => field.isOwn === isOwn).map(({ key, label }) => ({ value: key, label }));
  return [
    { group: "From the listing", items: itemsOf(true) },
    { group: "Added by geoglean", items: itemsOf(false) },
  ];
}
