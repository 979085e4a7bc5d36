import { area } from "@turf/area";
import type { Geometry } from "geojson";
import type { RawFeature } from "../../formats/read/feature-set.ts";
import { lotColumnOf } from "../../model/town/lot-columns.ts";
import type { Columns } from "../../model/town/meanings.ts";
import { positionsOf } from "../place-features.ts";
import { asColumns, bestColumn, type Column } from "../profile-columns.ts";

const PARCELS_TITLE = /parcel|cadast|tax ?(lot|map)|^lots?\b|\blotes?\b|land ?records/;
/** These carry the id of the lot that they stand on, and some touch each other as lots do. */
const OTHER_TITLE = /build|bldg|footprint|structure|edific|permit|zoning|census|open ?space|parking/;
const OTHER_COLUMN = /^(geoid|tract|blockce)\w*$|^(roof|bldg|building)?(height|hgt)\w*$|^(top|base|ground)elev/;
const ROW_NUMBER =
  /^(objectid|fid|gid|oid|ogcfid|rowid|globalid|uuid|guid)\d*$|shape|area|len|acre|date|year|val|zip|post|phone/;
const KIND = /^(poly|parcel|par|feature|feat|lot)(type?|kind|class)$|^type$/;
/** A condominium's units share their lot's id. */
const MIN_ID_VARIETY = 0.2;
const MIN_SHARE_TOUCHING = 0.5;
/** With no name to go by, only so many areas, as small as this, are a town's lots. */
const MIN_UNNAMED_LOTS = 200;
const MAX_TYPICAL_SQUARE_METRES = 5000;
const SAMPLED_LOTS = 200;

/** Whether polygons are lots: each has an id, and they are called parcels or lie side by side as lots do. */
export function areParcels(features: RawFeature[], columns: Column[], title: string): boolean {
  const isNamed = Object.keys(guessLotIds(columns)).length > 0;
  if (OTHER_TITLE.test(title)) return false;
  if (PARCELS_TITLE.test(title)) return isNamed || unnamedId(columns) !== undefined;
  if (columns.some(({ key }) => OTHER_COLUMN.test(key))) return false;
  const mayBeLots = isNamed || (features.length >= MIN_UNNAMED_LOTS && unnamedId(columns) && areSmall(features));
  return Boolean(mayBeLots) && shareTouching(features) >= MIN_SHARE_TOUCHING;
}

/** The columns that are named as a lot's id: as people write it, whole or in parts, and as a database has it. */
export function guessLotIds(columns: Column[]): Columns {
  const usable = columns.filter(({ cells }) => cells.some((cell) => /\d/.test(cell)));
  const named = (kind: string): Column[] => usable.filter(({ name }) => lotColumnOf(name) === kind);
  const part = (kind: string): Column | undefined => bestColumn(named(kind), ({ filled }) => filled);
  const [map, block, lot] = [part("map"), part("block"), part("lot")];
  const parts = lot && (map || block) ? [map, block, lot].filter((column) => column !== undefined) : [];
  // Beside a map's number, a column called Parcel is the lot on that map.
  const [whole, other] = [...named("parcel"), ...named("otherId"), ...(parts.length ? [] : named("lot"))]
    .filter((column) => column.variety >= MIN_ID_VARIETY && (lotColumnOf(column.name) !== "lot" || isWholeId(column)))
    .toSorted((a, b) => rankOf(b, parts) - rankOf(a, parts));
  const isPeoples = whole && (parts.length === 0 || lotColumnOf(whole.name) === "parcel");
  return {
    ...(isPeoples ? { parcel: whole.name, ...asColumns("otherId", other) } : asColumns("otherId", whole)),
    ...(parts.length && { ...asColumns("map", map), ...asColumns("block", block), ...asColumns("lot", lot) }),
  };
}

/** As `guessLotIds`, for a file that is known to be about lots. Its ids may go by any name. */
export function guessIdsOfLots(columns: Column[]): Columns {
  const named = guessLotIds(columns);
  return Object.keys(named).length ? named : asColumns("parcel", unnamedId(columns));
}

/** The column that tells lots from roads and water. */
export function guessLotKind(columns: Column[]): Columns {
  return asColumns(
    "kind",
    bestColumn(columns, ({ key, cells }) => KIND.test(key) && 1 + Number(cells.some(isRoadOrWater))),
  );
}

export function isRoadOrWater(text: string): boolean {
  return /^((priv(ate)?|rail|pub(lic)?)[ _-]?)?(row|r\/w|rights?[ _-]of[ _-]way|road(way)?s?|streets?|water(body|way)?|hydro|river|lake|pond|rua|via|rio)[ _-]?\d*$/i.test(
    text,
  );
}

function rankOf({ name, cells, filled, variety }: Column, parts: Column[]): number {
  const digitsOf = (text: string): string => (text.match(/[1-9]\d*/g) ?? []).join();
  const spelt = cells.filter((cell, at) => digitsOf(cell) === digitsOf(parts.map((part) => part.cells[at]).join()));
  return Number(lotColumnOf(name) === "parcel") * 2 + (2 * spelt.length) / cells.length + filled * variety;
}

/** A column called Lot or Parcel holds whole ids if no two rows share one. */
function isWholeId({ variety, key, cells }: Column): boolean {
  return cells.some(hasParts) ? variety >= MIN_ID_VARIETY : key.startsWith("parcel") && variety > 0.9;
}

function unnamedId(columns: Column[]): Column | undefined {
  return bestColumn(columns, ({ key, cells, filled, variety, looksLike }) => {
    if (ROW_NUMBER.test(key) || variety < 0.5 || filled < 0.8 || looksLike.address > 0.5) return false;
    const share = (test: (cell: string) => boolean): number => cells.filter(test).length / cells.length;
    const [inParts, long] = [share(hasParts), share((cell) => /^[a-z]{0,3}\d{6,20}$/i.test(cell))];
    return Math.max(inParts, long) >= 0.8 && inParts + variety;
  });
}

function hasParts(cell: string): boolean {
  return (
    /^[a-z]{0,3}[ -]?\d[\da-z.]*([-_/ ]+[\da-z.]+)+$/i.test(cell) &&
    !/^\d{4}-\d\d-\d\d|^\d+\/\d+\/\d{4}|\p{L}{4}/u.test(cell)
  );
}

function sampleOf(features: RawFeature[]): Geometry[] {
  const step = Math.ceil(features.length / SAMPLED_LOTS);
  return features.flatMap(({ geometry }, at) => (geometry && at % step === 0 ? geometry : []));
}

function areSmall(features: RawFeature[]): boolean {
  const sample = sampleOf(features);
  return sample.filter((geometry) => area(geometry) <= MAX_TYPICAL_SQUARE_METRES).length > sample.length / 2;
}

/** The share of the polygons that have a corner in common with another. */
function shareTouching(features: RawFeature[]): number {
  const sample = sampleOf(features);
  const keyOf = ([lon = 0, lat = 0]: number[]): number => Math.round(lon * 1e6) * 2 ** 24 + Math.round(lat * 1e6);
  const sampledAt = new Map(sample.flatMap((one) => positionsOf(one).map((corner) => [keyOf(corner), one] as const)));
  const touching = new Set<Geometry>();
  const isSampled = new Set(sample);
  for (const { geometry } of features) {
    for (const corner of geometry ? positionsOf(geometry) : []) {
      const other = sampledAt.get(keyOf(corner));
      if (!other || !geometry || other === geometry) continue;
      touching.add(other);
      if (isSampled.has(geometry)) touching.add(geometry);
    }
  }
  return touching.size / sample.length;
}
