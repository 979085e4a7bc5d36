import { area } from "@turf/area";
import { bbox } from "@turf/bbox";
import type { Geometry } from "geojson";
import { wordsOf } from "../address/tokens.ts";
import type { Vocabulary } from "../address/vocabulary.ts";
import type { RawFeature } from "../formats/read/feature-set.ts";
import type { Columns } from "../model/town/meanings.ts";
import type { ReferenceRole } from "../model/town/reference.ts";
import { AREAS_TITLE, guessAreaName } from "./guess-areas.ts";
import { guessRanges } from "./guess-ranges.ts";
import { guessAddress, guessStreet } from "./guess-street.ts";
import { guessSides, guessTail, guessTailColumn } from "./guess-tail.ts";
import { areParcels, guessIdsOfLots, guessLotIds, guessLotKind } from "./lots/guess-lots.ts";
import { guessOwners } from "./lots/guess-owners.ts";
import { guessUseColumns } from "./out-of-use.ts";
import { isLegacy } from "./part-names.ts";
import { asColumns, bestColumn, type Column } from "./profile-columns.ts";

/** A layer whose role is to be worked out. */
export interface Layer {
  /** The names of the file and of the layer in it. */
  title: string;
  features: RawFeature[];
  columns: Column[];
  townName: string;
  vocabulary: Vocabulary;
}

const DOOR_ID = /^(addr|address|site|siteadd|point)?id$|^uprn$/;
const LANDMARK = /landm|^(place|bldg|building|site)?name$/;
/** Only a national address list calls its numbers so. */
const STANDARD_NUMBER = /^(add_number|addno_full|building_number|pao_start_number)$/i;
const PLACE_NAME =
  /name|^nom|title|label|landmark|station|facility|school|park|library|^site$|^place|^poi|^bldg$|building/;
const AREA_NAME = /hood|nbhd|district|bairro|barrio|quartier|communit|ward|borough|^area$|town|city|muni/;
const NOT_PLACE_NAME =
  /own|mail|user|edit|creat|contact|street|^st(r|d)?name|road|city|town|muni|county|state|comm|type|class|file/;
const DISTRICTS_TITLE =
  /district|n(eigh)?b(o|ou)?r?hood|bairro|barrio|quartier|ward|borough|communit(y|ies)(area)?s?\b|suburb|stadtteil/;
const PLACES_TITLE = /place|landmark|park|open ?space|school|librar|hospital|station|facilit|\bpoi/;
/** `15 Jan 2020`, `2 Family` and `3 Story Frame` look like addresses. */
const NOT_SITE = /date|sale|deed|legal|desc|(?<!ho)use|class|style|zon|area|size/;
const MAX_PLACES_WITH_ADDRESSES = 3000;
const MAX_PLACES_PER_STREET = 6;
const MIN_ADDRESS_LIST = 200;
/** Districts tile a town, and parks dot it. */
const MIN_DISTRICT_COVER = 0.3;

/** Lots, or an assessor's table of them. Either may have addresses too, and look like a list of doors. */
export function guessLotRole({ features, columns, title }: Layer, given: Columns): ReferenceRole | undefined {
  const shape = commonestShape(features);
  const isSaid = Boolean(given.parcel || given.lot);
  if (shape === "Polygon")
    return isSaid || areParcels(features, columns, wordsOf(title).join(" ")) ? "parcels" : undefined;
  const { owner, mailAddress } = { ...guessOwners(columns, !shape), ...given };
  const hasId = isSaid || Object.keys(shape ? guessLotIds(columns) : guessIdsOfLots(columns)).length > 0;
  return owner && hasId && (!shape || (shape === "Point" && mailAddress)) ? "owners" : undefined;
}

