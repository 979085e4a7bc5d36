import type { Geocoding, Result } from "../../model/town/geocoding.ts";

export function resultOf(geocoding: Geocoding): Result {
  const { status, score, reason, evidence, unit = null } = geocoding;
  const {
    precision = null,
    lon = null,
    lat = null,
    address = null,
    placeId = null,
    parcel = null,
  } = "location" in geocoding ? geocoding.location : {};
  const rivals = status === "ambiguous" ? geocoding.rivals : [];
  const { shape, others = [] } = status === "matched" ? geocoding : {};
  return {
    status,
    precision,
    lon,
    lat,
    score,
    matched: address,
    reason,
    placeId,
    parcel,
    shape: shape?.geometry ?? null,
    others,
    unit,
    rivals,
    evidence,
  };
}
