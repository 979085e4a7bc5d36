import { pointOnFeature } from "@turf/point-on-feature";
import type { Geometry } from "geojson";
import { parseAddress } from "../address/parse-address.ts";
import { wordsOf } from "../address/tokens.ts";
import { vocabularyOf } from "../address/vocabulary.ts";
import { eachPoint, type RawFeature } from "../formats/read/feature-set.ts";
import type { ReferenceEntry, ReferenceLayer, ReferenceRole, RejectedRows, Town } from "../model/town/reference.ts";
import { type Columns, cellOf, joinStreet, type Meaning } from "./meanings.ts";
import { splitCrossing } from "./profile-columns.ts";

type Attributes = Record<string, string>;

/** These are used up in making the geometry and the other attributes. */
const NOT_KEPT = new Set<string>([
  "lon",
  "lat",
  "wkt",
  "address",
  "numberSuffix",
  "preDirection",
  "preType",
  "title",
  "streetType",
  "postDirection",
  "crossStreet",
]);
const RANGE_ENDS = [
  ["leftFrom", "leftTo"],
  ["rightFrom", "rightTo"],
] as const;
const NUMBER_THEN_REST = /^(\d+[A-Za-z]?) (?!\d\/\d|[-&])(.+)$/;
const REST_THEN_NUMBER = /^([^,]+), ?(\d+[A-Za-z]?)$/;

/** For each role, the reason why a row will not do. */
const FAULTS: Record<ReferenceRole, (attributes: Attributes, shape: string, town: Town) => string | false> = {
  doors: ({ number, street }) =>
    !street ? "no street" : !/^(0$|[nsew]?\d*[1-9])/i.test(number ?? "") && "no house number",
  centrelines: ({ street }, shape) => (!shape.endsWith("LineString") ? "not a line" : !street && "no street name"),
  crossings: ({ streets }) => !streets?.includes(" & ") && "fewer than two streets",
  places: ({ name }) => !name && "no name",
  districts: ({ name }) => !name && "no name",
  postcodes: ({ postcode }) => !postcode && "no postcode",
  limit: ({ name }, shape, town) => {
    const isOurs =
      !name || ` ${wordsOf(name).join(" ")}`.replace(/^ \w+ of /, " ") === ` ${wordsOf(town.name).join(" ")}`;
    return !shape.endsWith("Polygon") ? "not an area" : !isOurs && "another town";
  },
};

/** Turns features into entries, and counts those that cannot be used by their reasons. */
export function makeEntries(
  features: RawFeature[],
  role: ReferenceRole,
  columns: Columns,
  town: Town,
): Pick<ReferenceLayer, "entries" | "rejected"> {
  const attributesOf = attributeReader(role, columns, town);
  const entries: ReferenceEntry[] = [];
  const rejected = new Map<string, RejectedRows>();
  for (const [at, feature] of features.entries()) {
    const { geometry } = feature;
    const attributes = attributesOf(feature);
    const isGarbled = (attributes.street ?? attributes.name ?? "").includes("\ufffd");
    const reason =
      feature.fault ??
      (isGarbled
        ? "a name in which a letter was lost before the file was saved"
        : FAULTS[role](attributes, geometry?.type ?? "", town));
    if (!reason && geometry && role !== "doors") entries.push({ geometry, attributes });
    else if (!reason && geometry)
      for (const door of eachPoint(feature)) entries.push({ geometry: asPoint(door.geometry as Geometry), attributes });
    else if (reason) {
      const rows = rejected.get(reason) ?? {
        reason,
        count: 0,
        example: feature.line ? `row ${feature.line}` : `feature ${at + 1}`,
      };
      rejected.set(reason, { ...rows, count: rows.count + 1 });
    }
  }
  return { entries, rejected: [...rejected.values()] };
}

function attributeReader(role: ReferenceRole, columns: Columns, town: Town): (feature: RawFeature) => Attributes {
  const kept = Object.entries(columns).filter(([meaning]) => !NOT_KEPT.has(meaning));
  const { typeFirst } = vocabularyOf(town.country);
  const splitAddress = addressSplitter(town.country);
  return (feature) => {
    const part = (meaning: Meaning): string => cellOf(feature, columns[meaning]);
    const attributes = columns.address ? splitAddress(part("address")) : {};
    for (const [meaning, column] of kept) {
      const value = meaning === "street" ? joinStreet(part, typeFirst) : cellOf(feature, column);
      if (value) attributes[meaning] = value;
    }
    if (attributes.number && !columns.address) attributes.number = joinNumber(attributes.number, part("numberSuffix"));
    if (role === "centrelines") splitRanges(attributes, columns);
    if (role !== "crossings") return attributes;
    const streets = attributes.streets ? splitCrossing(attributes.streets) : [attributes.street, part("crossStreet")];
    return { streets: streets.filter(Boolean).join(" & ") };
  };
}

/** One column may hold both ends of a side, as `101-199`. */
function splitRanges(attributes: Attributes, columns: Columns): void {
  for (const [from, to] of RANGE_ENDS) {
    const ends = columns[from] === columns[to] && /^(\d+) ?(?:-|–|to) ?(\d+)$/.exec(attributes[from] ?? "");
    if (ends) Object.assign(attributes, { [from]: ends[1], [to]: ends[2] });
  }
}

function joinNumber(number: string, suffix: string): string {
  const whole = number.replace(/\.0+$/, "");
  return !suffix || whole.endsWith(suffix) ? whole : `${whole}${/^\d/.test(suffix) ? " " : ""}${suffix}`;
}

/** A city has hundreds of thousands of doors on a few thousand streets, so each street's text is parsed once. */
function addressSplitter(country: string): (address: string) => Attributes {
  const { numberFirst } = vocabularyOf(country);
  const byRest = new Map<string, Attributes>();
  const parse = (address: string): Attributes => {
    const { houseNumber: number, street, unit, city: town, postcode } = parseAddress(address, { country });
    return Object.fromEntries(
      Object.entries({ number, street, unit, town, postcode }).filter(([, value]) => value),
    ) as Attributes;
  };
  return (address) => {
    const match = (numberFirst ? NUMBER_THEN_REST : REST_THEN_NUMBER).exec(address);
    if (!match) return parse(address);
    const [number, rest] = (numberFirst ? [match[1], match[2]] : [match[2], match[1]]) as [string, string];
    let parts = byRest.get(rest);
    if (!parts) {
      // With no comma, unit or postcode, all the rest is the street, however odd its name.
      const parsed = numberFirst ? parse(address) : {};
      parts = parsed.unit || parsed.postcode || rest.includes(",") ? parsed : { number, street: rest };
      byRest.set(rest, parts);
    }
    return { ...parts, number };
  };
}

function asPoint(geometry: Geometry): Geometry {
  return geometry.type === "Point" ? geometry : pointOnFeature(geometry).geometry;
}