export function guessRole(layer: Layer): ReferenceRole | undefined {
  const { features, columns, vocabulary } = layer;
  const title = wordsOf(layer.title).join(" ");
  const shape = commonestShape(features);
  if (shape === "LineString") return guessStreet(columns, true).street ? "centrelines" : undefined;
  const address = guessAddress(columns, vocabulary);
  const hasAddress = Object.keys(address).length > 0;
  if (shape === "Point" && !address.number && Object.keys(guessCrossing(columns)).length) return "crossings";
  const name = guessName(layer, address, false);
  const isNamed = name && name.filled >= 0.5 && (name.variety >= 0.5 || !hasAddress);
  if (hasAddress) return isNamed && (PLACES_TITLE.test(title) || !isAddressList(layer, address)) ? "places" : "doors";
  if (shape === "Polygon") return guessAreaRole(layer, title);
  if (!name) return undefined;
  return DISTRICTS_TITLE.test(title) ? "districts" : "places";
}

export function guessColumns(layer: Layer, role: ReferenceRole): Columns {
  const { columns, vocabulary } = layer;
  const nameColumn = (taken: Columns, isArea: boolean): Columns => asColumns("name", guessName(layer, taken, isArea));
  switch (role) {
    case "doors": {
      const address = guessAddress(columns, vocabulary);
      const landmark = bestColumn(
        columns,
        ({ key, filled }) => (key === "buildingname" || (LANDMARK.test(key) && filled < 0.5)) && 1,
      );
      const { parcel } = guessLotIds(columns);
      return {
        ...address,
        ...guessTail(columns),
        ...asColumns(
          "id",
          bestColumn(columns, ({ key, filled }) => DOOR_ID.test(key) && filled),
        ),
        ...asColumns("name", landmark),
        ...(parcel && { parcel }),
        ...guessUseColumns(columns, false),
      };
    }
    case "parcels":
    case "owners":
      return guessLotColumns(layer, role);
    case "centrelines":
      return {
        ...guessStreet(columns, true),
        ...guessRanges(columns),
        ...guessSides(columns),
        ...guessUseColumns(columns, true),
      };
    case "crossings":
      return guessCrossing(columns);
    case "places": {
      const address = guessAddress(columns, vocabulary);
      return { ...nameColumn(address, false), ...address, ...asColumns("phone", guessTailColumn(columns, "phone")) };
    }
    case "postcodes":
      return asColumns("postcode", guessPostcode(columns));
    case "districts":
      return nameColumn({}, true);
    case "areas":
      return asColumns("name", guessAreaName(columns, wordsOf(layer.title).join(" ")));
    case "limit":
      return asColumns("name", columnNamingTown(layer));
  }
}

function guessLotColumns({ features, columns, vocabulary }: Layer, role: ReferenceRole): Columns {
  const without = (taken: Columns): Column[] => columns.filter(({ name }) => !Object.values(taken).includes(name));
  const owners = guessOwners(columns, !commonestShape(features));
  const ids = guessIdsOfLots(without(owners));
  const rest = without({ ...owners, ...ids });
  const address = guessAddress(
    rest.filter(({ key }) => !NOT_SITE.test(key)),
    vocabulary,
  );
  return {
    ...ids,
    ...address,
    ...(Object.keys(address).length ? guessTail(rest) : asColumns("town", guessTailColumn(rest, "town"))),
    ...owners,
    ...(role === "parcels" && { ...guessUseColumns(rest, false), ...guessLotKind(rest) }),
  };
}

/** Named places are few, and lie on many streets. An address list, whatever else it names, goes door to door. */
function isAddressList({ features, columns }: Layer, address: Columns): boolean {
  if (features.length > MAX_PLACES_WITH_ADDRESSES || STANDARD_NUMBER.test(address.number ?? "")) return true;
  const cells = columns.find(({ name }) => name === (address.street ?? address.address))?.cells ?? [];
  const streets = new Set(cells.map((cell) => cell.replace(/^\d\S* |,? \d+\w?$/g, "")));
  return features.length / streets.size > MAX_PLACES_PER_STREET && features.length > MIN_ADDRESS_LIST;
}

