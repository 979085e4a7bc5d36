import { expect, test } from "vitest";
import { geocode } from "../../server/geocode/geocode.ts";
import { buildGazetteer } from "../../server/geocode/index/gazetteer.ts";
import { groupBy } from "../../server/lib/group-by.ts";
import { NO_POSITION } from "../../server/model/town/reference.ts";
import { at } from "./metres.ts";

const point = (x, y) => ({ type: "Point", coordinates: at(x, y) });
const box = (x0, y0, x1, y1) => ({
  type: "Polygon",
  coordinates: [[at(x0, y0), at(x1, y0), at(x1, y1), at(x0, y1), at(x0, y0)]],
});

export const door = (number, street, x = 0, y = 0, more = {}) => ({
  role: "doors",
  geometry: point(x, y),
  attributes: { number, street, ...more },
});
export const line = (street, points, more = {}) => ({
  role: "centrelines",
  geometry: { type: "LineString", coordinates: points.map(([x, y]) => at(x, y)) },
  attributes: { street, ...more },
});
export const ranges = (leftFrom, leftTo, rightFrom, rightTo) => ({ leftFrom, leftTo, rightFrom, rightTo });
export const crossing = (streets, x, y) => ({ role: "crossings", geometry: point(x, y), attributes: { streets } });
export const place = (name, x, y, more = {}) => ({
  role: "places",
  geometry: point(x, y),
  attributes: { name, ...more },
});
export const district = (name, ...corners) => ({ role: "districts", geometry: box(...corners), attributes: { name } });
export const postcodeArea = (postcode, ...corners) => ({
  role: "postcodes",
  geometry: box(...corners),
  attributes: { postcode },
});
export const limit = (...corners) => ({ role: "limit", geometry: box(...corners), attributes: {} });
export const lot = (parcel, x0, y0, x1, y1, more = {}) => ({
  role: "parcels",
  geometry: box(x0, y0, x1, y1),
  attributes: { parcel, ...more },
});
export const owner = (parcel, owner, more = {}) => ({
  role: "owners",
  geometry: NO_POSITION,
  attributes: { parcel, owner, ...more },
});

export function townOf(things, town = {}) {
  const files = groupBy(things.entries(), ([index, { role }]) =>
    /parcels|owners/.test(role) ? `${role}.csv` : `${index}`,
  );
  const layers = [...files].map(([name, rows]) => ({
    name,
    role: rows[0][1].role,
    columns: Object.fromEntries(
      rows.flatMap(([, { attributes }]) => Object.keys(attributes).map((key) => [key, key.toUpperCase()])),
    ),
    entries: rows.map(([, { role, ...entry }]) => entry),
    rejected: [],
  }));
  return buildGazetteer({ town: { name: "Northby", country: "US", ...town }, layers });
}

/** What was matched, or else the status and the reason. */
export function verdict(geocoding) {
  return geocoding.status === "matched" ? geocoding.location.address : `${geocoding.status}: ${geocoding.reason}`;
}

export const answer = (things, text, town = {}) => verdict(geocode(townOf(things, town), text));

export const NO_NUMBER = "approximate: unknown-number";
export const NO_STREET = "unmatched: unknown-street";
export const OUTSIDE = "unmatched: outside-town";
export const RIVALS = "ambiguous: several-matches";
export const WEAK = "unmatched: weak-match";

export function cases(things, rows, town = {}) {
  test.each(rows)("%s gives %s", (text, expected) => expect(answer(things, text, town)).toBe(expected));
}
