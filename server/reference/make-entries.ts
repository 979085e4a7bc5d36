import { pointOnFeature } from "@turf/point-on-feature";
import type { Geometry } from "geojson";
import { isPlainNumber, listedNumbers } from "../address/house-number.ts";
import { parseAddress } from "../address/parse-address.ts";
import { wordsOf } from "../address/tokens.ts";
import { vocabularyOf } from "../address/vocabulary.ts";
import { eachPoint, type RawFeature } from "../formats/read/feature-set.ts";
import type { Columns, Meaning } from "../model/town/meanings.ts";
import {
  NO_POSITION,
  type ReferenceEntry,
  type ReferenceLayer,
  type ReferenceRole,
  type RejectedRows,
  type Town,
} from "../model/town/reference.ts";
import { isRoadOrWater } from "./lots/guess-lots.ts";
import { ADDRESS_COLUMNS, cellOf, joinNumber, joinStreet } from "./meanings.ts";
import { outOfUseTest } from "./out-of-use.ts";
import { NO_COORDINATES } from "./place-features.ts";
import { splitCrossing } from "./profile-columns.ts";

type Attributes = Record<string, string>;

/** These are used up in making the geometry and the other attributes. */
const NOT_KEPT = new Set<string>([
  ...ADDRESS_COLUMNS.filter((meaning) => meaning !== "number" && meaning !== "street"),
  ...[
    "lon",
    "lat",
    "wkt",
    "crossStreet",
    "leftPrefix",
    "rightPrefix",
    "status",
    "ended",
    "kind",
    "map",
    "block",
    "lot",
  ],
]);
const RANGE_ENDS = [
  ["leftFrom", "leftTo", "leftPrefix"],
  ["rightFrom", "rightTo", "rightPrefix"],
] as const;
const NO_TOWN = /^uninc(orporated)?\b/i;
const HOUSE_NUMBER = /^(0$|[nsew]?\d*[1-9])/i;
const NO_LOT = "a road, water or other land with no lot number";
const NUMBER_THEN_REST = /^(\d+[A-Za-z]?) (?!\d\/\d|[-&])(.+)$/;
const REST_THEN_NUMBER = /^([^,]+), ?(\d+[A-Za-z]?)$/;