function guessAreaRole(layer: Layer, title: string): ReferenceRole | undefined {
  const { features, columns } = layer;
  const name = guessName(layer, {}, true);
  const postcode = guessPostcode(columns);
  if (postcode && !PLACES_TITLE.test(title) && (postcode.variety > 0.7 || /zip|post|cep/.test(title)))
    return "postcodes";
  const isNumbered = name?.cells.every((cell) => !cell || /\d/.test(cell));
  if (AREAS_TITLE.test(title) || (isNumbered && !PLACES_TITLE.test(title))) return "areas";
  if (DISTRICTS_TITLE.test(title) && name) return "districts";
  if (columnNamingTown(layer) || (!name && features.length === 1)) return "limit";
  if (/limit|boundar|outline|border/.test(title) && (features.length === 1 || (!name && features.length < 20)))
    return "limit";
  if (!name) return "areas";
  return PLACES_TITLE.test(title) || features.length === 1 || coverOf(features) < MIN_DISTRICT_COVER
    ? "places"
    : "districts";
}

/** In a file of one town's limit or of several towns', the column that says which is which. */
function columnNamingTown({ columns, townName, features }: Layer): Column | undefined {
  const town = wordsOf(townName).join(" ");
  return bestColumn(columns, ({ cells, variety }) => {
    const namesTown = cells.some(
      (cell) =>
        wordsOf(cell)
          .join(" ")
          .replace(/^(city|town|village) of /, "") === town,
    );
    return namesTown && (variety > 0.5 || features.length === 1) && 1;
  });
}

function guessName({ columns }: Layer, taken: Columns, isArea: boolean): Column | undefined {
  const hasAddress = Object.keys(taken).length > 0;
  return bestColumn(columns, (column) => {
    const { name, key, looksLike, variety, filled, cells } = column;
    if (isLegacy(column) || Object.values(taken).includes(name) || looksLike.words < 0.6 || looksLike.address > 0.5)
      return false;
    const isNamed = (isArea && AREA_NAME.test(key)) || (PLACE_NAME.test(key) && !NOT_PLACE_NAME.test(key));
    if (hasAddress && (!isNamed || looksLike.street > 0.5)) return false;
    if (!isNamed && (variety < 0.7 || cells.length < 2 || NOT_PLACE_NAME.test(key))) return false;
    return (isNamed ? 1 : 0) + (/name|^nom/.test(key) ? 0.3 : 0) + 2 * variety * filled;
  });
}

function guessPostcode(columns: Column[]): Column | undefined {
  return bestColumn(columns, ({ key, named, looksLike, variety, cells }) => {
    if (named?.meaning === "postcode") return looksLike.words < 0.5 && 2 + looksLike.postcode;
    const isOneRegion = new Set(cells.map((cell) => cell.slice(0, 2))).size <= 2;
    return looksLike.postcode === 1 && variety > 0.7 && isOneRegion && !/id$|area|len|pop|code|fips/.test(key) && 1;
  });
}

function guessCrossing(columns: Column[]): Columns {
  const both = bestColumn(
    columns,
    ({ looksLike, filled }) => looksLike.crossing >= 0.6 && filled > 0.3 && looksLike.crossing + filled,
  );
  if (both) return { streets: both.name };
  const [first, second] = columns.filter(
    ({ looksLike, filled }) => looksLike.street >= 0.6 && looksLike.address < 0.5 && filled > 0.5,
  );
  const differ = first?.cells.filter(
    (cell, at) => cell.slice(0, 3).toLowerCase() !== second?.cells[at]?.slice(0, 3).toLowerCase(),
  );
  return first && second && differ && differ.length > first.cells.length / 2
    ? { street: first.name, crossStreet: second.name }
    : {};
}

function commonestShape(features: RawFeature[]): string | undefined {
  const counts = new Map<string, number>();
  for (const { geometry } of features) if (geometry) counts.set(geometry.type, (counts.get(geometry.type) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0].replace("Multi", "");
}

/** The share of the features' bounding box that they cover. */
function coverOf(features: RawFeature[]): number {
  const all: Geometry = { type: "GeometryCollection", geometries: features.flatMap(({ geometry }) => geometry ?? []) };
  const [west, south, east, north] = bbox(all) as [number, number, number, number];
  const ring = [
    [west, south],
    [east, south],
    [east, north],
    [west, north],
    [west, south],
  ];
  return area(all) / area({ type: "Polygon", coordinates: [ring] });
}
