import type { Bounds } from "./bounds.ts";
import type { Layer } from "./layer.ts";
import type { LayerColumn } from "./layer-columns.ts";
import type { GeometryChoice } from "./shape.ts";

/** A layer at some moment, and which of its features are wanted. Everything that reads a layer takes one. */
export interface Selection {
  layer: Layer;
  filter: LayerFilter;
}

/** A feature must pass every part that is set. */
export interface LayerFilter {
  /** Each is somewhere in the record's values or the matched address, whatever its case and accents. */
  words?: string[];
  conditions?: Condition[];
  /** It reaches into one of these. */
  districts?: District[];
  /** It reaches into this ring of longitudes and latitudes. */
  polygon?: [lon: number, lat: number][];
  bbox?: Bounds;
  pinned?: boolean;
  /** Which geometry a feature gives. That is also what must reach into an area, if none of its pins is in it. */
  geometry?: GeometryChoice;
}

/** Longest first, as they are read. */
export const OPERATORS = [">=", "<=", "!=", "=", ">", "<", "~"] as const;
export type Operator = (typeof OPERATORS)[number];

export interface Condition {
  column: LayerColumn;
  operator: Operator;
  /** Dates are ISO text. `null` is the lack of a value. */
  value: string | number | null;
}

/** The areas of one name in one of the town's files of districts or areas. */
export interface District {
  name: string;
  file: string;
  role: "districts" | "areas";
  /** What the file's set is called. */
  set: string;
  /** Changes whenever the file is loaded again. */
  fileId: number;
}
