import { parseAddress } from "../../address/parse-address.ts";
import type { GeocodeJson } from "../../contract/geocoding.ts";
import type { Geocoding, Location } from "../../model/town/geocoding.ts";
import type { Town } from "../../model/town/reference.ts";

const TYPES: Record<string, string> = {
  door: "house",
  interpolated: "house",
  place: "poi",
  lot: "poi",
  postcode: "locality",
  "phone-area": "locality",
};

export function locationsAsJson(town: Town, query: string, locations: Location[]): GeocodeJson {
  const features = locations.map(({ lon, lat, address, town: city = town.name, ...rest }) => {
    const type = TYPES[rest.precision] ?? "street";
    const parts = type === "house" ? parseAddress(address, town) : undefined;
    const named = parts ? { housenumber: parts.houseNumber, street: parts.street } : { name: address };
    const geocoding = { type, label: address, ...named, city, ...rest };
    return {
      type: "Feature" as const,
      geometry: { type: "Point" as const, coordinates: [lon, lat] },
      properties: { geocoding },
    };
  });
  return { type: "FeatureCollection", geocoding: { version: "0.1.0", query }, features };
}

export function geocodingAsJson(town: Town, query: string, geocoding: Geocoding): GeocodeJson {
  const { status, reason, score, evidence, unit } = geocoding;
  const json = locationsAsJson(
    town,
    query,
    status === "ambiguous" ? geocoding.rivals : status === "unmatched" ? [] : [geocoding.location],
  );
  const { shape, others } = status === "matched" ? geocoding : {};
  return { ...json, geocoding: { ...json.geocoding, status, reason, score, evidence, unit, shape, others } };
}

/** The reverse of `geocodingAsJson`. */
export function geocodingOf({ geocoding, features }: GeocodeJson): Geocoding {
  const { status = "unmatched", reason = "", score = 0, evidence = [], unit, shape, others } = geocoding;
  const explained = { reason, score, evidence, unit };
  const locations = features.map(
    ({
      geometry: {
        coordinates: [lon = 0, lat = 0],
      },
      properties: {
        geocoding: { label, precision, placeId, parcel },
      },
    }) => ({ lon, lat, precision, address: label, placeId, parcel }),
  );
  if (status === "ambiguous") return { status, rivals: locations, ...explained };
  return status === "unmatched" || !locations[0]
    ? { status: "unmatched", ...explained }
    : { status, location: locations[0], ...explained, ...(status === "matched" && { shape, others }) };
}
