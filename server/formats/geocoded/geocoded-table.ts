import type { Evidence, Geocoding, Location } from "../../model/town/geocoding.ts";

/** A geocoding as flat fields. Every result has every key. */
export interface Result {
  status: Geocoding["status"];
  precision: string | null;
  lon: number | null;
  lat: number | null;
  score: number;
  matched: string | null;
  reason: string;
  placeId: string | null;
  unit: string | null;
  rivals: Location[];
  evidence: Evidence[];
}

export function resultOf(geocoding: Geocoding): Result {
  const { status, score, reason, evidence, unit = null } = geocoding;
  const {
    precision = null,
    lon = null,
    lat = null,
    address = null,
    placeId = null,
  } = "location" in geocoding ? geocoding.location : {};
  const rivals = status === "ambiguous" ? geocoding.rivals : [];
  return { status, precision, lon, lat, score, matched: address, reason, placeId, unit, rivals, evidence };
}
