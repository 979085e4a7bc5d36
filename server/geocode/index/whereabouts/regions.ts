import { createRequire } from "node:module";
import { booleanPointInPolygon } from "@turf/boolean-point-in-polygon";
import CheapRuler from "cheap-ruler";
import type { Feature, FeatureCollection, MultiPolygon, Polygon } from "geojson";
import { wordsOf } from "../../../address/tokens.ts";
import { vocabularyOf } from "../../../address/vocabulary.ts";
import { minBy } from "../../../lib/collections.ts";
import { groupBy } from "../../../lib/group-by.ts";
import { faultIn } from "../../../lib/validate.ts";
import type { Town } from "../../../model/town/reference.ts";
import type { Point } from "../geometry.ts";
import { type Settlement, settlementsAround } from "./settlements.ts";

// The data is large, and is loaded only for a town that needs it.
const load = createRequire(import.meta.url);

/** The drawn borders stray by less than this from the true ones. */
const BORDER_ERROR_KM = 3;
const NAMESAKE_KM = 25;
const NEARBY_KM = 300;
/** A smaller share of the files in a second state is more likely an error of the borders. */
const MIN_SHARE = 1 / 3;

type State = Feature<Polygon | MultiPolygon, { name: string }>;

/**
 * The codes of the states or provinces in which a town's files lie, from a sample of their positions. The US has drawn
 * borders. Close to one of those, and in other countries, the settlements round about decide: first the town's namesake.
 */
export function regionsAt({ name, country }: Town, positions: Point[]): string[] {
  const [first] = positions;
  if (!first || !vocabularyOf(country).countries[0]?.regions) return [];
  const ruler = new CheapRuler(first[1], "kilometers");
  const stateAt = country === "US" ? stateFinder() : () => undefined;
  const around = (point: Point): Point[] =>
    [0, 90, 180, 270].map((bearing) => ruler.destination(point, BORDER_ERROR_KM, bearing));
  const [only, ...others] = new Set(positions.flatMap(around).flatMap((point) => stateAt(point) ?? []));
  if (only && others.length === 0) return [only];

  const kmToFiles = ({ point }: Settlement): number => Math.min(...positions.map((at) => ruler.distance(at, point)));
  const nearby = settlementsAround(country, first, NEARBY_KM).filter(({ region }) => region);
  const namesakes = nearby.filter((one) => isNamesake(one.name, name) && kmToFiles(one) < NAMESAKE_KM);
  const regionAt = (at: Point): string | undefined =>
    (new Set(namesakes.map(({ region }) => region)).size === 1 ? undefined : stateAt(at)) ??
    minBy(namesakes.length ? namesakes : nearby, ({ point }) => ruler.distance(at, point))?.region;
  return [...groupBy(positions, regionAt)].flatMap(([region, inside]) =>
    region && inside.length >= positions.length * MIN_SHARE ? region : [],
  );
}

/** The codes that a user's words stand for, as in "Mass." or "AB, SK". A word that names no region gives `undefined`. */
export function regionsNamed(written: string, country: string): (string | undefined)[] {
  const { regions } = vocabularyOf(country);
  return written.split(/[,;/]/).map((part) => regions.get(wordsOf(part)));
}

/** Refuses a state that the town's country does not have, which would otherwise go unheeded. */
export function checkRegion({ region, country }: Town): void {
  if (!region || !vocabularyOf(country).countries[0]?.regions || regionsNamed(region, country).every(Boolean)) return;
  throw faultIn(
    "region",
    `"${region}" is no state or province of ${country}. Give its name or its postal abbreviation.`,
  );
}

function isNamesake(one: string, other: string): boolean {
  return wordsOf(one).join("") === wordsOf(other).join("");
}

let states: State[] | undefined;

/** By the Census Bureau's borders. */
function stateFinder(): (point: Point) => string | undefined {
  const atlas = load("us-atlas/states-10m.json");
  const { feature } = load("topojson-client") as typeof import("topojson-client");
  states ??= (feature(atlas, atlas.objects.states) as unknown as FeatureCollection).features as State[];
  let last: State | undefined;
  return (point) => {
    const state =
      last && booleanPointInPolygon(point, last) ? last : states?.find((one) => booleanPointInPolygon(point, one));
    last = state ?? last;
    return state && regionsNamed(state.properties.name, "US")[0];
  };
}
