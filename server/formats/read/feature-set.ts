import type { Geometry } from "geojson";
import type { LeftOut } from "../../model/source/file-account.ts";

export interface RawFeature {
  geometry: Geometry | null;
  properties: Record<string, unknown> | null;
  /** The file's own id for it, which is none of its properties. */
  id?: string;
  /** The whole numbers behind the cells that a sheet shows rounded, by column. */
  unrounded?: Record<string, string>;
  /** Its row in a table. */
  line?: number;
  /** The cells of a row that has more than the header. */
  surplus?: string[];
  /** Why it cannot be used, where the reader could already tell. */
  fault?: string;
}

/** A table, or one layer of a GIS file, as it was read. */
export interface FeatureSet {
  /** Its name within a file that holds several. */
  layer?: string;
  features: RawFeature[];
  /** A table's headings in their order, which it has even with no rows. */
  columns?: string[];
  /** The coordinate system that the file declares, unless the coordinates are already longitude and latitude. */
  crs?: string;
  /** What the file calls its features' ids. */
  idColumn?: string;
  /** Whether it is a sheet that its workbook hides. */
  isHidden?: boolean;
  hiddenColumns?: string[];
  /** Why it has no features, where it is one of several and is no table. */
  fault?: string;
  leftOut?: LeftOut[];
  notes?: string[];
}

/** What is known of a file from outside it. */
export interface ReadOptions {
  /** For coordinates whose system the file does not declare. */
  crs?: string;
  encoding?: string;
  /** Whose notation a workbook's numbers are shown in. */
  locale?: string;
}

/** A property as one line of text. */
export function textAt({ properties }: RawFeature, column: string): string {
  const value = properties?.[column];
  if (typeof value !== "string") return typeof value === "number" ? String(value) : "";
  return /^\s|\s$|\s\s|[\t\n\r\u00a0]/.test(value) ? value.replace(/\s+/g, " ").trim() : value;
}

/** Every property that any feature has, in the order met. */
export function columnsOf({ features, columns: headings }: FeatureSet): string[] {
  if (headings) return headings;
  const columns = new Set<string>();
  for (const { properties } of features) for (const column in properties) columns.add(column);
  return [...columns];
}

export function freeName(name: string, taken: string[]): string {
  return taken.includes(name) ? freeName(`${name}_2`, taken) : name;
}

/** A feature for each point of a multipoint. */
export function eachPoint(feature: RawFeature): RawFeature[] {
  const { geometry } = feature;
  if (geometry?.type !== "MultiPoint") return [feature];
  return geometry.coordinates.map((coordinates) => ({ ...feature, geometry: { type: "Point", coordinates } }));
}
