import { storyOf } from "../../analysis/place.ts";
import type { Context } from "../../ingest/context.ts";
import { placeIdOf } from "../../model/analysis/listing.ts";
import type { Place, PlaceOccupant, PlaceSummary } from "../../model/analysis/place.ts";
import { NotFoundError, UsageError } from "../../model/errors.ts";
import { areaFinder } from "../../model/town/area-finder.ts";
import type { Location } from "../../model/town/geocoding.ts";
import { addLinks, listLinks } from "../../store/analysis/links.ts";
import { listPlaces, versionsAt } from "../../store/analysis/places.ts";
import type { Sql } from "../../store/db/database.ts";
import { readSetting } from "../../store/db/settings.ts";
import { listAreaSets, readAreaSet } from "../../store/town/areas.ts";
import { countryOf } from "../analysis/layers.ts";
import { geocodeStored } from "../geocoding/look-up.ts";
import { openLayers } from "../layers/open-layer.ts";

const MAX_VERSIONS_AT_PLACE = 5000;

export async function readPlace(sql: Sql, id: string): Promise<Place> {
  const versions = await versionsAt(sql, await openLayers({ db: sql }), id, MAX_VERSIONS_AT_PLACE);
  const locations = versions.map(({ geocoding }) => (geocoding as { location: Location }).location);
  // A file's or a page's own point may be anywhere on the lot. The town's door is the place's.
  const location = locations.findLast(({ precision }) => precision === "door") ?? locations.at(-1);
  if (!location) throw new NotFoundError(`No layer has anything at "${id}". Search for the address instead.`);
  const pin: Place["pin"] = [location.lon, location.lat];
  const links = await listLinks(sql, { features: versions.map((version) => version.id) });
  return {
    id,
    address: location.address,
    pin,
    districts: await districtsAt(sql, pin),
    ...storyOf(versions, links, await countryOf(sql)),
    truncated: versions.length === MAX_VERSIONS_AT_PLACE,
  };
}

/** The place that a text is the address of, however it is spelt; or else those whose listings have its words. */
export async function findPlaces({ db }: Context, text: string, limit: number): Promise<PlaceSummary[]> {
  const [geocoding] = text && (await readSetting(db, "town")) ? await geocodeStored(db, [text]) : [];
  const id = geocoding && placeIdOf(geocoding);
  const shown = await openLayers({ db });
  const versions = id ? await versionsAt(db, shown, id, MAX_VERSIONS_AT_PLACE) : [];
  if (!id || !versions.length || geocoding.status !== "matched")
    return listPlaces(db, shown, text.match(/[^\s,]+/g) ?? [], limit);
  const current = versions.filter((version) => version.current);
  const layers = [...new Set(current.map((version) => version.layer))].sort();
  return [{ id, address: geocoding.location.address, layers, listings: current.length }];
}

/** Takes one listing out from those that it is merged with. The others stay as one. */
export async function splitListing(sql: Sql, placeId: string, feature: string, decidedBy: string): Promise<void> {
  const others = othersOf(occupantOf(await readPlace(sql, placeId), feature), feature);
  if (!others.length) throw new UsageError(`${feature} is merged with no other listing, so there is nothing to split.`);
  await addLinks(
    sql,
    others.map((other) => ({ features: [feature, other], same: false, decidedBy })),
  );
  // If it was all that tied the others together, the person still saw them as one, and left them so.
  const place = await readPlace(sql, placeId);
  const parts = new Map(others.map((other) => [occupantOf(place, other), other]));
  if (parts.size > 1) await joinListings(sql, placeId, [...parts.values()], decidedBy);
}

/** Makes one of some listings, and of all that each is merged with. */
export async function joinListings(sql: Sql, placeId: string, features: string[], decidedBy: string): Promise<void> {
  const place = await readPlace(sql, placeId);
  const [first = "", ...rest] = new Map(features.map((feature) => [occupantOf(place, feature), feature])).values();
  if (!rest.length) throw new UsageError("Those listings are already one. Name listings that are apart.");
  const occupants = [first, ...rest].map((feature) => occupantOf(place, feature));
  const ids = new Set(occupants.flatMap(({ listings }) => listings.map(({ id }) => id)));
  // An earlier split between any two of them is taken back too.
  const splits = new Set(
    occupants.flatMap(({ splits }) => splits).filter(({ features }) => features.every((id) => ids.has(id))),
  );
  const pairs = [
    ...[...splits].map((split) => split.features),
    ...rest.map((other): [string, string] => [first, other]),
  ];
  await addLinks(
    sql,
    pairs.map((features) => ({ features, same: true, decidedBy })),
  );
}

function occupantOf({ occupants, address, id }: Place, feature: string): PlaceOccupant {
  const occupant = occupants.find(({ listings }) => listings.some((listing) => listing.id === feature));
  if (occupant) return occupant;
  throw new NotFoundError(
    `No listing at ${address || id} has the id "${feature}". Only listings at one place can be joined.`,
  );
}

function othersOf({ listings }: PlaceOccupant, feature: string): string[] {
  return listings.map(({ id }) => id).filter((id) => id !== feature);
}

async function districtsAt(sql: Sql, pin: Place["pin"]): Promise<Place["districts"]> {
  const files = (await listAreaSets(sql)).filter(({ role }) => role === "districts" || role === "postcodes");
  const sets = await Promise.all(files.map(({ id }) => readAreaSet(sql, id)));
  return sets.flatMap((set) => areaFinder(set)(pin).map((name) => ({ file: set.name, name })));
}