/** For each role, the reason why a row will not do. */
const FAULTS: Record<ReferenceRole, (attributes: Attributes, shape: string, town: Town) => string | false> = {
  doors: ({ number, street }) => (!street ? "no street" : !HOUSE_NUMBER.test(number ?? "") && "no house number"),
  parcels: ({ parcel }, shape) =>
    !shape.endsWith("Polygon") ? "not an area" : !parcel ? "no parcel id" : !isLotId(parcel) && NO_LOT,
  owners: ({ parcel, otherId, owner }) => (!(parcel ?? otherId) ? "no parcel id" : !owner && "no owner"),
  centrelines: ({ street }, shape) => (!shape.endsWith("LineString") ? "not a line" : !street && "no street name"),
  crossings: ({ streets }) => !streets?.includes(" & ") && "fewer than two streets",
  places: ({ name }) => !name && "no name",
  districts: ({ name }) => !name && "no name",
  areas: ({ name }, shape) => (!shape.endsWith("Polygon") ? "not an area" : !name && "no name"),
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
  moreOf: (feature: RawFeature) => Attributes,
): Pick<ReferenceLayer, "entries" | "rejected"> {
  const attributesOf = attributeReader(role, columns, town);
  const whyOutOfUse = outOfUseTest(columns);
  const entries: ReferenceEntry[] = [];
  const rejected = new Map<string, RejectedRows>();
  for (const [at, feature] of features.entries()) {
    const { geometry } = feature;
    const part = (meaning: Meaning): string => cellOf(feature, columns[meaning]);
    const attributes =
      role === "areas" || role === "districts" ? { ...attributesOf(part), ...moreOf(feature) } : attributesOf(part);
    const isGarbled = (attributes.street ?? attributes.name ?? "").includes("\ufffd");
    const reason =
      (role === "owners" && feature.fault === NO_COORDINATES ? undefined : feature.fault) ??
      (role === "parcels" && isRoadOrWater(part("kind")) ? NO_LOT : whyOutOfUse(part)) ??
      (isGarbled
        ? "a name in which a letter was lost before the file was saved"
        : FAULTS[role](attributes, geometry?.type ?? "", town));
    if (!reason && role !== "doors") entries.push({ geometry: geometry ?? NO_POSITION, attributes });
    else if (!reason) entries.push(...doorsOf(feature, attributes));
    else {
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

function doorsOf(feature: RawFeature, attributes: Attributes): ReferenceEntry[] {
  const listed = listedNumbers(attributes.number ?? "");
  const doors: ReferenceEntry[] = [];
  for (const door of eachPoint(feature)) {
    const geometry = asPoint(door.geometry as Geometry);
    if (listed.length > 1) doors.push(...listed.map((number) => ({ geometry, attributes: { ...attributes, number } })));
    else doors.push({ geometry, attributes });
  }
  return doors;
}

function attributeReader(
  role: ReferenceRole,
  columns: Columns,
  town: Town,
): (part: (meaning: Meaning) => string) => Attributes {
  const kept = (Object.keys(columns) as Meaning[]).filter((meaning) => !NOT_KEPT.has(meaning));
  const { typeFirst } = vocabularyOf(town.country);
  const splitAddress = addressSplitter(town.country);
  return (part) => {
    const attributes = columns.address ? splitAddress(part("address")) : {};
    for (const meaning of kept) {
      const value =
        meaning === "street" ? joinStreet(part, typeFirst) : meaning === "number" ? joinNumber(part) : part(meaning);
      if (value && !(/town$/i.test(meaning) && NO_TOWN.test(value))) attributes[meaning] = value;
    }
    if (columns.lot) addMapAndLot(attributes, part);
    if (role === "parcels" || role === "owners") return withSoundNumber(attributes);
    // Royal Mail keeps 12A and 12-14 as the names of buildings.
    if (role === "doors" && isPlainNumber(attributes.name ?? "")) {
      const { name = "", ...others } = attributes;
      return { ...others, number: Number(others.number) === 0 ? name : (others.number ?? name) };
    }
    if (role === "centrelines") completeRanges(attributes, columns, part);
    if (role !== "crossings") return attributes;
    const streets = attributes.streets ? splitCrossing(attributes.streets) : [attributes.street, part("crossStreet")];
    return { streets: streets.filter(Boolean).join(" & ") };
  };
}

/** With no column for the whole id, its parts make it. Where there is one, people may still go by the parts. */
function addMapAndLot(attributes: Attributes, part: (meaning: Meaning) => string): void {
  const joined = part("lot") && [part("map"), part("block"), part("lot")].filter(Boolean).join("-");
  if (joined && !attributes.parcel) attributes.parcel = joined;
  else if (joined && joined !== attributes.parcel) attributes.mapAndLot = joined;
}

/** A lot with no house number is still a lot, and no door. */
function withSoundNumber(attributes: Attributes): Attributes {
  const { number = "", ...others } = attributes;
  return HOUSE_NUMBER.test(number) ? attributes : others;
}

/** Files fill the gaps between lots with rows such as `ROAD`, `---`, `--R1`, `12--` and `000-000`. */
function isLotId(id: string): boolean {
  return /[1-9]/.test(id) && !/^-|^[^-]+--+$/.test(id) && !id.split(/[-/ ]/).some(isRoadOrWater);
}

/** One column may hold both ends of a side, as `101-199`, and another the letters that lead them. */
function completeRanges(attributes: Attributes, columns: Columns, part: (meaning: Meaning) => string): void {
  for (const [from, to, prefix] of RANGE_ENDS) {
    const ends = columns[from] === columns[to] && /^(\d+) ?(?:-|–|to) ?(\d+)$/.exec(attributes[from] ?? "");
    if (ends) Object.assign(attributes, { [from]: ends[1], [to]: ends[2] });
    for (const end of part(prefix) ? [from, to] : []) {
      const parts: Columns = { numberPrefix: part(prefix), number: attributes[end] };
      if (Number(parts.number)) attributes[end] = joinNumber((meaning) => parts[meaning] ?? "");
    }
  }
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
