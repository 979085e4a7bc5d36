import type { Geometry } from "geojson";
import type { KeptCopy } from "./kept.ts";

export interface Town {
  name: string;
  /** Set once the name has been corrected. Place ids keep to the name that they were first made from. */
  firstName?: string;
  /** ISO 3166-1 alpha-2, in capitals. */
  country: string;
  /** The state or province, by code or name. By default, the one in which the town's files lie. */
  region?: string;
  /** An IANA name. By default, the zone in which the town's files lie. */
  timezone?: string;
  aliases?: Aliases;
  /** With `libpostal`, its reading of every address competes with the built-in ones. */
  parser?: Parser;
}

export const PARSERS = ["builtin", "libpostal"] as const;
export type Parser = (typeof PARSERS)[number];

/** Other names that people use, each mapped to the name that the reference has. */
export interface Aliases {
  streets?: Record<string, string>;
  /** To a named place, or to an address. */
  places?: Record<string, string>;
  /** Postal town names that mean this town. */
  towns?: string[];
}

export const REFERENCE_ROLES = [
  "doors",
  "centrelines",
  "crossings",
  "places",
  "limit",
  "districts",
  "postcodes",
  "parcels",
  "owners",
  "areas",
] as const;
export type ReferenceRole = (typeof REFERENCE_ROLES)[number];

/** A file of lots, or of their owners, gives doors too if it has addresses and says where they are. */
export function mayGiveDoors(role: ReferenceRole): boolean {
  return role === "doors" || role === "parcels" || role === "owners";
}

/** One door, street segment, place, area, lot or owner, in WGS 84 with longitude first. */
export interface ReferenceEntry {
  geometry: Geometry;
  /** Text by meaning (`number`, `street`, `name`…), whatever the file called the column. */
  attributes: Record<string, string>;
}

/** The geometry of a row that has none, as in an assessor's table. */
export const NO_POSITION: Geometry = { type: "GeometryCollection", geometries: [] };

export function hasPosition({ geometry }: ReferenceEntry): boolean {
  return ("geometries" in geometry ? geometry.geometries : geometry.coordinates).length > 0;
}

export interface RejectedRows {
  reason: string;
  count: number;
  /** Where to find the first of them, such as `row 12`. */
  example: string;
}

/** What was understood of one of the town's files. */
export interface ReferenceLayer {
  /** The file's name. A layer replaces the stored one of the same name. */
  name: string;
  /** Set when one file gives several layers, each named `file#layer`. */
  file?: string;
  role: ReferenceRole;
  /** The file's column for each meaning. */
  columns: Record<string, string>;
  entries: ReferenceEntry[];
  rejected: RejectedRows[];
  /** What a person should check, such as a column that may be part of the address and was not read. */
  warnings?: string[];
  /** Its columns of numbers, by which a count in its areas can be a rate. */
  figures?: string[];
  /** What a user has said of it, which holds for its next copy too. */
  said?: Overrides;
}

/** What the user says of a file, in place of what would be worked out. */
export interface Overrides {
  role?: ReferenceRole;
  /** For a set of areas, in place of its file's name. */
  name?: string;
  /** An empty column's name switches a meaning off. */
  columns?: Partial<Record<string, string>>;
  /** For coordinates whose system the file does not declare. */
  crs?: string;
  encoding?: string;
}

export function fileOf({ file, name }: Pick<ReferenceLayer, "file" | "name">): string {
  return file ?? name;
}

/** The town's own address data. */
export interface Reference {
  town: Town;
  layers: ReferenceLayer[];
}

export type StoredLayer = Omit<ReferenceLayer, "entries"> & { entryCount: number };

export interface KeptFile extends KeptCopy {
  layers: { name: string; role: ReferenceRole; entryCount: number }[];
}
