import { bbox } from "@turf/bbox";
import type { Geometry } from "geojson";
import { groupBy } from "../../lib/group-by.ts";
import type { FeatureSet, RawFeature } from "./feature-set.ts";

type Tagged = { geometry: Geometry | null; tags: Tags; isLine: boolean };
type Tags = Record<string, string | undefined>;

/** The layers that GDAL makes of such a file, and that are of use. */
export const OSM_LAYERS = ["points", "lines", "multipolygons", "other_relations"];

const PLACE_TAGS = ["amenity", "leisure", "tourism", "historic", "healthcare", "shop", "office", "building"];
const DISTRICT_PLACES = /^(suburb|quarter|neighbourhood|borough)$/;
/** In most countries, level 8 is the municipality, and the higher levels are its parts. */
const TOWN_LEVEL = 8;
const NOT_STREETS = /^(proposed|construction|platform|bus_stop|corridor|steps|elevator)$/;

/** For each role, the columns that a feature with these tags gives it, if it has that role. */
const ROLES: Record<string, (tags: Tags, isLine: boolean) => Tags | undefined> = {
  doors: (tags) => (tags["addr:housenumber"] ? addressOf(tags) : undefined),
  centrelines: ({ highway, name }, isLine) =>
    isLine && name && highway && !NOT_STREETS.test(highway) ? { street: name } : undefined,
  places: (tags, isLine) => {
    const isPlace = tags.railway === "station" || tags.place === "square" || PLACE_TAGS.some((tag) => tags[tag]);
    return !isLine && tags.name && isPlace ? { name: tags.name } : undefined;
  },
  districts: ({ name, place, admin_level }, isLine) =>
    !isLine && name && (DISTRICT_PLACES.test(place ?? "") || Number(admin_level) > TOWN_LEVEL) ? { name } : undefined,
};

/** Sorts GDAL's layers of an OpenStreetMap file, which go by shape, into layers that go by role. */
export function splitOsmLayers(layers: FeatureSet[]): FeatureSet[] {
  const all = layers.flatMap(({ layer, features }) =>
    features.map((feature) => ({ geometry: feature.geometry, tags: tagsOf(feature), isLine: layer === "lines" })),
  );
  const isRelation = ({ geometry }: Tagged): boolean => geometry?.type === "GeometryCollection";
  const tagged = all.filter((one) => !isRelation(one));
  nameAssociatedStreets(tagged, all.filter(isRelation));
  const sets = Object.entries(ROLES).map(([layer, columnsOf]) => ({
    layer,
    features: tagged.flatMap(({ geometry, tags, isLine }) => {
      const properties = columnsOf(tags, isLine);
      return properties ? { geometry, properties } : [];
    }),
  }));
  const count = tagged.filter(({ tags, isLine }) => !Object.values(ROLES).some((of) => of(tags, isLine))).length;
  const reason = "not an address, street, named place or district";
  const leftOut: FeatureSet["leftOut"] = count > 0 ? [{ kind: "row", reason, count, names: [] }] : [];
  return sets.filter(({ features }) => features.length > 0).map((set, at) => (at === 0 ? { ...set, leftOut } : set));
}

/** A house may have no street of its own, and belong to an `associatedStreet`. GDAL gives only the shapes of its members. */
function nameAssociatedStreets(tagged: Tagged[], relations: Tagged[]): void {
  const streets = relations.filter(({ tags }) => tags.type === "associatedStreet" || tags.type === "street");
  if (streets.length === 0) return;
  const mayBelong = tagged.filter(({ geometry, tags }) => geometry && (tags["addr:housenumber"] || tags.highway));
  const byShape = groupBy(mayBelong, ({ geometry }) => bbox(geometry as Geometry).join());
  for (const { geometry, tags } of streets) {
    const shapes = geometry?.type === "GeometryCollection" ? geometry.geometries : [];
    const members = shapes.flatMap((shape) => byShape.get(bbox(shape).join()) ?? []);
    const name = tags["addr:street"] ?? tags.name ?? members.find((one) => one.isLine && one.tags.name)?.tags.name;
    for (const member of members) {
      member.tags["addr:street"] ??= name;
      member.tags["addr:postcode"] ??= tags["addr:postcode"];
      member.tags["addr:city"] ??= tags["addr:city"];
    }
  }
}

function addressOf(tags: Tags): Tags {
  const street = tags["addr:street"] ?? tags["addr:place"];
  return {
    number: tags["addr:housenumber"],
    street,
    unit: tags["addr:unit"],
    postcode: tags["addr:postcode"],
    town: tags["addr:city"],
  };
}

/** GDAL gives the common tags as columns, and the rest in one, as `"key"=>"value"` pairs. */
function tagsOf({ properties }: RawFeature): Tags {
  const pairs = String(properties?.other_tags ?? "").matchAll(/"((?:[^"\\]|\\.)*)"=>"((?:[^"\\]|\\.)*)"/g);
  return {
    ...(properties as Tags),
    ...Object.fromEntries([...pairs].map(([, key, value]) => [key, value?.replace(/\\(.)/g, "$1")])),
  };
}
