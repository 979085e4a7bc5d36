import type { Geometry } from "geojson";
import { UsageError } from "../../model/errors.ts";
import { locationsOf } from "../../model/layer/layer.ts";
import type { Geocoding, Location } from "../../model/town/geocoding.ts";
import { describeReason } from "../../model/town/reasons.ts";
import type { Gazetteer } from "../index/gazetteer.ts";
import { type Point, polygonsOf } from "../index/geometry.ts";
import { locateRecord } from "../locate-record.ts";
import type { Lot } from "../lots/lot-index.ts";
import { lotWithId } from "../lots/lot-of-door.ts";

/** What abutters are asked of: a text, a point on the map, or a feature with any line or outline that it has. */
export type Asked =
  { text: string } | { point: Point } | { text: string; geocoding: Geocoding; shape?: Geometry | null };

export interface Subject {
  label: string;
  lots: Lot[];
  geometry: Geometry;
}

/** The pins that are where they claim to be. Any other may stand in a neighbour's lot. */
const EXACT = /^(door|lot|place|manual|file)$/;
const WHAT_TO_DO = "Give the lot's id, or choose the lot on the map.";

/** The land from whose boundary a notice's distance runs. A notice to the wrong neighbours is void, so doubt is refused. */
export function subjectOf(gazetteer: Gazetteer, asked: Asked): Subject {
  if ("point" in asked) {
    const lots = gazetteer.lots.at(asked.point);
    if (lots.length === 0) throw new UsageError("There is no lot at that point. Choose one inside a lot's boundary.");
    return ofLots(`Parcel ${lots.map(({ id }) => id).join(", ")}`, lots);
  }
  const { text } = asked;
  const geocoding =
    "geocoding" in asked ? asked.geocoding : locateRecord(gazetteer, { text }, { addressFields: ["text"] }).geocoding;
  if (geocoding.status !== "matched" || geocoding.reason === "partly-located") {
    const rivals =
      geocoding.status === "ambiguous"
        ? ` It may be: ${geocoding.rivals.map(({ address }) => address).join("; ")}.`
        : "";
    const missed = geocoding.evidence
      .filter(({ note }) => /is not located|no lot has/.test(note))
      .map(({ note }) => ` In it, ${note}.`);
    throw new UsageError(`"${text}" has no sure place. ${describeReason(geocoding.reason)}${rivals}${missed.join("")}`);
  }
  const locations = locationsOf(geocoding);
  const label =
    locations
      .map(({ address }) => address)
      .filter(Boolean)
      .join("; ") || text;
  const shape =
    "shape" in asked ? asked.shape : geocoding.shape?.kind === "stretch" ? geocoding.shape.geometry : undefined;
  if (shape) return { label, lots: [], geometry: shape };
  const { lon, lat, precision } = geocoding.location;
  if (precision === "crossing") return { label, lots: [], geometry: { type: "Point", coordinates: [lon, lat] } };
  return ofLots(label, [...new Set(locations.flatMap((location) => lotsAt(gazetteer, location)))]);
}

function lotsAt(gazetteer: Gazetteer, { lon, lat, address, precision, parcel }: Location): Lot[] {
  const place = address || "The pin";
  if (!EXACT.test(precision))
    throw new UsageError(`${place} is only placed roughly (${precision}), so its lot is not known. ${WHAT_TO_DO}`);
  const named = parcel && lotWithId(gazetteer, parcel, [lon, lat]);
  const lots = named ? [named] : gazetteer.lots.at([lon, lat]);
  if (lots.length === 0) throw new UsageError(`${place} lies in no lot of the parcel file. ${WHAT_TO_DO}`);
  return lots;
}

function ofLots(label: string, lots: Lot[]): Subject {
  const coordinates = lots.flatMap(({ geometry }) => polygonsOf(geometry));
  return { label, lots, geometry: { type: "MultiPolygon", coordinates } };
}
