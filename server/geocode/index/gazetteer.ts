import { bbox } from "@turf/bbox";
import CheapRuler from "cheap-ruler";
import { wordsOf } from "../../address/tokens.ts";
import { type Vocabulary, vocabularyOf } from "../../address/vocabulary.ts";
import { append } from "../../lib/group-by.ts";
import type { Reference, ReferenceEntry, ReferenceLayer, Town } from "../../model/town/reference.ts";
import { LotIndex } from "../lots/lot-index.ts";
import { Area, middleOf } from "./areas.ts";
import { withDoorsOfLots } from "./doors-of-lots.ts";
import { boxOf, joinLines, linesOf, type Point, type Ruler } from "./geometry.ts";
import { Localities } from "./localities.ts";
import { areCompound, parseHouseNumber } from "./numbering.ts";
import { PlaceIndex } from "./place-index.ts";
import { type Spot, TOUCHING_METRES } from "./street.ts";
import { StreetIndex } from "./street-index.ts";
import { Towns } from "./towns.ts";
import { Whereabouts } from "./whereabouts/whereabouts.ts";

/** The reference, indexed in memory. Only `town` is public: the other members may change in any release. */
export interface Gazetteer {
  readonly town: Town;
  /** The start of every place id. */
  readonly townKey: string;
  readonly vocabulary: Vocabulary;
  readonly ruler: Ruler;
  readonly streets: StreetIndex;
  readonly places: PlaceIndex;
  readonly lots: LotIndex;
  /** The files that say who owns lots. Only a list of abutters reads them. */
  readonly ownerLayers: ReferenceLayer[];
  readonly localities: Localities;
  readonly towns: Towns;
  readonly whereabouts: Whereabouts;
  /** All that the reference covers. */
  readonly extent: Area;
  /** Whether the town as a whole numbers its houses as 41-07. */
  readonly hasCompoundNumbers: boolean;
  /** From the words of an alias to the address that it stands for. */
  readonly addressAliases: Map<string, string>;
  /** The crossings that have been worked out. */
  readonly crossings: Map<string, Spot[]>;
}

/** Fewer doors than this say nothing of the town's habit. */
const MIN_DOORS_FOR_HABIT = 50;
const SAMPLED_DOORS = 1000;

export function buildGazetteer({ town, layers: all }: Reference): Gazetteer {
  const layers = withDoorsOfLots(all.filter(({ role }) => role !== "areas"));
  const lots = new LotIndex(all);
  const vocabulary = vocabularyOf(town.country);
  const first = layers.find(({ entries }) => entries.length)?.entries[0] ?? lots.all[0];
  const ruler = new CheapRuler(first ? bbox(first.geometry)[1] : 0, "meters");
  const localities = new Localities(town, vocabulary);
  const gazetteer: Gazetteer = {
    town,
    townKey: wordsOf(town.firstName ?? town.name).join("-"),
    vocabulary,
    ruler,
    streets: new StreetIndex(vocabulary),
    places: new PlaceIndex(town.name, vocabulary),
    lots,
    ownerLayers: all.filter(({ columns }) => columns.owner),
    localities,
    towns: new Towns(layers, localities, ruler),
    whereabouts: new Whereabouts(town, layers.length ? layers : [{ entries: lots.all }]),
    extent: new Area(town.name),
    hasCompoundNumbers: hasCompoundNumbers(layers, vocabulary),
    addressAliases: new Map(),
    crossings: new Map(),
  };
  // Doors go first, so that a street is written as the address list writes it.
  for (const { role, entries } of layers.toSorted((a, b) => Number(b.role === "doors") - Number(a.role === "doors"))) {
    for (const entry of entries) {
      gazetteer.localities.add(role, entry);
      gazetteer.extent.add(entry.geometry);
      ADD_BY_ROLE[role]?.(gazetteer, entry);
    }
  }
  if (lots.box) gazetteer.extent.add({ type: "MultiPoint", coordinates: [lots.box.slice(0, 2), lots.box.slice(2)] });
  addAliases(gazetteer);
  return gazetteer;
}

const ADD_BY_ROLE: Partial<Record<ReferenceLayer["role"], (gazetteer: Gazetteer, entry: ReferenceEntry) => void>> = {
  doors: addDoor,
  centrelines: addCentreline,
  crossings: addCrossing,
  places: (gazetteer, entry) => gazetteer.places.add(entry),
};

function addDoor({ streets, places }: Gazetteer, entry: ReferenceEntry): void {
  const { geometry, attributes } = entry;
  if (!attributes.street) return;
  const door =
    geometry.type === "Point"
      ? entry
      : { geometry: { type: "Point" as const, coordinates: middleOf(geometry) }, attributes };
  streets.add(attributes.street)[attributes.number === "0" ? "zeros" : "doors"].push(door);
  if (attributes.name) places.add(door);
}

function addCentreline({ streets, ruler }: Gazetteer, { geometry, attributes }: ReferenceEntry): void {
  if (!attributes.street) return;
  const lines = linesOf(geometry).filter((line) => line.length > 1);
  // A segment's range runs over all of its parts.
  const isRanged = attributes.leftFrom || attributes.rightFrom || attributes.from;
  for (const line of isRanged && lines.length > 1 ? [joinLines(ruler, lines)] : lines) {
    streets
      .add(attributes.street)
      .segments.push({ line, box: ruler.bufferBBox(boxOf(line), TOUCHING_METRES), attributes });
  }
}

function addCrossing({ streets }: Gazetteer, { geometry, attributes }: ReferenceEntry): void {
  const meeting = (attributes.streets ?? "").split(" & ").map((label) => streets.add(label));
  for (const street of meeting) {
    street.listedCrossings ??= new Map<typeof street, Point[]>();
    for (const other of meeting) if (other !== street) append(street.listedCrossings, other, middleOf(geometry));
  }
}

function addAliases({ town, streets, places, addressAliases }: Gazetteer): void {
  for (const [alias, name] of Object.entries(town.aliases?.streets ?? {})) streets.addAlias(alias, name);
  for (const [alias, name] of Object.entries(town.aliases?.places ?? {})) {
    if (!places.addAlias(alias, name)) addressAliases.set(wordsOf(alias).join(" "), name);
  }
}

function hasCompoundNumbers(layers: ReferenceLayer[], vocabulary: Vocabulary): boolean {
  const numbers = layers.flatMap(({ entries }) => {
    const step = Math.ceil(entries.length / SAMPLED_DOORS);
    const sample = entries.filter((_, at) => at % step === 0);
    return sample.flatMap(
      ({ attributes }) => parseHouseNumber(attributes.number ?? attributes.leftFrom ?? "", vocabulary) ?? [],
    );
  });
  return numbers.length >= MIN_DOORS_FOR_HABIT && areCompound(numbers);
}
