import type { Geocoding, Result } from "../../model/town/geocoding.ts";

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
